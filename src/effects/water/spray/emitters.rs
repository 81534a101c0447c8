//! The pass that throws the puffs of emitters.

use std::f32::consts::PI;

use glam::{UVec3, Vec3, Vec3Swizzles};

use super::{
    super::{bodies::BodyBindings, compiler::Kernels, setup::Setup, spray_layout::GROUP},
    emitter::SprayEmitter,
    puffs::{PuffBindings, detail, wind},
};
use crate::{
    Result,
    effects::view::box_meets_frustum,
    glsl::glsl_constants,
    gpu::{Dispatch, Gpu, Recorder, Storage},
    program, shader_struct,
};

glsl_constants! { "water/spray_emitters.comp":
    BATCH: usize = BATCH;
}

const GRAVITY: f32 = crate::sea::dispersion::GRAVITY as f32;
/// Each emitter has one, and shares the rest.
pub(super) const MOST_BATCHES: usize = 2 * SprayEmitter::MOST;

shader_struct! {
    /// `Batch` in `shaders/water/spray_emitters.comp`.
    pub(super) struct Batch {
        position: Vec3,
        spread: f32,
        span: Vec3,
        radius: f32,
        velocity: Vec3,
        mist: f32,
        motion: Vec3,
        cover: f32,
        clock: f32,
        lives: f32,
        duration: f32,
        life: f32,
        count: f32,
        first: u32,
        seed: u32,
        _padding: u32,
    }
}

impl Batch {
    /// An emitter's first, with all its puffs.
    fn of(emitter: &SprayEmitter, index: usize, setup: &Setup<'_>) -> Self {
        // The mean of a splat's falloff.
        const FALLOFF: f32 = 1.0 / 3.0;
        // Spreads small numbers over all the bits.
        const GOLDEN: u32 = 0x9e37_79b9;
        let SprayEmitter { spread, size, mist, life, duration, start, seed, .. } = *emitter;
        let view = &setup.frame.view;
        let (clock, lives) = match duration > 0.0 {
            true => ((setup.time - start) as f32 / life, 1.0),
            false => setup.frame.sea.state().looping().clock(setup.time, life.into()),
        };
        Self {
            position: (view.up.level_from_world() * (view.origin + emitter.position.as_dvec3()) - setup.view.eye)
                .as_vec3(),
            span: view.up.level(emitter.span),
            velocity: view.up.level(emitter.velocity),
            motion: view.up.level(emitter.motion),
            spread,
            radius: size,
            mist,
            cover: emitter.density * FALLOFF * PI * size * size,
            clock,
            lives,
            duration: duration / life,
            life,
            count: emitter.puffs(),
            seed: if seed == 0 { !(index as u32) } else { seed }.wrapping_mul(GOLDEN),
            ..Self::default()
        }
    }

    /// Whether any of its puffs can be in the view.
    fn may_show(&self, setup: &Setup<'_>) -> bool {
        const LARGEST_PUFF: f32 = 3.0;
        let (wind, fall) = (wind(setup).extend(0.0).xzy(), Vec3::NEG_Y * 0.5 * GRAVITY * self.life);
        // Drag keeps a puff's velocity between its first and the wind's.
        let ways = [self.velocity - self.motion, wind - self.motion];
        let least = ways.into_iter().fold(Vec3::ZERO, Vec3::min) + fall - self.spread;
        let most = ways.into_iter().fold(Vec3::ZERO, Vec3::max) + self.spread;
        let start = setup.lod.slab.planet.bend(self.position.as_dvec3()).as_vec3();
        let half_size = 0.5 * (self.span.abs() + self.life * (most - least)) + LARGEST_PUFF * self.radius;
        let centre = start + 0.5 * (self.span + self.life * (most + least));
        box_meets_frustum(&setup.view.data.side_planes(), centre, half_size)
    }

    /// How many puffs are worth drawing, and the share of the screen that each covers.
    fn worthwhile(&self, setup: &Setup<'_>) -> (f32, f32) {
        // Puffs are drawn about this many deep, and at least so many.
        const LAYERS: f32 = 14.0;
        const FEWEST: f32 = 12.0;
        // A plume spreads over this share of the way that its puffs would go with no drag.
        const SPREADING: f32 = 0.35;
        let view = &setup.view.data;
        let along = (-self.position.dot(self.span) / (self.span.length_squared() + 1e-6)).clamp(0.0, 1.0);
        let distance = (self.position + along * self.span).length().max(self.radius);
        let (pixel, screen) =
            (view.pixel_width.x + distance * view.pixel_width.y, view.size.as_vec2().element_product());
        // However small a puff is, a whole tile's pixels try it.
        let puff = 1.5 * self.radius + 0.5 * pixel * setup.data.spray.tile().x as f32;
        let girth = puff + SPREADING * self.life * self.spread;
        let length = girth + self.span.length() + SPREADING * self.life * (self.velocity - self.motion).length();
        let count = LAYERS * detail(setup) * girth * length / (puff * puff);
        // What is larger than the screen lies partly outside it.
        let plume = (girth * length / (pixel * pixel * screen)).min(1.0);
        (self.count.min(count.max(FEWEST)), plume * puff * puff / (girth * length))
    }
}

/// Adds the batches of the frame's emitters that may show, and of the water's `own`.
pub(super) fn list(setup: &Setup<'_>, own: impl Iterator<Item = SprayEmitter>, batches: &mut Vec<Batch>) {
    // All the emitters together cover the screen this many times at most.
    const OVERDRAW: f32 = 8.0;
    let all = setup.frame.spray_emitters.iter().copied().chain(own);
    let active = all.enumerate().filter(|(_, emitter)| emitter.is_active(setup.time));
    batches
        .extend(active.map(|(index, emitter)| Batch::of(&emitter, index, setup)).filter(|batch| batch.may_show(setup)));
    let (puffs, screens) = batches
        .iter()
        .map(|batch| batch.worthwhile(setup))
        .fold((0.0, 0.0), |(puffs, screens), (count, share)| (puffs + count, screens + count * share));
    // Each rounds up to a whole batch, and the last group is filled.
    let room = ((MOST_BATCHES - GROUP / BATCH - batches.len()) * BATCH) as f32;
    let kept = (room / puffs).min(OVERDRAW * detail(setup) / screens).min(1.0);
    for index in 0..batches.len() {
        let whole = batches[index];
        let count = kept * whole.worthwhile(setup).0;
        // Fewer puffs hide as much, being both larger and denser.
        let fewer = whole.count / count;
        let radius = whole.radius * fewer.powf(0.15).min(1.5);
        batches[index] = Batch { count, cover: whole.cover * fewer, radius, ..whole };
        for first in (BATCH as u32..count.ceil() as u32).step_by(BATCH) {
            batches.push(Batch { first, ..batches[index] });
        }
    }
    batches.resize(groups(batches) * (GROUP / BATCH), Batch::default());
}

pub(super) fn groups(batches: &[Batch]) -> usize {
    batches.len().div_ceil(GROUP / BATCH)
}

program! {
    const EMITTERS = ["water/spray_emitters.comp"];
    struct EmitterBindings {
        17 => batches: Storage<Batch>,
        ..puffs: PuffBindings,
        ..bodies: BodyBindings,
    }
}

pub(super) struct EmitterPass(Kernels<EmitterBindings>);

impl EmitterPass {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        // Its threads are so few that their registers do not matter.
        Kernels::of(gpu, &EMITTERS, [u32::MAX]).map(Self)
    }

    pub fn prepare(
        &self,
        recorder: &mut Recorder<'_>,
        setup: &Setup<'_>,
        (puffs, bodies): (PuffBindings, BodyBindings),
        batches: &[Batch],
    ) -> Result<Dispatch> {
        let bindings = EmitterBindings { batches: recorder.storage(batches)?, puffs, bodies };
        let groups = UVec3::new(groups(batches) as u32, 1, 1);
        self.0.for_features(setup.data.features)?.prepare_groups(recorder, &bindings, groups)
    }
}
