//! Lays the mesh out: the sea as a quadtree of square patches, and a river as one patch for each tile of its flow map.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::super::{
    fan::Slab,
    lod::{LEVELS, Lod, LodData},
};
use crate::{
    effects::view::{ResolvedView, box_meets_frustum},
    glsl::glsl_constants,
    sea::{
        FlowMap, Planet,
        inland::tiles::{TILE, places},
    },
    shader_struct,
};

glsl_constants! { "water/mesh.comp":
    pub(super) CELLS: u32 = CELLS;
}

shader_struct! {
    /// See `shaders/water/mesh.comp`.
    pub(super) struct Patch {
        corner: IVec2,
        level_or_river: u32,
        sides: u32,
    }
}

impl Patch {
    /// Lakes' corners share the patches' buffer, as Vulkan promises a shader only four.
    pub fn lake_corner(place: glam::Vec2, lake: u32) -> Self {
        Self { corner: bytemuck::cast(place), level_or_river: lake, sides: 0 }
    }
}

/// In the order of a patch's bits.
const SIDES: [IVec2; 4] = [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y];

/// The side planes of the views that the mesh is culled to, in its local space. With none, nothing is culled.
#[derive(Clone, Copy)]
pub(super) struct Frusta<'a>(pub &'a [[Vec4; 4]]);

impl Frusta<'_> {
    pub fn see(self, min: Vec3, max: Vec3) -> bool {
        self.0.is_empty() || self.0.iter().any(|planes| box_meets_frustum(planes, min.midpoint(max), 0.5 * (max - min)))
    }
}

/// The sea's quadtree. Places are in its finest cells, from the lattice's vertex, which is the last before the centre.
pub(super) struct Quadtree {
    /// That vertex in local space, and the finest cells' size.
    pub lattice: Vec3,
    /// The first corner of the top patch that holds it. Patches are fixed in the world.
    top_corner: IVec2,
    top_level: u32,
    /// The top patches from that one to the rim.
    radius: i32,
    /// A patch is split if it is within this many of its own widths of the centre.
    split_within: i32,
    zoom: Option<Zoom>,
    slab: Slab,
    /// How far a vertex may be moved sideways.
    sway: f32,
}

/// Finer patches where a narrow view looks.
#[derive(Clone, Copy)]
struct Zoom {
    planes: [Vec4; 4],
    /// As for the quadtree, but for patches near that frustum.
    split_within: i32,
    /// The finest levels, which only they have.
    levels: u32,
}

/// That keeps cells as fine as those of a clipmap with this side.
fn split_within(side: u32) -> u32 {
    side / (4 * CELLS)
}

/// A patch's width in finest cells.
fn width(level: u32) -> i32 {
    (CELLS << level) as i32
}

impl Quadtree {
    /// No view has more patches at a LOD of this side.
    pub fn most_patches(side: u32) -> usize {
        let within = split_within(side) as usize;
        (4 * within + 1).pow(2) + 3 * (LEVELS - 1) as usize * (2 * within + 1).pow(2)
    }

    /// Replaces `patches` with the sea's. A narrow view's are as fine as there is room for, and `filter` is set to suit.
    pub fn lay_out(
        lod: &Lod,
        view: &ResolvedView,
        frusta: Frusta<'_>,
        sway: f32,
        filter: &mut LodData,
        patches: &mut Vec<Patch>,
    ) -> Self {
        const COARSER: f32 = 0.75;
        let mut side = lod.fan.map_or(0.0, |fan| fan.ring_side());
        loop {
            let zoom = (side > lod.side as f32).then(|| Zoom {
                planes: view.data.side_planes(),
                split_within: split_within(side as u32) as i32,
                levels: (side / lod.side as f32).log2().round() as u32,
            });
            let tree = Self::new(lod, view.eye.xz(), zoom, sway);
            patches.clear();
            if tree.list(frusta, &mut Listing { patches, room: Self::most_patches(lod.side) }).is_some()
                || zoom.is_none()
            {
                filter.filter_as(side.max(lod.side as f32));
                return tree;
            }
            side *= COARSER;
        }
    }

    /// `eye` is in the world.
    fn new(lod: &Lod, eye: DVec2, zoom: Option<Zoom>, sway: f32) -> Self {
        let (finer, within) = (zoom.map_or(0, |zoom| zoom.levels), split_within(lod.side) as i32);
        let (spacing, top_level) = (f64::from(lod.finest_spacing) / f64::from(1 << finer), LEVELS - 1 + finer);
        let vertex = ((eye + lod.data.centre.as_dvec2()) / spacing).floor();
        Self {
            lattice: (vertex * spacing - eye).extend(spacing).as_vec3(),
            top_corner: -vertex.rem_euclid(DVec2::splat(width(top_level).into())).as_ivec2(),
            top_level,
            radius: 2 * within,
            // What is out of a narrow view makes room for what is in it.
            split_within: if zoom.is_some() { within / 2 } else { within },
            zoom,
            slab: lod.slab,
            sway,
        }
    }

    /// How many times as far the rim's vertices are moved out, to reach the horizon.
    pub fn skirt(&self) -> f32 {
        const OF_A_FLAT_SEA: f32 = 32.0;
        let horizon = self.slab.planet.horizon(self.slab.heights[0].abs().into()) as f32;
        (horizon / ((self.radius * width(self.top_level)) as f32 * self.lattice.z)).clamp(1.0, OF_A_FLAT_SEA)
    }

    /// Stops if there is no more room.
    fn list(&self, frusta: Frusta<'_>, listing: &mut Listing<'_>) -> Option<()> {
        places(IVec2::splat(-self.radius), IVec2::splat(self.radius)).try_for_each(|place| {
            let corner = self.top_corner + place * width(self.top_level);
            match bits(|side| place.dot(side) == self.radius) {
                0 => self.add(corner, self.top_level, frusta, listing),
                // These stretch to the horizon, so their squares do not bound them.
                rim => listing.push(Patch { corner, level_or_river: self.top_level, sides: rim << SIDES.len() }),
            }
        })
    }

    fn add(&self, corner: IVec2, level: u32, frusta: Frusta<'_>, listing: &mut Listing<'_>) -> Option<()> {
        if !self.is_seen([corner, corner + width(level)], frusta) {
            return Some(());
        }
        if self.is_split(corner, level) {
            let children = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|child| corner + child * width(level - 1));
            return children.into_iter().try_for_each(|child| self.add(child, level - 1, frusta, listing));
        }
        let parent = |place: IVec2| self.top_corner + ((place - self.top_corner) & -width(level + 1));
        let is_coarser =
            |side| level < self.top_level && !self.is_split(parent(corner + side * width(level)), level + 1);
        listing.push(Patch { corner, level_or_river: level, sides: bits(is_coarser) })
    }

    fn is_seen(&self, square: [IVec2; 2], frusta: Frusta<'_>) -> bool {
        let [min, max] = square.map(|place| self.lattice.xy() + place.as_vec2() * self.lattice.z);
        let [low, high] = self.slab.over([min, max]);
        frusta.see(at_height(min - self.sway, low), at_height(max + self.sway, high))
    }

    /// Whatever splits a patch also splits its neighbours' parents, so neighbours differ by one level at most.
    fn is_split(&self, corner: IVec2, level: u32) -> bool {
        // From the centre's own cell.
        let (distance, size) = (corner.max(-corner - width(level) + 1).max_element() - 1, width(level));
        let is_looked_at = |zoom: Zoom| {
            // The rim is never split. A margin of one width is the least that holds the neighbours, and more is safe
            // from rounding.
            let (short_of_rim, margin) = ((self.radius - 3) * width(self.top_level) + size, size + size / CELLS as i32);
            distance < zoom.split_within.saturating_mul(size).min(short_of_rim)
                && self.is_seen([corner - margin, corner + size + margin], Frusta(&[zoom.planes]))
        };
        level > self.zoom.map_or(0, |zoom| zoom.levels) && distance < self.split_within * size
            || level > 0 && self.zoom.is_some_and(is_looked_at)
    }
}

/// A list that must not grow past the mesh's buffers.
struct Listing<'a> {
    patches: &'a mut Vec<Patch>,
    room: usize,
}

impl Listing<'_> {
    fn push(&mut self, patch: Patch) -> Option<()> {
        (self.patches.len() < self.room).then(|| self.patches.push(patch))
    }
}

fn bits(holds: impl Fn(IVec2) -> bool) -> u32 {
    SIDES.into_iter().rev().fold(0, |bits, side| bits << 1 | u32::from(holds(side)))
}

fn at_height(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// Adds the patches of the river with this number, whose map lies in a box in local space.
pub(super) fn list_river(
    map: &FlowMap,
    number: u32,
    [min, max]: [Vec3; 2],
    planet: Planet,
    frusta: Frusta<'_>,
    patches: &mut Vec<Patch>,
) {
    for corner in map.tiles_with_cells().map(|tile| tile * TILE) {
        let [from, to] = [corner, corner + TILE].map(|cell| min.xz() + cell.as_vec2() * map.spacing as f32);
        let [low, high] = Slab { heights: [min.y, max.y], planet }.over([from, to]);
        if frusta.see(at_height(from, low), at_height(to, high)) {
            patches.push(Patch { corner, level_or_river: number, sides: 0 });
        }
    }
}
