//! A bearing as a compass, which looks the same whatever convention its number follows.
//!
//! The dial is the world from above, with north (−Z) at the top and east (+X) to the right. So a world's x and z are
//! the screen's x and y.

use egui::{Align2, Color32, FontId, Response, Sense, Shape, Stroke, Ui, vec2};
use glam::Vec2;
use tidewater::parameters::Description;

use super::style::ACCENT;

pub const RADIUS: f32 = 19.0;
/// Clockwise from north.
const POINTS: [&str; 16] =
    ["N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"];
/// Radians from the middle of the wedge that marks the camera's view to its edge.
const HALF_WEDGE: f32 = 0.45;

/// The x and z of the ways that 0 and 90 degrees point.
#[derive(Clone, Copy)]
pub struct Convention {
    zero: Vec2,
    ninety: Vec2,
}

impl Convention {
    /// From a unit such as `degrees (0 is +X, 90 is +Z)`.
    pub fn of(description: &Description) -> Option<Self> {
        let axes = description.unit.strip_prefix("degrees (0 is ")?.strip_suffix(')')?.split_once(", 90 is ")?;
        let axis = |name| match name {
            "+X" => Some(Vec2::X),
            "-X" => Some(Vec2::NEG_X),
            "+Z" => Some(Vec2::Y),
            "-Z" => Some(Vec2::NEG_Y),
            _ => None,
        };
        Some(Self { zero: axis(axes.0)?, ninety: axis(axes.1)? })
    }

    fn way(self, degrees: f64) -> Vec2 {
        let (sine, cosine) = (degrees as f32).to_radians().sin_cos();
        cosine * self.zero + sine * self.ninety
    }

    /// In whole degrees, from 0 to 359.
    fn bearing(self, way: Vec2) -> f64 {
        f64::from(way.dot(self.ninety).atan2(way.dot(self.zero)).to_degrees().round() as i32).rem_euclid(360.0)
    }

    /// A needle to drag, over a wedge for the way that the camera looks, and the name of its point.
    pub fn compass(self, ui: &mut Ui, degrees: &mut f64, view: Vec2, width: f32) -> Response {
        let (dial, mut response) = ui.allocate_exact_size(egui::Vec2::splat(2.0 * RADIUS), Sense::CLICK | Sense::DRAG);
        let (rest, _) =
            ui.allocate_exact_size(vec2(width - dial.width() - ui.spacing().item_spacing.x, 20.0), Sense::hover());
        let pointer = response.interact_pointer_pos().map(|pointer| pointer - dial.center());
        if let Some(pointer) = pointer.filter(|pointer| pointer.length() > 2.0) {
            *degrees = self.bearing(Vec2::new(pointer.x, pointer.y));
            response.mark_changed();
        }

        let (painter, way, visuals) = (ui.painter(), self.way(*degrees), ui.style().interact(&response));
        let at = |way: Vec2| dial.center() + RADIUS * vec2(way.x, way.y);
        painter.circle_filled(dial.center(), RADIUS, visuals.bg_fill);
        if let Some(view) = view.try_normalize() {
            let rim = [-HALF_WEDGE, 0.0, HALF_WEDGE].map(|angle| at(Vec2::from_angle(angle).rotate(view)));
            let wedge = [dial.center()].into_iter().chain(rim).collect();
            painter.add(Shape::convex_polygon(wedge, Color32::from_white_alpha(36), Stroke::NONE));
        }
        let faint = ui.visuals().weak_text_color();
        for tick in [Vec2::X, Vec2::Y, Vec2::NEG_X] {
            painter.line_segment([at(0.8 * tick), at(tick)], Stroke::new(1.0, faint));
        }
        painter.text(at(Vec2::NEG_Y), Align2::CENTER_TOP, "N", FontId::proportional(9.0), faint);
        let needle = [0.95 * way, 0.2 * way.perp() - 0.25 * way, -0.2 * way.perp() - 0.25 * way];
        painter.add(Shape::convex_polygon(needle.map(at).into(), ACCENT, Stroke::NONE));
        let font = egui::TextStyle::Body.resolve(ui.style());
        painter.text(rest.left_center() + vec2(4.0, 0.0), Align2::LEFT_CENTER, point(way), font, visuals.text_color());
        response
    }
}

fn point(way: Vec2) -> &'static str {
    let turns = way.x.atan2(-way.y) / std::f32::consts::TAU;
    POINTS[((turns * POINTS.len() as f32).round() as i32).rem_euclid(POINTS.len() as i32) as usize]
}

#[test]
fn each_convention_points_where_the_manual_says() {
    use tidewater::{
        parameters::Parameters,
        scene::{Crate, Scene},
    };
    let (mut scene, mut wooden_crate) = (Scene::default(), Crate::default());
    let keys: [(&mut dyn Parameters, _, _); 3] = [
        (&mut scene.sky, "sun_azimuth", ["N", "E", "SW"]),
        (&mut scene.sea, "wind_direction", ["E", "S", "NW"]),
        (&mut wooden_crate, "heading", ["E", "N", "SW"]),
    ];
    for (table, name, expected) in keys {
        let mut found = None;
        table.visit(&mut |description, _| {
            found = found.or(Convention::of(description).filter(|_| description.name == name))
        });
        let (convention, bearings) = (found.unwrap(), [0.0, 90.0, 225.0]);
        assert_eq!(bearings.map(|degrees| point(convention.way(degrees))), expected, "{name}");
        assert_eq!(bearings.map(|degrees| convention.bearing(convention.way(degrees))), bearings, "{name}");
    }
}
