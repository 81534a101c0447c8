//! The three ways of drawing give one picture.

use std::{num::NonZeroU32, path::Path};

use tidewater::{
    effects::water::WaterPath,
    sample::{device::Host, renderer::Renderer},
    scene::{Frame, Kind, Scene, Show, file},
};

use super::rig::mean;
use crate::{command::CHEAP, harness::with_host};

pub const PATHS: [WaterPath; 3] = [WaterPath::Compute, WaterPath::Deferred, WaterPath::Mesh];

/// A scene file in the sample engine. Its camera may be moved between pictures.
pub struct Studio {
    pub scene: Scene,
    renderer: Renderer,
}

impl Studio {
    pub fn new(host: &mut Host, text: &str) -> Self {
        let mut scene = file::parse(text, Path::new("scene.toml")).unwrap();
        for assignment in CHEAP.iter().filter(|assignment| !assignment.contains("grid_resolution")) {
            file::set(&mut scene, assignment).unwrap();
        }
        scene.water.grid_resolution = 128;
        Self { renderer: Renderer::new(host, &scene).unwrap(), scene }
    }

    pub fn picture(&mut self, host: &mut Host, path: WaterPath, size: [u32; 2], show: Show) -> Vec<[u8; 4]> {
        self.scene.renderer.path = path;
        let frame = Frame { size: size.into(), time: 0.0, jitter: Default::default(), show };
        self.renderer.picture(host, &self.scene, &frame, NonZeroU32::MIN).unwrap()
    }
}

#[test]
fn every_seascape_is_the_same_in_each_path() {
    let scenes = file::BuiltIn::ALL.iter().map(|built_in| (built_in.name, built_in.scene().unwrap()));
    for (name, mut scene) in scenes.filter(|(_, scene)| scene.kind == Kind::Seascape) {
        for assignment in CHEAP {
            file::set(&mut scene, assignment).unwrap();
        }
        let frame = Frame { size: [112, 63].into(), time: 3.0, jitter: Default::default(), show: Show::Final };
        let [compute, deferred, mesh] = with_host(|host| {
            let mut renderer = Renderer::new(host, &scene).unwrap();
            PATHS.map(|path| {
                scene.renderer.path = path;
                renderer.picture(host, &scene, &frame, NonZeroU32::MIN).unwrap()
            })
        });
        let apart = |one: &[[u8; 4]], other: &[[u8; 4]]| {
            let channels = one
                .iter()
                .zip(other)
                .flat_map(|(one, other)| (0..3).map(|channel| one[channel].abs_diff(other[channel])));
            mean(channels.map(f32::from))
        };
        let gaps = [apart(&compute, &deferred), apart(&compute, &mesh), apart(&deferred, &mesh)];
        println!("{name}: {gaps:?}");
        assert!(gaps[0] < 0.5 && gaps[1] < 4.0 && gaps[2] < 4.0, "{name}: {gaps:?}");
    }
}
