//! Lakes, rivers, zones and dry volumes: what the host describes, and what one view's shader gets of them.

mod cells;
mod dry;
mod falls;
mod zones;

use glam::{DVec2, DVec3, UVec2, UVec4, Vec2, Vec3, Vec3Swizzles, Vec4};

use self::cells::Cells;
pub use self::dry::{DryPlanes, DryShape, DryVolume};
pub(super) use self::{falls::SeenFalls, zones::SeenZones};
use super::optics::{DyeData, MediumData};
use crate::{
    Error, Result, bindings,
    effects::{
        view::{ResolvedView, View, box_meets_frustum},
        zones::pack,
    },
    glsl::glsl_constants,
    gpu::{Recorder, Storage},
    parameters::Parameters,
    sea::{Freshwater, Lake, Loop, Outline, Planet, River, Waterfall},
    shader_struct,
};

glsl_constants! { "include/body.glsl":
    FLOW_PERIOD: f64 = TW_FLOW_PERIOD;
}
glsl_constants! { "include/bindings/rivers.glsl":
    /// The number that shaders know the first lake by.
    pub(super) FIRST_LAKE: u32 = TW_FIRST_LAKE;
}
/// A view has room for zones of this many words. More allocate, once.
const ZONE_WORDS: usize = 1 << 15;
/// In metres: a lens this far over the water may still have it on its glass.
const MENISCUS: f32 = 0.01;
pub(super) const FIRST_RIVER: u32 = FIRST_LAKE + Lake::MOST as u32;

shader_struct! {
    /// See `shaders/include/bindings/frame.glsl`.
    struct InlandBody {
        medium: MediumData,
        dye: DyeData,
        bounds: Vec4,
        waves: Vec2,
        shore_foam: f32,
        depth: f32,
        low: f32,
        high: f32,
        first: u32,
        spacing: f32,
        size: UVec2,
        _padding: UVec2,
    }
}

shader_struct! {
    struct DryRegion {
        sphere: Vec4,
        first: u32,
        count: u32,
        _padding: UVec2,
    }
}

shader_struct! {
    pub(super) struct BodyList {
        inland: [InlandBody; Lake::MOST + River::MOST],
        dry: [DryRegion; DryVolume::MOST],
        pub(super) lake_count: u32,
        pub(super) river_count: u32,
        pub(super) dry_count: u32,
        clock: f32,
        cycles: f32,
        first_fall: u32,
        end_of_falls: u32,
        _padding: u32,
    }
}

impl BodyList {
    /// No inland water lies higher, its meniscus included.
    pub(super) fn highest(&self) -> f32 {
        let rivers = &self.inland[Lake::MOST..][..self.river_count as usize];
        rivers.iter().map(|river| river.high + MENISCUS).fold(self.highest_lake(), f32::max)
    }

    fn highest_lake(&self) -> f32 {
        self.inland[..self.lake_count as usize].iter().map(|lake| lake.high + MENISCUS).fold(f32::MIN, f32::max)
    }

    /// The same over `eye`, for where the rays of a view start. A river may be far higher upstream.
    pub(super) fn highest_at_lens(&self, rivers: &[River], view: &ResolvedView, eye: DVec3) -> f32 {
        let reach = view.data.furthest_ray_start().into();
        let near = rivers.iter().map(|river| (river.map.highest_near(view.eye.xz(), reach) - eye.y) as f32 + MENISCUS);
        near.fold(self.highest_lake(), f32::max).min(self.highest())
    }

    /// Whether a ray may start in a dry volume, of a view whose eye is at `eye`.
    pub(super) fn may_start_dry(&self, view: &ResolvedView, eye: Vec3) -> bool {
        let reach = view.data.furthest_ray_start();
        let holds = |dry: &DryRegion| view.orthographic || dry.sphere.truncate().distance(eye) < dry.sphere.w + reach;
        self.dry[..self.dry_count as usize].iter().any(holds)
    }

    /// The least and the greatest corner of the surface of the body with this number.
    pub(super) fn surface_box(&self, number: u32) -> [Vec3; 2] {
        let InlandBody { bounds, low, high, .. } = self.inland[(number - FIRST_LAKE) as usize];
        [Vec3::new(bounds.x, low, bounds.y), Vec3::new(bounds.z, high, bounds.w)]
    }
}

bindings! {
    /// `shaders/include/bindings/bodies.glsl`.
    pub(super) struct BodyBindings {
        4 => borders: Storage<UVec4>,
        5 => flow_cells: Storage<UVec4>,
    }
}

/// What a view's list is made from.
pub(super) struct BodyInputs<'a> {
    pub lakes: &'a [Lake],
    pub rivers: &'a [River],
    /// Those of the shallow water.
    pub waterfalls: &'a [Waterfall],
    pub dry_volumes: &'a [DryVolume],
    pub zones: SeenZones<'a>,
    pub view: View,
    pub resolved: &'a ResolvedView,
    pub planet: Planet,
    /// Whether to leave out what the view cannot see.
    pub cull: bool,
    pub sun_height: f32,
    pub pre_exposure: f32,
    pub looping: Loop,
    pub time: f64,
}

#[derive(Default)]
pub(super) struct Bodies {
    /// The words of the zones, and then the sides of lakes, the planes of dry volumes and the waterfalls.
    borders: Vec<UVec4>,
    cells: Cells,
}

pub(super) fn check(lakes: &[Lake], rivers: &[River], dry_volumes: &[DryVolume]) -> Result<()> {
    let counts = [
        ("lakes", lakes.len(), Lake::MOST),
        ("rivers", rivers.len(), River::MOST),
        ("dry_volumes", dry_volumes.len(), DryVolume::MOST),
    ];
    if let Some((what, count, most)) = counts.into_iter().find(|(_, count, most)| count > most) {
        return Err(Error::misuse(what, format!("there are {count}, but a view takes {most}")));
    }
    lakes.iter().try_for_each(Lake::check)?;
    rivers.iter().try_for_each(|river| river.water.validate())?;
    dry_volumes.iter().try_for_each(DryVolume::check)
}

fn word(floats: Vec4) -> UVec4 {
    bytemuck::cast(floats)
}

impl Bodies {
    /// Records the upload of any flow maps that are new.
    pub(super) fn load(&mut self, recorder: &mut Recorder<'_>, rivers: &[River]) -> Result<()> {
        self.cells.hold(recorder, rivers).map(drop)
    }

    /// The tiles of a frame's rivers, or of all that are loaded if those are more.
    pub(super) fn most_river_tiles(&self, rivers: &[River]) -> usize {
        self.cells.tiles().max(rivers.iter().map(|river| river.map.tiles.list.len()).sum())
    }

    /// Fills two empty lists, and loads its rivers.
    pub(super) fn list(
        &mut self,
        recorder: &mut Recorder<'_>,
        inputs: &BodyInputs<'_>,
        list: &mut BodyList,
        falls: &mut SeenFalls,
    ) -> Result<BodyBindings> {
        let (eye, planes) = (inputs.resolved.eye, inputs.resolved.data.side_planes());
        let in_view = |centre: Vec3, half: Vec3| !inputs.cull || box_meets_frustum(&planes, centre, half);
        let seen = |water: &Freshwater, [min, max]: [DVec2; 2], [low, high]: [f64; 2]| {
            let local = |corner: DVec2, height| (DVec3::new(corner.x, height, corner.y) - eye).as_vec3();
            let (min, max) = (local(min, low), local(max, high));
            let [_, most_drop] = inputs.planet.drops([min, max].map(|corner| corner.xz().as_dvec2()));
            let bottom = min - Vec3::Y * (water.depth + most_drop as f32);
            in_view(bottom.midpoint(max), 0.5 * (max - bottom)).then(|| InlandBody {
                medium: water.medium.data(inputs.sun_height),
                dye: water.medium.dye(inputs.pre_exposure),
                bounds: Vec4::from((min.xz(), max.xz())),
                waves: Vec2::new(water.wavelets, water.ripples),
                shore_foam: water.shore_foam,
                depth: water.depth,
                low: min.y,
                high: max.y,
                ..Default::default()
            })
        };

        (list.clock, list.cycles) = inputs.looping.clock(inputs.time, FLOW_PERIOD);
        self.borders.clear();
        // Room for the most that there can be, so that no later frame allocates.
        let edges = Lake::MOST * Outline::MOST_CORNERS + DryVolume::MOST * DryShape::MOST_PLANES;
        self.borders.reserve(ZONE_WORDS + edges + Waterfall::MOST * falls::WORDS);
        pack(inputs.zones.iter(), eye, [inputs.sun_height, inputs.pre_exposure], &mut self.borders);
        for lake in inputs.lakes {
            let Some(body) = seen(&lake.water, lake.outline.bounds(), [lake.level; 2]) else { continue };
            let first = self.borders.len() as u32;
            let sides = lake.outline.edges().map(|ends| ends.map(|end| (end - eye.xz()).as_vec2()));
            self.borders.extend(sides.map(|[from, to]| word(Vec4::from((from, to)))));
            let size = UVec2::new(self.borders.len() as u32 - first, 1);
            list.inland[list.lake_count as usize] = InlandBody { first, size, ..body };
            list.lake_count += 1;
        }
        let cells = self.cells.hold(recorder, inputs.rivers)?;
        for River { map, water } in inputs.rivers {
            let Some(body) = seen(water, map.bounds(), map.heights) else { continue };
            let (first, spacing) = (self.cells.first(map).unwrap_or_default(), map.spacing as f32);
            list.inland[Lake::MOST + list.river_count as usize] = InlandBody { first, spacing, size: map.size, ..body };
            falls.offer((map.waterfalls(), FIRST_RIVER + list.river_count), (eye, inputs.planet), in_view);
            list.river_count += 1;
        }
        for volume in inputs.dry_volumes {
            let (sphere, planes) = volume.seen_from(&inputs.view, eye, inputs.planet);
            if in_view(sphere.truncate(), Vec3::splat(sphere.w)) {
                let first = self.borders.len() as u32;
                self.borders.extend(planes.map(word));
                let count = self.borders.len() as u32 - first;
                list.dry[list.dry_count as usize] = DryRegion { sphere, first, count, ..Default::default() };
                list.dry_count += 1;
            }
        }
        falls.offer((inputs.waterfalls, 0), (eye, inputs.planet), in_view);
        list.first_fall = self.borders.len() as u32;
        self.borders.extend(falls.words(eye, inputs.planet, inputs.looping, inputs.time));
        list.end_of_falls = self.borders.len() as u32;
        let borders = recorder.storage(&self.borders)?;
        // A binding that is never read must still hold a buffer.
        Ok(BodyBindings { borders, flow_cells: cells.unwrap_or(borders) })
    }
}
