//! Stone quays and timber jetties. A mesh runs along +X from the origin.

use fastrand::Rng;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3};

use super::weathering::{TIDAL_SPAN, masonry, pile, timber};
use crate::{
    assets::{Material, Mesh},
    effects::water::PointLight,
    sample::content::{
        noise::{Noise, between},
        shapes::{Shapes, paint},
    },
    scene::{Build, Quay},
};

const TIMBER: usize = 0;
const PILE: usize = 1;
const MASONRY: usize = 2;
const LAMP_HEIGHT: f32 = 3.3;
/// How far walls and piles go down.
const FOOT: f32 = -5.0;

fn textured(texture: usize, colour: Vec3, roughness: f32) -> Material {
    Material { base_colour_texture: Some(texture), ..paint(colour.x, colour.y, colour.z, roughness) }
}

/// Lays the surfaces of `add` out so that the tide's stain lies at the right height on them.
fn in_the_tide(shapes: &mut Shapes, texture: usize, u: impl Fn(Vec3, Vec2) -> f32, add: impl FnOnce(&mut Shapes)) {
    shapes.part(textured(texture, Vec3::ONE, 0.5));
    shapes
        .mapped(|point, uv| Vec2::new(u(point, uv), (TIDAL_SPAN[0] - point.y) / (TIDAL_SPAN[0] - TIDAL_SPAN[1])), add);
}

fn add_pile(shapes: &mut Shapes, place: Vec2, top: f32, random: &mut Rng) {
    let (radius, shift) = (between(random, 0.13, 0.17), random.f32());
    let lean = Vec3::new(between(random, -0.025, 0.025), 1.0, between(random, -0.025, 0.025));
    let at = |height: f32| Vec3::new(place.x, 0.0, place.y) + lean * height;
    in_the_tide(shapes, PILE, |_, uv| uv.x + shift, |shapes| shapes.rod(at(TIDAL_SPAN[1]), at(top), radius));
    shapes.part(paint(0.01, 0.01, 0.006, 0.6));
    shapes.rod(at(FOOT), at(TIDAL_SPAN[1]), radius);
    shapes.part(textured(TIMBER, Vec3::new(0.3, 0.28, 0.24), 0.4));
    shapes.tube(UVec2::new(10, 1), |up| at(top + 0.03 * up), |up| radius * (1.0 - up));
}

impl Quay {
    fn length(&self) -> f32 {
        self.from.distance(self.to).max(1.0)
    }

    /// Places from its head back towards its root, about `spacing` apart.
    fn stations(&self, spacing: f32) -> impl Iterator<Item = f32> + use<> {
        // A very long quay gets wider gaps instead of millions of triangles.
        let (length, count) = (self.length(), (self.length() / spacing).clamp(1.0, 500.0) as u32);
        (0..=count).map(move |station| length * (1.0 - station as f32 / count as f32))
    }

    fn bulbs(&self) -> impl Iterator<Item = Vec3> {
        let spacing = (self.length() / self.lamps.max(1) as f32).min(16.0);
        let first = self.length() - if self.build == Build::Stone { 0.8 * spacing } else { 0.6 };
        (0..self.lamps).map(move |lamp| {
            Vec3::new(first - spacing * lamp as f32, self.height + LAMP_HEIGHT, 0.5 * self.width - 0.4)
        })
    }

    /// Its shape.
    pub fn mesh(&self) -> Mesh {
        let (mut shapes, mut random, noise) = (Shapes::default(), Rng::with_seed(7), Noise::new(7));
        match self.build {
            Build::Stone => self.add_wall(&mut shapes, &mut random),
            Build::Timber => self.add_deck(&mut shapes, &mut random),
        }
        for bulb in self.bulbs() {
            shapes.part(paint(0.015, 0.02, 0.02, 0.35));
            shapes.tube(
                UVec2::new(8, 6),
                |up| bulb.with_y(self.height + (LAMP_HEIGHT - 0.15) * up),
                |up| 0.035 + 0.05 * (1.0 - up).powi(4),
            );
            shapes.tube(UVec2::new(12, 3), |up| bulb + Vec3::Y * (0.14 + 0.2 * up), |up| 0.26 * (1.0 - up).powi(2));
            // The stage has no emission, but glass that returns more light than it gets looks lit.
            let glass = 9.0 * self.lamp_intensity.normalize_or_zero() + 0.5;
            shapes.part(paint(glass.x, glass.y, glass.z, 0.3));
            shapes.tube(UVec2::new(8, 1), |up| bulb + Vec3::Y * (0.3 * up - 0.15), |up| 0.07 + 0.07 * up);
        }
        Mesh { textures: vec![timber(&noise), pile(&noise), masonry(&noise)], ..shapes.finish() }
    }

    fn add_wall(&self, shapes: &mut Shapes, random: &mut Rng) {
        let (length, width, height) = (self.length(), self.width, self.height);
        let course = |shapes: &mut Shapes, from: f32, to: f32, proud: f32| {
            let middle = Vec3::Y * 0.5 * (from + to);
            shapes.beam(
                middle,
                middle + Vec3::X * (length + proud),
                Vec3::Y,
                Vec2::new(to - from, width + 2.0 * proud),
            );
        };
        in_the_tide(
            shapes,
            MASONRY,
            |point, _| (point.x + point.z) / 8.0,
            |shapes| course(shapes, TIDAL_SPAN[1], height - 0.2, 0.0),
        );
        shapes.part(paint(0.01, 0.01, 0.006, 0.6));
        course(shapes, FOOT, TIDAL_SPAN[1], 0.0);
        shapes.part(paint(0.24, 0.235, 0.22, 0.3));
        course(shapes, height - 0.2, height, 0.06);
        for (x, side) in self.stations(4.0).flat_map(|x| [(x, -1.0), (x, 1.0)]) {
            add_pile(shapes, Vec2::new(x, side * (0.5 * width + 0.2)), height + between(random, 0.1, 0.45), random);
        }

        let foot = Vec3::new(length - 0.5 * width.min(length), height, 0.0);
        let (white, red) = (paint(0.75, 0.74, 0.7, 0.4), paint(0.4, 0.03, 0.02, 0.35));
        let storeys = [
            (white, 0.0, 4.6, 1.05, 0.75),
            (red, 4.6, 4.9, 0.75, 1.15),
            (red, 4.9, 5.4, 0.6, 0.6),
            (paint(0.03, 0.04, 0.045, 0.05), 5.4, 6.2, 0.55, 0.55),
            (red, 6.2, 6.9, 0.72, 0.0),
        ];
        for (material, from, to, below, above) in storeys {
            shapes.part(material);
            shapes.tube(
                UVec2::new(16, 1),
                |up| foot + Vec3::Y * (from + (to - from) * up),
                |up| below + (above - below) * up,
            );
        }
        shapes.ring(foot + 5.7 * Vec3::Y, Vec3::Y, 1.1, 0.025);
        for post in 0..10 {
            let post = foot + Quat::from_rotation_y(0.628 * post as f32) * Vec3::new(1.1, 4.9, 0.0);
            shapes.rod(post, post + 0.8 * Vec3::Y, 0.019);
        }
    }

    fn add_deck(&self, shapes: &mut Shapes, random: &mut Rng) {
        let (half, height) = (0.5 * self.width, self.height);
        let wet_wood = |random: &mut Rng| {
            textured(TIMBER, Vec3::new(0.2, 0.16, 0.115) * between(random, 0.55, 1.25), between(random, 0.15, 0.4))
        };
        let plank = Vec2::new(0.05, (self.length() / 500.0).max(0.2));
        for x in self.stations(plank.y) {
            shapes.part(wet_wood(random));
            let mut end = |side: f32| {
                Vec3::new(x, height + between(random, -0.03, -0.02), side * (half + between(random, -0.03, 0.04)))
            };
            shapes.beam(end(-1.0), end(1.0), Vec3::Y, plank * Vec2::new(1.0, 0.9));
        }
        for side in [-1.0, 1.0] {
            shapes.part(wet_wood(random));
            let root = Vec3::new(0.0, height - 0.18, side * (half - 0.1));
            shapes.beam(root, root.with_x(self.length()), Vec3::Y, Vec2::new(0.25, 0.12));
        }
        for x in self.stations(2.6) {
            for side in [-1.0, 1.0] {
                add_pile(shapes, Vec2::new(x - 0.1, side * (half + 0.08)), height + between(random, 0.3, 0.5), random);
                let ends = [
                    Vec3::new(x + 0.08 * side, height - 0.3, side * half),
                    Vec3::new(x + 0.08 * side, 0.2, -side * half),
                ];
                in_the_tide(
                    shapes,
                    PILE,
                    |_, uv| uv.y,
                    |shapes| shapes.beam(ends[0], ends[1], Vec3::X, Vec2::new(0.06, 0.16)),
                );
            }
        }
    }

    /// Where its mesh stands.
    pub fn world_from_mesh(&self) -> Mat4 {
        let turn = Quat::from_rotation_y(-(self.to - self.from).to_angle());
        Mat4::from_rotation_translation(turn, Vec3::new(self.from.x, 0.0, self.from.y))
    }

    /// Its lamps, from the world's origin.
    pub fn lights(&self) -> impl Iterator<Item = PointLight> {
        let world_from_mesh = self.world_from_mesh();
        self.bulbs().map(move |bulb| PointLight {
            position: world_from_mesh.transform_point3(bulb),
            intensity: self.lamp_intensity,
            radius: 0.12,
        })
    }
}
