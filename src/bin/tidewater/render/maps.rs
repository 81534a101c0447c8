//! The options that make `render` export a map of the sea in place of a picture.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use glam::{DVec2, UVec2};
use image::ImageFormat;
use tidewater::{
    sample::renderer::maps::{Map, MapArea, MapRequest},
    scene::{Kind, Scene, Show},
    sea::CASCADES,
};

use crate::{
    bake_depth::numbers,
    options::{Options, choice},
};

#[derive(Args, Default)]
#[command(next_help_heading = "Maps for other tools")]
pub struct MapOptions {
    /// Write a map of the sea from above, as EXR, in place of a picture
    #[arg(long, value_parser = choice::<Map>())]
    map: Option<Map>,
    /// The rectangle that it covers, in metres [default: -50,-50,50,50]
    #[arg(long, value_name = "X,Z,X,Z", requires = "map", value_parser = numbers::<4>, allow_hyphen_values = true)]
    bounds: Option<[f64; 4]>,
    /// Cover one cascade's tile instead, which repeats with no seam: 0 has the longest waves, and 3 the shortest
    #[arg(long, value_name = "N", requires = "map", conflicts_with = "bounds")]
    #[arg(value_parser = clap::value_parser!(u8).range(0..CASCADES as i64))]
    tile: Option<u8>,
}

impl MapOptions {
    pub fn request(&self, scene: &Scene, options: &Options, out: &Path) -> Result<Option<MapRequest>> {
        let Some(map) = self.map else { return Ok(None) };
        let is_exr = matches!(ImageFormat::from_path(out), Ok(ImageFormat::OpenExr));
        ensure!(is_exr, "cannot write {}: a map's name must end in .exr", out.display());
        ensure!(scene.kind == Kind::Seascape, "--map needs a scene of the kind seascape");
        ensure!(scene.sea_level().is_some(), "--map is of the sea, and terrain.valley or sea.enabled leaves that out");
        ensure!(options.frame(UVec2::ONE).show == Show::Final, "--show has no use with --map");
        let corners = self.bounds.unwrap_or([-50.0, -50.0, 50.0, 50.0]);
        let [first, second] = [&corners[..2], &corners[2..]].map(DVec2::from_slice);
        let (min, max) = (first.min(second), first.max(second));
        ensure!((max - min).min_element() > 0.0, "--bounds has no area");
        let area = self.tile.map_or(MapArea::Between { min, max }, |cascade| MapArea::Tile(cascade.into()));
        Ok(Some(MapRequest { map, area }))
    }
}
