//! Any mesh as a vessel: turned, scaled and sunk to a waterline.

use glam::{DVec2, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::{
    assets::Mesh,
    sample::content::{land::Berth, shapes},
    scene::{Model, Route, Vessel},
};

impl Model {
    /// `mesh`, or the generated boat if there is none, at its size and afloat at the origin with its bow towards +X.
    pub fn launch(&self, mesh: Option<Mesh>) -> Mesh {
        let generated = mesh.is_none();
        let mut mesh = mesh.map(|mesh| self.up.upright(mesh)).unwrap_or_else(match self.generated {
            Vessel::Cutter => super::boat::mesh,
            Vessel::Trawler => super::trawler::mesh,
        });
        let (low, high) = bounds(&mesh);
        // Within a unit cube, no square below overflows or vanishes.
        let span = (0.5 * high - 0.5 * low).max_element().max(1e-30);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.position = (0.5 * vertex.position - 0.5 * low) / span);
        let turn = Quat::from_rotation_y(if generated { 0.0 } else { bow(&mesh).to_angle() });
        for vertex in &mut mesh.vertices {
            (vertex.position, vertex.normal) = (turn * vertex.position, turn * vertex.normal);
        }

        let (turned_low, turned_high) = bounds(&mesh);
        let extent = turned_high - turned_low;
        let scale = self.size / extent.max_element().max(1e-6);
        let waterline = match self.draught {
            draught if draught > 0.0 => draught / scale,
            _ if generated => -0.5 * low.y / span,
            _ => waterline(&mesh, extent),
        };
        let origin = turned_low.midpoint(turned_high).with_y(waterline);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.position = (vertex.position - origin) * scale);
        mesh
    }

    /// Where a launched mesh goes in calm water.
    pub fn route(&self) -> Route {
        let place = Vec3::new(self.position.x, 0.0, self.position.y);
        let start = Mat4::from_rotation_translation(Quat::from_rotation_y(self.heading.to_radians()), place);
        self.course.route(start).unwrap_or(Route::moored(start))
    }

    /// Where it lies at time 0.
    pub fn world_from_mesh(&self) -> Mat4 {
        self.route().at(0.0)
    }

    /// The water that a launched mesh needs where it starts or circles, with room under its keel for the waves.
    pub fn berth(&self, mesh: &Mesh) -> Berth {
        let ((low, high), (centre, circle)) = (bounds(mesh), self.route().circle());
        Berth { centre, radius: circle + high.xz().length(), depth: 1.5 - low.y }
    }
}

fn bounds(mesh: &Mesh) -> (Vec3, Vec3) {
    shapes::bounds(mesh.vertices.iter().map(|vertex| vertex.position))
}

/// The level direction in which the surface spreads most, towards the end that reaches further from its
/// middle, as a bowsprit does. Only the lower half counts, since yards and sails stand across a ship.
fn bow(mesh: &Mesh) -> Vec2 {
    let half_way = 0.5 * bounds(mesh).1.y;
    let (mut area, mut sum, mut spread) = (f64::MIN_POSITIVE, DVec2::ZERO, DVec2::ZERO);
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position);
        if a.y.min(b.y).min(c.y) <= half_way {
            let weight = f64::from((b - a).cross(c - a).length());
            // The middles of its sides integrate a quadratic over a triangle exactly.
            for point in [a.midpoint(b), b.midpoint(c), c.midpoint(a)].map(|point| point.xz().as_dvec2()) {
                (area, sum, spread) = (area + weight, sum + weight * point, spread + weight * point.rotate(point));
            }
        }
    }
    // As complex numbers, the mean square about the middle has twice the long axis's angle.
    let middle = sum / area;
    let spread = spread / area - middle.rotate(middle);
    let axis = if spread.length() < 1e-3 { Vec2::X } else { Vec2::from_angle(0.5 * spread.to_angle() as f32) };
    let reach = |way: Vec2| {
        mesh.vertices.iter().map(|vertex| way.dot(vertex.position.xz() - middle.as_vec2())).fold(0.0, f32::max)
    };
    if reach(-axis) > 1.02 * reach(axis) { -axis } else { axis }
}

/// The waterline's height above the keel, at y = 0. A hull draws about a third of its beam, or of its height if it is
/// squat, and floats no lower down than where it swells to nearly its full beam, which sinks a fin keel.
fn waterline(mesh: &Mesh, extent: Vec3) -> f32 {
    let hull = || mesh.vertices.iter().map(|vertex| vertex.position).filter(|point| point.y <= 0.25 * extent.x);
    let (low, high) = shapes::bounds(hull());
    let (beam, keel) = (high.z - low.z, 0.5 * (low.z + high.z));
    let swell = hull().filter(|point| (point.z - keel).abs() >= 0.4 * beam).map(|point| point.y).fold(high.y, f32::min);
    (0.36 * beam).max(swell).max(0.05 * extent.x).min(0.36 * extent.y)
}
