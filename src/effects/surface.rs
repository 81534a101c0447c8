//! The water's surface with all its layers, as `shaders/include/surface.glsl` takes it.

use glam::{DVec3, UVec3, UVec4};

use super::{
    layer::{Layer, Moment},
    shallow_layer,
    waves::{SeaData, Waves},
    zones::{self, ZonesData},
};
use crate::{
    Result,
    glsl::glsl_constants,
    gpu::{Image, Recorder, Sampled, Sampler},
    sea::{
        Sea, Zones,
        zones::{Placed, Reach},
    },
    shader_struct,
};

/// Calls a macro with the layers over the sea and its shore, in the order of `TW_LAYERS` in the GLSL. Each becomes a
/// field of [`Surface`], [`SurfaceData`] and [`WaterFrame`](super::water::WaterFrame).
macro_rules! with_layers {
    ($declare:ident) => {
        $declare! {
            /// Flowing water, once it has been recorded. It takes the place of the frame's depth map.
            shallow_water: Option<&'a $crate::effects::shallow_water::ShallowWater> => $crate::effects::shallow_layer::ShallowData,
            /// Ripples and wakes, recorded earlier in this frame.
            ripples: Option<&'a $crate::effects::ripples::Ripples> => $crate::effects::ripples::RippleData,
            /// The rain that falls on the water.
            rain: $crate::effects::ripples::Rain => $crate::effects::ripples::RainData,
        }
    };
}
pub(crate) use with_layers;

glsl_constants! { "include/surface.glsl":
    /// How many images [`Surface::maps`] gives.
    pub SURFACE_MAPS: usize = TW_SURFACE_MAPS;
    pub(crate) SHALLOW_MAPS: usize = TW_SHALLOW_MAPS;
}

macro_rules! declare_surface {
    ($($(#[$doc:meta])* $name:ident: $layer:ty => $data:ty,)+) => {
        /// All that shapes and roughens the sea.
        #[derive(Clone, Copy)]
        pub struct Surface<'a> {
            /// The sea that `waves` were recorded from.
            pub sea: &'a Sea,
            /// Recorded earlier in this frame.
            pub waves: &'a Waves,
            /// Local edits. A shader of the host's own reads them from [`Self::zone_words`].
            pub zones: Option<&'a Zones>,
            $($(#[$doc])* pub $name: $layer,)+
        }

        shader_struct! {
            /// `TwSurface` in `shaders/include/surface.glsl`, from [`Surface::data`].
            pub struct SurfaceData {
                pub(crate) sea: SeaData,
                pub(crate) zones: ZonesData,
                $(pub(crate) $name: $data,)+
                pub(crate) layers: u32,
                _padding: UVec3,
            }
        }

        impl<'a> Surface<'a> {
            /// With no further layers.
            pub fn new(sea: &'a Sea, waves: &'a Waves) -> Self {
                Self { sea, waves, zones: None, $($name: Default::default(),)+ }
            }

            fn with_layers(&self, mut sea: SeaData, moment: Moment) -> Result<SurfaceData> {
                if self.shallow_water.is_some() {
                    sea.level = (moment.level - moment.origin.y) as f32;
                }
                $(let $name = Layer::data(&self.$name, &moment)?;)+
                let layers = [$($name.is_some()),+].iter().rev().fold(0, |bits, &present| bits << 1 | u32::from(present));
                let zones = ZonesData::new(self.all_zones().iter(), moment.looping, moment.time);
                Ok(SurfaceData { sea, zones, $($name: $name.unwrap_or_default(),)+ layers, _padding: UVec3::ZERO })
            }

            /// One for each layer that has maps, if it is there.
            fn layer_maps(&self) -> impl Iterator<Item = Option<&Image>> {
                [$(<$layer>::HAS_MAPS.then(|| Layer::maps(&self.$name))),+].into_iter().flatten()
            }

            /// No water lies further than this from the still level, among zones that reach so far.
            pub(crate) fn reach(&self, zones: Reach, draws_sea: bool) -> f32 {
                let level = self.moment(DVec3::ZERO, draws_sea).level;
                let shallow = self.shallow_water.map_or(0.0, |water| shallow_layer::reach(water, level));
                zones.of(self.sea.reach(self.time())).max(shallow) $(+ Layer::reach(&self.$name))+
            }
        }
    };
}
with_layers!(declare_surface);

impl<'a> Surface<'a> {
    /// What a shader needs to read the maps at positions measured from `origin`, which has Y up.
    pub fn data(&self, origin: DVec3) -> Result<SurfaceData> {
        self.data_of_view(origin, true)
    }

    /// The same for a view that may leave the sea out.
    pub(crate) fn data_of_view(&self, origin: DVec3, draws_sea: bool) -> Result<SurfaceData> {
        self.with_layers(self.waves.data(self.sea, origin)?, self.moment(origin, draws_sea))
    }

    /// The same for the surface as it was in the frame before `frame`, and how long ago that was. The waves need
    /// [`WaveOptions::motion`](super::waves::WaveOptions::motion).
    pub fn earlier(&self, origin: DVec3, frame: u64) -> Result<(SurfaceData, f32)> {
        self.earlier_of_view(origin, frame, true)
    }

    pub(crate) fn earlier_of_view(&self, origin: DVec3, frame: u64, draws_sea: bool) -> Result<(SurfaceData, f32)> {
        let (sea, interval) = self.waves.previous_data(self.sea, origin, frame)?;
        let moment =
            Moment { time: self.time() - f64::from(interval), before: Some(frame), ..self.moment(origin, draws_sea) };
        Ok((self.with_layers(sea, moment)?, interval))
    }

    /// For one binding of `sampler2DArray maps[TW_SURFACE_MAPS]`. They rest in [`Waves::READY`]. A layer that is not
    /// there has the waves' maps in its place, and is never read.
    pub fn maps(&self) -> [Sampled; SURFACE_MAPS] {
        let mut maps = [self.waves.maps().sampled(Sampler::LinearRepeat); SURFACE_MAPS];
        let [_, shore, layers @ ..] = &mut maps;
        *shore = self.waves.shore_maps().sampled(Sampler::LinearClamp);
        for (slot, image) in layers.iter_mut().zip(self.layer_maps()) {
            *slot = image.map_or(*slot, |image| image.sampled(Sampler::LinearRepeat));
        }
        maps
    }

    /// Replaces `words` by what `TW_ZONE_WORD` in `shaders/include/zone_shapes.glsl` is to read, for the same origin.
    pub fn zone_words(&self, origin: DVec3, words: &mut Vec<UVec4>) {
        zones::pack(self.all_zones().iter(), origin, [0.0, 1.0], words);
    }

    pub(crate) fn all_zones(&self) -> &'a [Placed] {
        self.zones.map_or(&[], Zones::all)
    }

    pub(crate) fn time(&self) -> f64 {
        self.waves.time().unwrap_or_default()
    }

    pub(crate) fn require_same_gpu(&self, recorder: &Recorder<'_>) -> Result<()> {
        let mut images = self.layer_maps().flatten().chain([self.waves.maps()]);
        images.try_for_each(|image| recorder.require_same_gpu(image.gpu()))
    }

    fn moment(&self, origin: DVec3, draws_sea: bool) -> Moment {
        let (time, has_sea) = (self.time(), draws_sea && self.sea.state().enabled);
        // With no sea, shallow water may lie far from the sea's level, and a march from there would be long.
        let heights = self.shallow_water.filter(|_| !has_sea).map(|water| water.heights());
        let level = heights.map_or(self.sea.level(time), |[low, high]| low.midpoint(high));
        Moment { origin, time, looping: self.sea.state().looping(), level, has_sea, before: None }
    }
}

impl SurfaceData {
    /// For a view, which has words for only the zones that it sees.
    pub(crate) fn with_zones(self, zones: ZonesData) -> Self {
        Self { zones, ..self }
    }
}
