//! The surf at a point: the CPU's form of `tw_surf` and `tw_surf_height` in `shaders/include/shore.glsl`.

use std::f32::consts::TAU;

use glam::{DVec2, Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::sea::{Shore, SurfMoment, shore::WAVES_IN_A_SET, turns};

/// `TW_BREAKING`.
const BREAKING: f32 = 0.78;

/// The train of surf that passes one point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breaker {
    depth: f32,
    wave_vector: Vec2,
    frequency: f32,
    age: f32,
    height: f32,
    steepness: f32,
    run_up: f32,
}

/// What the shore leaves of each cascade at a point, and the surf there, if any.
#[inline]
pub(super) fn surf_at(shore: &Shore, moment: &SurfMoment, point: DVec2) -> (Vec4, Option<Breaker>) {
    let place = (point - shore.min).as_vec2();
    let uv = place / (shore.max - shore.min).as_vec2();
    let inside = smoothstep(0.0, 0.08, 0.5 - (uv - 0.5).abs().max_element());
    if inside <= 0.0 {
        return (Vec4::ONE, None);
    }
    let [ground, waves] = filtered(shore, uv);
    let (depth, exposure) = (ground.x, ground.y);
    let handed_over = 1.0 - smoothstep(0.3, 1.0, depth / shore.handover_depth);
    let kept = Vec4::new((1.0 - handed_over).sqrt(), (1.0 - 0.5 * handed_over).sqrt(), 1.0, 1.0)
        * (exposure + (1.0 - exposure) * Vec4::new(0.0, 0.25, 0.55, 0.75));
    let borne =
        0.08 * Vec4::new(waves.w, waves.w, depth + 0.1, depth + 0.05) / moment.deviations.max(Vec4::splat(1e-6));
    let weights = Vec4::ONE.lerp(kept.min(borne.max(Vec4::new(0.0, 0.0, 0.12, 0.25))), inside);
    let on_beach = 1.0 - smoothstep(0.0, 1.0, depth / (moment.height + 1e-6));
    if handed_over == 0.0 && on_beach == 0.0 {
        return (weights, None);
    }

    let eighth = ground.w.atan2(ground.z + 1e-6);
    let sine = |angle: f32| turns::sines(Vec4::splat(angle * TAU.recip())).x;
    let beats = Vec2::new(
        eighth + place.dot(Vec2::new(0.017, -0.021)),
        3.0 * eighth + 2.0 * sine(place.dot(Vec2::new(0.037, 0.031))),
    ) - moment.clocks.yz();
    let sets = Vec2::new(0.3, 0.25).dot(turns::sines(beats.extend(0.0).extend(0.0) * TAU.recip()).xy());
    let strength = inside * exposure * (1.0 + shore.surf.irregularity * sets);
    let height = (moment.height * strength * waves.z * handed_over.sqrt()).min(BREAKING * waves.w);
    let breaker = Breaker {
        depth,
        wave_vector: waves.xy(),
        frequency: shore.frequency as f32,
        age: (moment.clocks.x - eighth) * (WAVES_IN_A_SET as f32 / TAU),
        height,
        steepness: smoothstep(0.15, 1.0, height / (BREAKING * depth.max(0.01))),
        run_up: moment.run_up * strength * waves.z.clamp(0.0, 1.0) * on_beach,
    };
    (weights, Some(breaker))
}

impl Breaker {
    /// Its height over the still level, `later` periods from now.
    #[inline]
    pub(super) fn rise(&self, later: f32) -> f32 {
        let face = 0.5 + (0.09 - 0.5) * self.steepness;
        let age = fraction(self.age + later);
        let from_crest = (age / (1.0 - face)).min((1.0 - age) / face);
        let hump = 0.5 + 0.5 * turns::direction(0.5 * from_crest).x;
        let shape = (hump - 0.5) * (1.0 - self.steepness) + (hump * hump * hump - 0.3125) * self.steepness;
        let since_face = fraction(age + 0.09);
        let swash = smoothstep(0.0, 0.25, since_face) * (1.0 - smoothstep(0.2, 1.0, since_face));
        self.height * shape + self.run_up * (swash - 0.15)
    }

    /// Its slope, how fast it rises, and the level flow under it; as `tw_surf_slope` and `tw_surf_flow`.
    pub(super) fn motion(&self) -> (Vec2, f32, Vec2) {
        const STEP: f32 = 0.01;
        let rise_a_radian = (self.rise(STEP) - self.rise(-STEP)) / (2.0 * STEP * TAU);
        let (wavenumber, rise) = (self.wave_vector.length().max(1e-4), self.rise(0.0));
        // Linear theory's orbit, as a share of the crest's speed, which the water never outruns.
        let share = wavenumber * rise / (wavenumber * (self.depth + rise).max(0.1)).min(5.0).tanh();
        let flow = self.wave_vector * (share.clamp(-1.0, 1.0) * self.frequency / (wavenumber * wavenumber));
        (-rise_a_radian * self.wave_vector, rise_a_radian * self.frequency, flow)
    }
}

/// Both of the shore's maps, as a clamping linear sampler reads them.
#[inline]
fn filtered(shore: &Shore, uv: Vec2) -> [Vec4; 2] {
    let size = shore.size.as_vec2();
    let place = (uv * size - 0.5).clamp(Vec2::ZERO, size - 1.0);
    let first = place.as_uvec2().min(shore.size - 2);
    let (blend, width) = (place - first.as_vec2(), shore.size.x as usize);
    let start = first.y as usize * width + first.x as usize;
    let filter = |texels: &[Vec4]| {
        let row = |start: usize| texels[start].lerp(texels[start + 1], blend.x);
        row(start).lerp(row(start + width), blend.y)
    };
    [filter(&shore.ground), filter(&shore.waves)]
}

#[inline]
fn fraction(periods: f32) -> f32 {
    turns::signed(turns::wrapped(periods.into()) >> 1) * 2.0
}

#[inline]
fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let share = ((x - from) * (to - from).recip()).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
