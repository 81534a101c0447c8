//! One view's inputs, checked and worked out. Every way of drawing starts from here.

use glam::{DMat4, DVec3, Mat4, UVec2, Vec3, Vec4};

use super::{
    atlas_data::AtlasData,
    bodies::{self, Bodies, BodyBindings, BodyInputs, BodyList, SeenFalls, SeenZones},
    daylight::DaylightData,
    features,
    fog::FogData,
    frame::WaterFrame,
    loans::Loans,
    lod::{Fineness, Lod, LodData},
    material::MaterialData,
    quality::Budget,
    settings::WaterSettings,
    shadows::ShadowData,
    spray::check_emitters,
    spray_layout::SprayViewData,
};
use crate::{
    Result,
    effects::{
        depth_bake::DepthMapData,
        surface::{Surface, SurfaceData},
        view::{ResolvedView, ViewData},
        zones::ZonesData,
    },
    gpu::Recorder,
    parameters::Parameters,
    sea::Planet,
    shader_struct,
};

shader_struct! {
    /// `TwWater` in `shaders/include/bindings/frame.glsl`.
    pub(super) struct WaterData {
        pub(super) surface: SurfaceData,
        pub(super) lod: LodData,
        view: ViewData,
        material: MaterialData,
        day: DaylightData,
        shadows: ShadowData,
        fog: FogData,
        depth_map: DepthMapData,
        pub(super) spray: SprayViewData,
        pub(super) world_from_local: Mat4,
        pub(super) reflection_atlas: AtlasData,
        pub(super) reflection_from_pixel: Vec4,
        eye_in_cubes: Vec3,
        _gap: f32,
        pub(super) mesh_lattice: Vec3,
        pub(super) features: u32,
        show: u32,
        pub(super) light_count: u32,
        pub(super) half_size: u32,
        _padding: u32,
        pub(super) bodies: BodyList,
    }
}

pub(super) struct Setup<'a> {
    pub settings: &'a WaterSettings,
    /// With no part left to the level.
    pub budget: Budget,
    pub frame: WaterFrame<'a, ()>,
    pub view: ResolvedView,
    pub time: f64,
    pub lod: Lod,
    /// Whether what the view cannot see is left out.
    cull: bool,
    zones: SeenZones<'a>,
    /// Once the bodies have been added.
    pub falls: SeenFalls,
    /// Each part of a path adds what it knows, and then it is uploaded.
    pub data: WaterData,
}

impl<'a> Setup<'a> {
    /// Refuses all that is wrong with a frame and the images that are lent with it. `resolution` is that of the LOD.
    /// With `cull`, what the view cannot see is left out.
    pub fn new<T>(
        recorder: &Recorder<'_>,
        settings: &'a WaterSettings,
        frame: &WaterFrame<'a, T>,
        loans: &Loans,
        resolution: u32,
        cull: bool,
    ) -> Result<Self> {
        let (frame, surface, light) = (frame.with_targets(()), frame.surface(), &frame.light);
        surface.require_same_gpu(recorder)?;
        recorder.require_same_gpu(light.environment.image().gpu())?;
        settings.validate()?;
        let view = frame.view.resolve()?;
        loans.check(recorder.gpu(), &view)?;
        bodies::check(frame.lakes, frame.rivers, frame.dry_volumes)?;
        light.check()?;
        check_emitters(frame.spray_emitters)?;
        frame.depth_map.map(|map| map.check(recorder)).transpose()?;

        let (time, unzoned) =
            (surface.time(), Surface { zones: None, ..surface }.data_of_view(view.eye, frame.draws_sea)?);
        let zones = SeenZones::new(&frame.waters(), time, &view, cull);
        let mut surface_data = unzoned.with_zones(ZonesData::new(zones.iter(), frame.sea.state().looping(), time));
        // Parallel rays have no horizon.
        let planet = if view.orthographic { Planet::default() } else { frame.sea.state().planet() };
        surface_data.sea.curve(planet);
        surface_data.shallow_water.riding = Surface { shallow_water: None, ..surface }.reach(zones.reach(), true);
        let (sea, day) = (&surface_data.sea, DaylightData::new(light, settings, frame.view.up));
        let (budget, reach) = (settings.spending(), surface.reach(zones.reach(), frame.draws_sea));
        let lod = Lod::new(&view, planet, sea.level, reach, Fineness::new(resolution, budget.grid));
        let world_from_level = DMat4::from_mat3(frame.view.up.level_from_world().transpose());
        let world_from_local =
            DMat4::from_translation(-frame.view.origin) * world_from_level * DMat4::from_translation(view.eye);
        let data = WaterData {
            surface: surface_data,
            lod: lod.data,
            view: view.data,
            material: MaterialData::new(settings, frame.sea, &day, light.pre_exposure, view.eye, time),
            day,
            shadows: ShadowData::new(light.shadows, world_from_local, day.sun_direction),
            fog: FogData::new(light.fog, light.height_fog, light.fog_volume, view.eye.y, light.pre_exposure),
            depth_map: frame.depth_map.map(|map| map.data(view.eye)).unwrap_or_default(),
            spray: SprayViewData::new(&view.data, day.sun_direction),
            world_from_local: world_from_local.as_mat4(),
            eye_in_cubes: view.eye.rem_euclid(DVec3::splat(2.0)).as_vec3(),
            show: frame.show as u32,
            ..Default::default()
        };
        let mut setup =
            Self { settings, budget, frame, view, time, lod, cull, zones, falls: SeenFalls::default(), data };
        setup.add(features::SEA, frame.has_surface());
        setup.add(features::SHORE, frame.has_sea() && sea.has_shore != 0);
        setup.add(features::GERSTNER, sea.gerstner_count > 0);
        // The first layer is shallow water, which is a feature of its own.
        setup.add(features::SURFACE_LAYERS, surface_data.layers > 1);
        setup.add(features::ZOOM, frame.has_surface() && lod.fan.is_some());
        setup.add(zones.features(), true);
        setup.add(features::PLANET, sea.curvature != 0.0);
        setup.add(features::ORTHOGRAPHIC, view.orthographic);
        setup.add(features::DEPTH_MAP, frame.bound_depth_map().is_some());
        setup.add(features::SHALLOW_WATER, frame.shallow_water.is_some());
        Ok(setup)
    }

    /// Notes that the frame has a feature, if it has.
    pub fn add(&mut self, feature: u32, present: bool) {
        self.data.features |= if present { feature } else { 0 };
    }

    /// Of the viewport.
    pub fn pixels(&self) -> UVec2 {
        self.view.data.size.as_uvec2()
    }

    pub fn has(&self, feature: u32) -> bool {
        self.data.features & feature != 0
    }

    /// Lists the lakes, rivers, zones and dry volumes.
    pub fn add_bodies(&mut self, recorder: &mut Recorder<'_>, bodies: &mut Bodies) -> Result<BodyBindings> {
        let WaterFrame { view, lakes, rivers, dry_volumes, sea, .. } = self.frame;
        let (sun_height, looping) = (self.data.day.sun_height(), sea.state().looping());
        let inputs = BodyInputs {
            lakes,
            rivers,
            waterfalls: self.frame.shallow_water.map_or(&[], |water| water.waterfalls()),
            dry_volumes,
            view,
            resolved: &self.view,
            zones: self.zones,
            cull: self.cull,
            planet: self.lod.slab.planet,
            sun_height,
            pre_exposure: self.frame.light.pre_exposure,
            looping,
            time: self.time,
        };
        let bindings = bodies.list(recorder, &inputs, &mut self.data.bodies, &mut self.falls)?;
        let BodyList { lake_count, river_count, dry_count, .. } = self.data.bodies;
        self.add(features::LAKES, lake_count > 0);
        self.add(features::RIVERS, river_count > 0);
        self.add(features::DRY_VOLUMES, dry_count > 0);
        self.add(features::SUBMERSION, self.may_start_under_water(&self.view));
        Ok(bindings)
    }

    /// Over the eye. No water that is drawn lies higher.
    pub fn highest_water(&self) -> f32 {
        self.highest_crest().max(self.data.bodies.highest())
    }

    fn highest_crest(&self) -> f32 {
        if self.frame.has_surface() { self.data.surface.sea.level + self.lod.data.reach } else { f32::MIN }
    }

    /// Whether a ray of this view or another may start under water, or in a dry volume, which it may leave under water.
    pub fn may_start_under_water(&self, view: &ResolvedView) -> bool {
        let offset = (view.eye - self.view.eye).as_vec3();
        let highest =
            self.highest_crest().max(self.data.bodies.highest_at_lens(self.frame.rivers, view, self.view.eye));
        offset.y + view.data.lowest_ray_start() < highest || self.data.bodies.may_start_dry(view, offset)
    }
}
