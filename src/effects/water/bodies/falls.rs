//! The waterfalls that a view draws.

use glam::{DVec3, UVec4, Vec3, Vec3Swizzles, Vec4};

use crate::{
    glsl::glsl_constants,
    sea::{Loop, Planet, Waterfall},
};

glsl_constants! { "include/waterfall.glsl":
    WIDENING: f32 = TW_FALL_WIDENING;
    PATTERN_WIDTH: f64 = TW_FALL_PATTERN_WIDTH;
    PATTERN_PERIOD: f64 = TW_FALL_PATTERN_PERIOD;
}
glsl_constants! { "include/bindings/waterfalls.glsl":
    pub(super) WORDS: usize = TW_FALL_WORDS;
}

#[derive(Clone, Copy, Default)]
struct SeenFall {
    fall: Waterfall,
    /// The number that shaders know its water by.
    body: u32,
    /// Round it, from the eye.
    sphere: Vec4,
}

impl SeenFall {
    fn distance(&self) -> f32 {
        self.sphere.truncate().length()
    }
}

/// From the nearest.
#[derive(Default)]
pub struct SeenFalls {
    falls: [SeenFall; Waterfall::MOST],
    count: usize,
}

impl SeenFalls {
    /// Keeps those of a body's falls that are among the nearest, and whose box `in_view` takes.
    pub(super) fn offer(
        &mut self,
        (falls, body): (&[Waterfall], u32),
        (eye, planet): (DVec3, Planet),
        in_view: impl Fn(Vec3, Vec3) -> bool,
    ) {
        /// In metres, for its ragged edges.
        const MARGIN: f32 = 1.0;
        for &fall in falls {
            let [first, last] = [fall.position(0.0, 0.0), fall.position(1.0, fall.duration)];
            let radius = 0.5 * first.distance(last) as f32 + MARGIN + 2.0 * WIDENING * fall.height();
            let centre = planet.bend(first.midpoint(last) - eye).as_vec3();
            let seen = SeenFall { fall, body, sphere: centre.extend(radius) };
            let place = self.falls[..self.count].partition_point(|other| other.distance() <= seen.distance());
            if place < Waterfall::MOST && in_view(centre, Vec3::splat(radius)) {
                self.count = Waterfall::MOST.min(self.count + 1);
                self.falls[place..self.count].rotate_right(1);
                self.falls[place] = seen;
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Waterfall> {
        self.falls[..self.count].iter().map(|seen| &seen.fall)
    }

    /// As `shaders/include/bindings/waterfalls.glsl` reads them, from the furthest.
    pub(super) fn words(&self, eye: DVec3, planet: Planet, looping: Loop, time: f64) -> impl Iterator<Item = UVec4> {
        let word = bytemuck::cast::<Vec4, UVec4>;
        let (clock, periods) = looping.clock(time, PATTERN_PERIOD);
        let period = (looping.0 / f64::from(periods)) as f32;
        self.falls[..self.count].iter().rev().flat_map(move |&SeenFall { fall, body, sphere }| -> [UVec4; WORDS] {
            let (along, most) = (fall.heading.perp(), fall.strands.into_iter().fold(0.0, f32::max));
            // Its pattern is fixed along the world's x or z, so that it stays put as a lip grows or turns.
            let axis = usize::from(along.y.abs() > along.x.abs());
            let (offset, rate) = (fall.start.xz()[axis].rem_euclid(PATTERN_WIDTH) as f32, along[axis]);
            [
                word(sphere),
                word(planet.bend(fall.start - eye).as_vec3().extend(fall.width)),
                word(Vec4::from((fall.heading, fall.speed, fall.sink))),
                word(Vec4::new(fall.duration, most, offset, rate)),
                bytemuck::cast(fall.strands.map(|strand| (255.0 * strand / most).round() as u8)),
                word(Vec4::new(clock.fract(), period.recip(), 0.0, 0.0)).with_w(body),
            ]
        })
    }
}
