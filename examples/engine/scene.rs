//! The world, which has Z up, and the two cameras.

use tidewater::{
    ash::vk,
    effects::environment::Sun,
    glam::{Mat4, UVec2, Vec2, Vec3, Vec4, camera::rh},
};

pub const GLASS_ABOVE: Vec3 = Vec3::new(-1.6, 6.0, 1.9);
pub const GLASS_BELOW: Vec3 = Vec3::new(1.0, 4.6, -1.4);

/// As in `shaders/examples/engine/bindings.glsl`.
#[derive(Clone, Copy)]
pub enum Shape {
    Sky,
    Ground,
    Ball,
    Post,
}

pub struct Thing {
    pub shape: Shape,
    pub centre: Vec3,
    pub radii: Vec3,
    pub colour: Vec4,
}

pub fn opaque_things() -> impl Iterator<Item = Thing> {
    let thing =
        |shape, centre, radii, colour: [f32; 3]| Thing { shape, centre, radii, colour: Vec3::from(colour).extend(1.0) };
    let posts = (0..6).map(move |index| {
        let centre = Vec3::new(-1.6 - 2.2 * index as f32, 6.0 + 1.8 * index as f32, -1.75);
        thing(Shape::Post, centre, Vec3::new(0.17, 0.17, 3.0), [0.36, 0.22, 0.12])
    });
    let stones = [(3.4, 8.0, 1.0), (4.6, 7.2, 0.55), (-3.6, 9.5, 0.8), (0.6, 12.0, 0.7)].map(|(x, y, size)| {
        thing(Shape::Ball, Vec3::new(x, y, -3.3), size * Vec3::new(1.2, 0.9, 0.75), [0.3, 0.27, 0.24])
    });
    let ground = thing(Shape::Ground, Vec3::Y * 18.0, Vec3::ONE, [0.78, 0.66, 0.46]);
    posts.chain(stones).chain([ground, thing(Shape::Sky, Vec3::ZERO, Vec3::ONE, [0.0; 3])])
}

pub fn glass_things() -> [Thing; 2] {
    let colour = Vec4::new(1.0, 0.42, 0.1, 0.72);
    [GLASS_ABOVE, GLASS_BELOW].map(|centre| Thing { shape: Shape::Ball, centre, radii: Vec3::splat(0.7), colour })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hour {
    Noon,
    Dusk,
}

impl Hour {
    pub fn sun(self) -> Sun {
        let (direction, irradiance) = match self {
            Self::Noon => (Vec3::new(0.6, -0.1, 0.8), Vec3::new(3.0, 2.8, 2.5)),
            Self::Dusk => (Vec3::new(0.5, 0.8, 0.12), Vec3::new(2.0, 0.9, 0.3)),
        };
        Sun { direction: direction.normalize(), irradiance, angular_radius: Sun::TRUE_RADIUS }
    }

    /// The sky's radiance at a height, which is the sine of the elevation.
    pub fn sky(self, height: f32) -> Vec3 {
        let (zenith, horizon) = match self {
            Self::Noon => (Vec3::new(0.08, 0.22, 0.6), Vec3::new(0.6, 0.74, 0.88)),
            Self::Dusk => (Vec3::new(0.1, 0.08, 0.16), Vec3::new(0.95, 0.42, 0.2)),
        };
        zenith.lerp(horizon, (-6.0 * height.max(0.0)).exp())
    }
}

pub struct Camera {
    pub eye: Vec3,
    pub view_from_world: Mat4,
    pub clip_from_view: Mat4,
    pub viewport: vk::Viewport,
}

impl Camera {
    /// On the left a view from above the water, and on the right one from under it.
    pub fn both(screen: UVec2) -> [Self; 2] {
        let size = screen.as_vec2() * Vec2::new(0.5, 1.0);
        let camera = |x, eye, target| Self {
            eye,
            view_from_world: rh::view::look_at_mat4(eye, target, Vec3::Z),
            // Clip space has Y up, and the viewport turns it over.
            clip_from_view: rh::proj::directx::perspective_infinite_reverse(1.05, size.x / size.y, 0.1),
            viewport: vk::Viewport { x, y: size.y, width: size.x, height: -size.y, min_depth: 0.0, max_depth: 1.0 },
        };
        [
            camera(0.0, Vec3::new(0.6, -2.5, 3.2), Vec3::new(-0.2, 6.0, 0.9)),
            camera(size.x, Vec3::new(2.2, -0.4, -1.9), Vec3::new(0.3, 6.0, -1.3)),
        ]
    }

    pub fn clip_from_world(&self) -> Mat4 {
        self.clip_from_view * self.view_from_world
    }

    pub fn pixel_of(&self, point: Vec3) -> Vec2 {
        let vk::Viewport { x, y, width, height, .. } = self.viewport;
        Vec2::new(x, y)
            + Vec2::new(width, height) * (0.5 + 0.5 * self.clip_from_world().project_point3(point).truncate())
    }

    pub fn scissor(&self) -> vk::Rect2D {
        let extent = vk::Extent2D { width: self.viewport.width as u32, height: -self.viewport.height as u32 };
        vk::Rect2D { offset: vk::Offset2D { x: self.viewport.x as i32, y: 0 }, extent }
    }
}
