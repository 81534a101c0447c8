//! All that one view of the water is drawn from.

use glam::Vec2;

use super::{bodies::DryVolume, daylight::Daylight, spray::SprayEmitter, targets::Targets};
use crate::{
    choice,
    effects::{
        depth_bake::DepthBake,
        surface::{Surface, with_layers},
        view::View,
        waves::Waves,
    },
    sea::{Lake, River, Sea, Waters, Zones},
};

choice! {
    /// What the water pass writes. The debug views are zero where there is no water.
    #[derive(Default)]
    pub enum WaterShow {
        /// The host's picture with the water in it.
        #[default]
        Final = "final",
        /// The share of each pixel that foam hides.
        Foam = "foam",
        /// 1 − e^(−depth / 10 m), from the depth prepass.
        Depth = "depth",
        /// 0.5 + 0.5 × the normal with Y up, and in alpha the mean square slope within the pixel.
        Normal = "normal",
        /// The surface's offset from the eye in metres with Y up, and 1 in alpha.
        Position = "position",
        /// No water, but the host's scene as the library understands it: metre cubes, green above
        /// the sea's level and blue below, on black where nothing was drawn. Cubes that slide or
        /// stretch as the camera moves mean that the matrices are not those of the depth. Red is
        /// depth that the projection cannot give, and magenta a NaN or negative colour.
        Inputs = "inputs",
    }
}

macro_rules! declare_frame {
    ($($(#[$doc:meta])* $layer:ident: $type:ty => $data:ty,)+) => {
        /// All that one view of the water is drawn from. `T` is the targets of one way of drawing it.
        #[derive(Clone, Copy)]
        pub struct WaterFrame<'a, T = Targets> {
            /// The sea that `waves` were recorded from.
            pub sea: &'a Sea,
            /// Recorded earlier in this frame.
            pub waves: &'a Waves,
            /// The camera.
            pub view: View,
            /// For motion vectors: the last frame's camera, without its jitter. `None` if it has not moved.
            pub previous_view: Option<View>,
            /// For motion vectors: how many pixels this frame's jitter shifts the picture.
            pub jitter: Vec2,
            /// The light.
            pub light: Daylight<'a>,
            /// The images.
            pub targets: T,
            /// The ground. Shore foam goes by the lesser of its depth and the scene's. It is not read in a frame
            /// with `shallow_water`, which has a ground of its own.
            pub depth_map: Option<&'a DepthBake>,
            $($(#[$doc])* pub $layer: $type,)+
            /// The picture or a debug view.
            pub show: WaterShow,
            /// Off for an inland view, as `SeaState::enabled` is for all views. Lakes and rivers still take their
            /// ripples from the sea's waves.
            pub draws_sea: bool,
            /// Lakes and pools.
            pub lakes: &'a [Lake],
            /// Rivers.
            pub rivers: &'a [River],
            /// Spaces that water is kept out of, where they are in this frame.
            pub dry_volumes: &'a [DryVolume],
            /// Local edits, as they are in this frame.
            pub zones: Option<&'a Zones>,
            /// The host's own spray and mist, as they are in this frame.
            pub spray_emitters: &'a [SprayEmitter],
        }

        impl<'a, T> WaterFrame<'a, T> {
            /// A frame with nothing optional in it.
            pub fn new(sea: &'a Sea, waves: &'a Waves, view: View, light: Daylight<'a>, targets: T) -> Self {
                Self {
                    sea,
                    waves,
                    view,
                    previous_view: None,
                    jitter: Vec2::ZERO,
                    light,
                    targets,
                    depth_map: None,
                    $($layer: Default::default(),)+
                    show: WaterShow::Final,
                    draws_sea: true,
                    lakes: &[],
                    rivers: &[],
                    dry_volumes: &[],
                    zones: None,
                    spray_emitters: &[],
                }
            }

            /// The same frame, for another way of drawing it.
            pub fn with_targets<U>(&self, targets: U) -> WaterFrame<'a, U> {
                WaterFrame {
                    previous_view: self.previous_view,
                    jitter: self.jitter,
                    depth_map: self.depth_map,
                    $($layer: self.$layer,)+
                    show: self.show,
                    draws_sea: self.draws_sea,
                    lakes: self.lakes,
                    rivers: self.rivers,
                    dry_volumes: self.dry_volumes,
                    zones: self.zones,
                    spray_emitters: self.spray_emitters,
                    ..WaterFrame::new(self.sea, self.waves, self.view, self.light, targets)
                }
            }

            pub(super) fn has_sea(&self) -> bool {
                self.draws_sea && self.sea.state().enabled
            }

            /// Whether there is more to draw than lakes and rivers.
            pub(super) fn has_surface(&self) -> bool {
                self.has_sea() || self.shallow_water.is_some()
            }

            /// Shading has one sampler for this and for shallow water, which brings its own ground.
            pub(super) fn bound_depth_map(&self) -> Option<&'a DepthBake> {
                self.depth_map.filter(|_| self.shallow_water.is_none())
            }

            /// The surface that it draws, for a host's own shaders.
            pub fn surface(&self) -> Surface<'a> {
                Surface { sea: self.sea, waves: self.waves, zones: self.zones, $($layer: self.$layer,)+ }
            }

            /// The water that it draws, for queries.
            pub fn waters(&self) -> Waters<'a> {
                let Self { sea, draws_sea: has_sea, lakes, rivers, zones, .. } = *self;
                Waters { sea, has_sea, lakes, rivers, zones, wakes: None, shallows: None }
            }
        }
    };
}
with_layers!(declare_frame);
