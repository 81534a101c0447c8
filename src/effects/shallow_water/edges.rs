//! What lies beyond the rim of the domain.

use glam::{DVec3, IVec2, UVec2, UVec3, Vec2, Vec4};

use super::{grid::Grid, state::work};
use crate::{
    Result,
    effects::waves::{SeaData, Waves},
    glsl::glsl_constant,
    gpu::{Buffer, ComputePipeline, Gpu, Location, Recorder, Sampled, Sampler, Storage, Uniform},
    program,
    sea::Sea,
    shader_struct,
};

shader_struct! {
    /// See `shaders/shallow_water/edges.comp`.
    struct Lookout {
        size: IVec2,
        heading: Vec2,
        cell: f32,
        is_first: u32,
        _padding: UVec2,
    }
}

program! {
    const EDGES = ["shallow_water/edges.comp"];
    struct EdgeBindings {
        0 => lookout: Uniform<Lookout>,
        1 => sea: Uniform<SeaData>,
        2 => maps: Sampled,
        3 => shore_maps: Sampled,
        4 => rim: Storage<Vec4>,
    }
}

/// Water has its still level.
#[derive(Clone, Copy)]
pub(super) enum Outside {
    Walls,
    Nothing,
    StillWater(f64),
    Sea(f64),
}

impl Outside {
    pub fn level(self) -> Option<f64> {
        match self {
            Self::Walls | Self::Nothing => None,
            Self::StillWater(level) | Self::Sea(level) => Some(level),
        }
    }

    pub fn code(self) -> u32 {
        (match self {
            Self::Walls => glsl_constant!("shallow_water/step.comp", WALLS),
            Self::Nothing => glsl_constant!("shallow_water/step.comp", NOTHING),
            Self::StillWater(_) => glsl_constant!("shallow_water/step.comp", STILL_WATER),
            Self::Sea(_) => glsl_constant!("shallow_water/step.comp", SEA),
        }) as u32
    }
}

pub(super) struct Rim {
    /// As of the last record.
    pub outside: Outside,
    pub sea: Buffer<Vec4>,
    look: ComputePipeline<EdgeBindings>,
    /// The two times that `sea` holds.
    times: Option<[f64; 2]>,
}

impl Rim {
    pub fn new(gpu: &Gpu, grid: &Grid) -> Result<Self> {
        Ok(Self {
            outside: Outside::Nothing,
            sea: Buffer::new(gpu, "shallow water's rim", 4 * grid.size.max_element() as usize, Location::Device)?,
            look: ComputePipeline::new(gpu, &EDGES, &[])?,
            times: None,
        })
    }

    /// Takes the sea's height all round the rim, as the waves have it at `time`.
    pub fn look_out(
        &mut self,
        recorder: &mut Recorder<'_>,
        grid: &Grid,
        (sea, waves): (&Sea, &Waves),
        time: f64,
    ) -> Result<()> {
        let lookout = Lookout {
            size: grid.size.as_ivec2(),
            heading: sea.heading(),
            cell: grid.cell as f32,
            is_first: self.times.is_none().into(),
            _padding: UVec2::ZERO,
        };
        let bindings = EdgeBindings {
            lookout: recorder.uniform(&lookout)?,
            sea: recorder.uniform(&waves.data(sea, DVec3::new(grid.corner.x, grid.level, grid.corner.y))?)?,
            maps: waves.maps().sampled(Sampler::LinearRepeat),
            shore_maps: waves.shore_maps().sampled(Sampler::LinearClamp),
            rim: self.sea.storage(),
        };
        let look = self.look.prepare(recorder, &bindings, UVec3::new(4, grid.size.max_element(), 1))?;
        work(recorder, look);
        self.times = Some([self.times.map_or(time, |[_, last]| last), time]);
        Ok(())
    }

    /// How far a time lies from the last look but one towards the last. A step may end a little after that.
    pub fn share_at(&self, time: f64) -> f32 {
        const FURTHEST: f64 = 2.0;
        let apart = self.times.filter(|[before, last]| last > before);
        apart.map_or(1.0, |[before, last]| ((time - before) / (last - before)).clamp(0.0, FURTHEST) as f32)
    }

    /// The next look does not follow on from the last.
    pub fn forget(&mut self) {
        self.times = None;
    }
}
