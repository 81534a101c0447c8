//! The engine's scene: an islet on a bed of sand. It is traced on the CPU, so the example needs no shaders.

use std::f32::consts::PI;

use tidewater::glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, camera::rh};

pub const SIZE: UVec2 = UVec2::new(640, 360);
pub const SUNLIGHT: Vec3 = Vec3::new(3.1, 2.9, 2.6);
const EYE: Vec3 = Vec3::new(0.0, 5.0, 0.0);
const FARTHEST: f32 = 400.0;

pub fn to_sun() -> Vec3 {
    Vec3::new(0.62, 0.6, -0.5).normalize()
}

/// The view matrix and the projection.
pub fn camera() -> (Mat4, Mat4) {
    let view = rh::view::look_to_mat4(EYE, Vec3::new(0.0, -0.16, -1.0).normalize(), Vec3::Y);
    (view, rh::proj::vulkan::perspective_infinite_reverse(0.8, SIZE.x as f32 / SIZE.y as f32, 0.1))
}

pub fn sky_radiance(direction: Vec3) -> Vec3 {
    let glow = 0.5 * direction.dot(to_sun()).max(0.0).powi(8);
    Vec3::new(0.08, 0.22, 0.6).lerp(Vec3::new(0.6, 0.74, 0.88), (-6.0 * direction.y.max(0.0)).exp()) + glow
}

/// Each pixel's colour and depth.
pub fn trace() -> (Vec<Vec4>, Vec<f32>) {
    let (view, projection) = camera();
    let clip_from_world = projection * view;
    let world_from_clip = clip_from_world.inverse();
    let pixel = |index: u32| {
        let clip = (UVec2::new(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5) / SIZE.as_vec2() * 2.0 - 1.0;
        let direction = (world_from_clip.project_point3(clip.extend(0.01)) - EYE).normalize();
        match hit(direction) {
            Some(point) => (shade(point).extend(1.0), clip_from_world.project_point3(point).z),
            None => (sky_radiance(direction).extend(1.0), 0.0),
        }
    };
    (0..SIZE.element_product()).map(pixel).unzip()
}

fn height(place: Vec2) -> f32 {
    let from_islet = (place - Vec2::new(-9.0, -34.0)) / Vec2::new(13.0, 10.0);
    let dunes = (0.45 * place.x + (0.3 * place.y).sin()).sin() * (0.37 * place.y).sin();
    6.2 * (-from_islet.length_squared()).exp() + 0.22 * dunes - 0.6 - 0.08 * place.length()
}

fn hit(direction: Vec3) -> Option<Vec3> {
    let mut distance = 0.0;
    while distance < FARTHEST {
        let point = EYE + distance * direction;
        let clearance = point.y - height(point.xz());
        if clearance < 2e-4 * distance {
            return Some(point);
        }
        distance += clearance;
    }
    None
}

fn shade(point: Vec3) -> Vec3 {
    let fall = |step: Vec2| height(point.xz() - step) - height(point.xz() + step);
    let normal = Vec3::new(fall(0.05 * Vec2::X), 0.1, fall(0.05 * Vec2::Y)).normalize();
    let tufts = 0.15 * (2.3 * point.x + 2.0 * (1.7 * point.z).sin()).sin();
    let grass = (3.0 * (point.y + tufts - 2.1)).clamp(0.0, 1.0);
    let albedo = Vec3::new(0.78, 0.66, 0.46).lerp(Vec3::new(0.16, 0.27, 0.07), grass);
    albedo * (SUNLIGHT / PI * normal.dot(to_sun()).max(0.0) + Vec3::new(0.24, 0.31, 0.42))
}
