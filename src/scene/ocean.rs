//! The sample engine's use of the library's ocean: all that a host has to write.

use super::{Frame, Result, Scene, Show, sky::Lighting, stage::Drawn};
use crate::{
    effects::{
        water::{Daylight, Fog, SunShadow, Targets, Water, WaterFrame, WaterShow},
        waves::Waves,
    },
    gpu::{Access, Image, ImageDesc, Recorder},
    sea::Sea,
};

/// A frame further than this from the last one, in seconds, is a jump, and gets its foam made anew.
const LONGEST_STEP: f64 = 2.0;

/// The sea, its simulation, and the picture that it is drawn into.
pub struct Ocean {
    sea: Sea,
    waves: Waves,
    water: Water,
    output: Option<Image>,
}

impl Ocean {
    /// For a scene's sea.
    pub fn new(recorder: &mut Recorder<'_>, scene: &Scene) -> Result<Self> {
        Ok(Self {
            sea: Sea::new(&scene.sea)?,
            waves: Waves::new(recorder.gpu(), scene.sea.resolution)?,
            water: Water::new(recorder)?,
            output: None,
        })
    }

    /// Brings the waves to a time. The samples of one instant share one simulation.
    pub fn simulate(&mut self, recorder: &mut Recorder<'_>, time: f64) -> Result<()> {
        match self.waves.time().map(|last| time - last) {
            Some(0.0) => {}
            Some(0.0..LONGEST_STEP) => self.waves.record(recorder, &self.sea, time)?,
            _ => self.waves.record_history(recorder, &self.sea, time, 2.0 * self.sea.state().foam_life)?,
        }
        Ok(())
    }

    /// Puts the water over what the stage drew, and returns the result in [`Access::COMPUTE_READ`].
    pub fn draw(
        &mut self,
        recorder: &mut Recorder<'_>,
        scene: &Scene,
        frame: &Frame,
        lighting: &Lighting,
        drawn: &Drawn<'_>,
    ) -> Result<&Image> {
        const READ: Access = Access::COMPUTE_READ;
        let output = Image::sized(&mut self.output, recorder.gpu(), ImageDesc::computed("with water", frame.size))?;
        let view = scene.camera.view(frame);
        let shadows = drawn.shadows.each_ref().map(|map| SunShadow {
            depth: map.image.as_host(READ, READ),
            clip_from_world: map.clip_from_local(view.origin),
        });
        let light = Daylight {
            shadows: if drawn.shadows.iter().any(|map| map.image.size().x > 1) { &shadows } else { &[] },
            fog: Fog { density: scene.sky.haze / 14_000.0, ..Fog::default() },
            ..Daylight::new(&lighting.environment, Some(lighting.sun))
        };
        let targets = Targets {
            scene_colour: drawn.colour.as_host(READ, READ),
            scene_depth: drawn.depth.as_host(READ, READ),
            output: output.as_host(READ.discarded(), READ),
            output_depth: None,
        };
        let show = match frame.show {
            Show::Final => WaterShow::Final,
            Show::Foam => WaterShow::Foam,
            Show::Depth => WaterShow::Depth,
            Show::Normal => WaterShow::Normal,
        };
        let frame = WaterFrame { show, ..WaterFrame::new(&self.sea, &self.waves, view, light, targets) };
        self.water.record(recorder, &scene.water, &frame)?;
        Ok(output)
    }
}
