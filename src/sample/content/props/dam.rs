//! A dam of the quays' masonry, in blocks that the water can carry off.

use fastrand::Rng;
use glam::{DVec2, Mat4, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::weathering::masonry;
use crate::{
    assets::{Material, Mesh},
    sample::content::{
        ground::Ground,
        noise::{Noise, between},
        shapes::{Shapes, paint},
    },
    scene::{Dam, Scene},
};

/// Along the wall, up, and through it, in metres: two stones by three courses of the texture.
const BLOCK: Vec3 = Vec3::new(16.0 / 7.0, 1.5, 1.5);
/// A larger dam has larger blocks.
const MOST_BLOCKS: f32 = 200.0;
/// A breach widens at this many m/s, and takes these seconds to go down a course.
const WIDENING: f32 = 3.5;
const DEEPENING: f32 = 0.3;

struct Block {
    middle: Vec3,
    /// When it gives way, if it does.
    time: Option<f64>,
    /// Where it comes to rest, and its turn on the way as an axis times an angle.
    rest: Vec3,
    tumble: Vec3,
}

/// A [`Dam`] on its ground.
pub(crate) struct Wall {
    /// From the highest course down.
    blocks: Vec<Block>,
    along: Vec2,
    scale: f32,
}

impl Wall {
    /// `floor` is the ground's height where there is none.
    pub fn all(scene: &Scene, ground: Option<&Ground>, floor: f64) -> Vec<Self> {
        let dams = scene.shallow_water.dams.iter().filter(|_| scene.has_shallow_water());
        let height = |place: Vec2, dam: &Dam| ground.and_then(|ground| ground.bed(place.as_dvec2(), dam.crest));
        dams.map(|dam| Self::new(dam, |place| height(place, dam).unwrap_or(floor) as f32)).collect()
    }

    fn new(dam: &Dam, ground: impl Fn(Vec2) -> f32) -> Self {
        const SOUNDINGS: u32 = 64;
        /// A breach is narrower by this share of a block on each side with each course down.
        const BATTER: f32 = 0.4;
        let (centre, span, crest) =
            (dam.from.midpoint(dam.to).as_vec2(), (dam.to - dam.from).as_vec2(), dam.crest as f32);
        let (along, length, mut random) = (span.normalize_or(Vec2::X), span.length(), Rng::with_seed(5));
        let line = |aside: Vec2| {
            let ground = &ground;
            (0..=SOUNDINGS).map(move |step| ground(centre + aside + span * (step as f32 / SOUNDINGS as f32 - 0.5)))
        };
        let depth = (crest - line(Vec2::ZERO).fold(crest, f32::min)).max(0.0);
        let counts = Vec2::new(length, depth) / BLOCK.xy();
        let scale = (counts.element_product() / MOST_BLOCKS).sqrt().max(counts.max_element() / MOST_BLOCKS).max(1.0);
        let size = scale * BLOCK;
        let [left, right] = [1.0, -1.0].map(|side| line(side * 0.5 * length * along.perp()).sum::<f32>());
        let downstream = along.perp() * if left <= right { 1.0 } else { -1.0 };

        let (mut blocks, columns) = (Vec::new(), (length / size.x).ceil() as u32);
        for course in 0..=(depth / size.y).ceil() as u32 {
            let (count, height) = (columns + course % 2, crest - (course as f32 + 0.5) * size.y);
            for column in 0..count {
                let offset = (column as f32 + 0.5 - 0.5 * count as f32) * size.x;
                let place = centre + offset * along;
                let is_in_breach = offset.abs() < 0.5 * dam.breach as f32 - BATTER * size.x * course as f32;
                let delay = offset.abs() / WIDENING + DEEPENING * (course as f32 + between(&mut random, 0.0, 0.5));
                let throw = between(&mut random, 3.0, 9.0) * downstream + between(&mut random, -1.0, 1.0) * along;
                let landing = place + scale * throw - 0.3 * offset * along;
                let axis = Vec3::new(downstream.y, between(&mut random, -0.6, 0.6), -downstream.x);
                blocks.push(Block {
                    middle: place.extend(height).xzy(),
                    time: is_in_breach.then_some(dam.time + f64::from(delay)),
                    // The solver does not know of the rubble, so it ends in the bed.
                    rest: landing.extend(height.min(ground(landing) - 0.6 * size.y)).xzy(),
                    tumble: axis * between(&mut random, 1.5, 4.0),
                });
            }
        }
        Self { blocks, along, scale }
    }

    /// That of each block.
    pub fn mesh() -> Mesh {
        /// The metres of wall that the texture spans.
        const SPAN: Vec2 = Vec2::new(8.0, 4.0);
        let mut shapes = Shapes::default();
        shapes.part(Material { base_colour_texture: Some(0), ..paint(1.0, 0.95, 0.85, 0.7) });
        let end = 0.5 * BLOCK.x * Vec3::X;
        shapes.beam(-end, end, Vec3::Y, BLOCK.yz());
        let mut mesh = Mesh { textures: vec![masonry(&Noise::new(7))], ..shapes.finish() };
        for vertex in &mut mesh.vertices {
            let (from_corner, normal) = (0.5 * BLOCK - vertex.position, vertex.normal.abs());
            let across = if normal.x > 0.5 { from_corner.z } else { from_corner.x };
            vertex.uv = Vec2::new(across, if normal.y > 0.5 { from_corner.z } else { from_corner.y }) / SPAN;
        }
        mesh
    }

    /// Where each block is, this long into a period.
    pub fn poses(&self, time: f64) -> impl Iterator<Item = Mat4> {
        /// The seconds that a block takes to go most of its way, and most of its way down.
        const SETTLING: Vec2 = Vec2::new(1.1, 1.5);
        let upright = Quat::from_rotation_y(-self.along.to_angle());
        self.blocks.iter().map(move |block| {
            let adrift = block.time.map_or(0.0, |start| (time - start).max(0.0) as f32) / SETTLING;
            let gone = 1.0 - (-adrift * adrift / (1.0 + 0.5 * adrift)).exp();
            let turn = Quat::from_scaled_axis(gone.x * block.tumble) * upright;
            let place = block.middle + gone.xyx() * (block.rest - block.middle);
            Mat4::from_scale_rotation_translation(Vec3::splat(self.scale), turn, place)
        })
    }

    fn standing(&self, time: f64) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.time.is_none_or(|start| time < start))
    }

    /// How many of its blocks stand at a time.
    pub fn count_standing(&self, time: f64) -> usize {
        self.standing(time).count()
    }

    /// Half a block's length and thickness. It is made thick enough that no water slips between cells of this size.
    fn reach(&self, cell: f64) -> Vec2 {
        const JOINT: f32 = 0.01;
        (0.5 * self.scale * BLOCK.xz() + JOINT).max(Vec2::Y * 0.75 * cell as f32)
    }

    /// The least and the greatest x and z of it, as it is built.
    pub fn bounds(&self, cell: f64) -> [DVec2; 2] {
        let (reach, places) = (self.reach(cell).length(), self.blocks.iter().map(|block| block.middle.xz()));
        let grown = |[min, max]: [Vec2; 2], place: Vec2| [min.min(place - reach), max.max(place + reach)];
        places.fold([Vec2::MAX, Vec2::MIN], grown).map(|corner| corner.as_dvec2())
    }

    /// The top of what stands at a point and a time.
    pub fn top(&self, point: DVec2, time: f64, cell: f64) -> Option<f64> {
        let reach = self.reach(cell);
        let offset = |block: &Block| Vec2::new(self.along.x, -self.along.y).rotate(point.as_vec2() - block.middle.xz());
        self.blocks.first().filter(|block| offset(block).y.abs() <= reach.y)?;
        let highest = self.standing(time).find(|block| offset(block).x.abs() <= reach.x)?;
        Some((highest.middle.y + 0.5 * self.scale * BLOCK.y).into())
    }
}
