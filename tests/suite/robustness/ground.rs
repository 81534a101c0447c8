//! The steps of the depth bake and the classic sea.

use glam::{DVec2, DVec3, UVec2, Vec3};
use tidewater::{
    Result,
    effects::{
        classic_sea::{ClassicSea, ClassicSeaFrame, ClassicSeaSettings, DepthSource},
        depth_bake::{self, DepthBake, HostMesh, Region},
        shallow_water::ShallowWater,
        view::Up,
    },
    gpu::{Access, Buffer, Recorder},
    sea::DepthMap,
};

use super::game::{Game, Screen, ensure, lend, made};
use crate::water::rig::Shot;

pub struct Ground {
    pub settings: ClassicSeaSettings,
    pub bake: Option<DepthBake>,
    pub classic_sea: Option<ClassicSea>,
    pub flood: Option<ShallowWater>,
    mesh: Option<(Buffer<Vec3>, Buffer<u32>)>,
}

impl Default for Ground {
    fn default() -> Self {
        let settings = ClassicSeaSettings { depth_from: DepthSource::Both, ..Default::default() };
        Self { settings, bake: None, classic_sea: None, flood: None, mesh: None }
    }
}

/// Ground that rises through a level along x.
pub fn beach(level: f64) -> DepthMap {
    let bounds = [DVec2::splat(-40.0), DVec2::splat(40.0)];
    DepthMap::from_heights(UVec2::splat(16), bounds, level + 2.0, level - 9.0, |point| level - 1.0 + 0.1 * point.x)
}

pub fn baked(Game { ground, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    ensure(&mut ground.bake, || DepthBake::from_map(recorder, &beach(0.0))).map(drop)
}

pub fn from_meshes(Game { ground, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let (vertices, indices) = ensure(&mut ground.mesh, || {
        let corners = [Vec3::new(-30.0, -0.3, 20.0), Vec3::new(30.0, -0.3, 20.0), Vec3::new(0.0, -0.3, -30.0)];
        let vertices = Buffer::with_data(recorder, "vertices", &corners, Access::VERTEX_INPUT)?;
        Ok((vertices, Buffer::with_data(recorder, "indices", &[0, 1, 2], Access::VERTEX_INPUT)?))
    })?;
    let meshes = [HostMesh::new(vertices.handle(), 12, indices.handle(), 3)];
    let (bake, left) = (ground.bake.as_mut().unwrap(), Region { start: UVec2::ZERO, end: UVec2::new(8, 16) });
    bake.bake_region(recorder, depth_bake::Ground::Meshes(&meshes, Up::Y), left)?;
    bake.read_back(recorder).map(drop)
}

pub fn from_depth(Game { ground, screen, size, .. }: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let view = Shot::from_above((*size).into(), DVec3::Y * 496.0, 80.0).view;
    let (bake, right) = (ground.bake.as_mut().unwrap(), Region { start: UVec2::new(8, 0), end: UVec2::splat(16) });
    lend(recorder, [&made(screen).depth], |recorder, [depth]| {
        bake.bake_region(recorder, depth_bake::Ground::DepthImage(&depth, &view), right)
    })
}

pub fn classic_sea(game: &mut Game, recorder: &mut Recorder<'_>) -> Result<()> {
    let (ground, Screen { colour, depth, output, .. }) = (&mut game.ground, made(&game.screen));
    let sea = ensure(&mut ground.classic_sea, || ClassicSea::new(recorder))?;
    lend(recorder, [colour, depth, output], |recorder, [colour, depth, output]| {
        let frame = ClassicSeaFrame::new(game.view, game.time, game.ocean.sun.direction, colour, output);
        let frame = ClassicSeaFrame { scene_depth: Some(depth), depth_map: ground.bake.as_ref(), ..frame };
        sea.record(recorder, &ground.settings, &frame)
    })
}
