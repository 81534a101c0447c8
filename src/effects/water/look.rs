//! The shading pass's settings for one view.

use std::{array, f64::consts::TAU};

use glam::{DMat4, DVec2, DVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::{
    MediumData, SunShadow, WaterFrame, WaterSettings, ahead::Ahead, light::MOST_POINT_LIGHTS, settings::WATER_INDEX,
    spray::Spray,
};
use crate::{
    effects::{
        foam::{FOAM_SIDE, ShoreFoam, ShoreFoamData},
        view::ResolvedView,
    },
    shader_struct,
};

/// As in `shaders/water/inputs.glsl`.
const STREAK_SQUEEZE: f64 = 0.125;

shader_struct! {
    /// See `shaders/water/inputs.glsl`.
    pub(super) struct Look {
        shadow_from_local: [Mat4; 4],
        shadow_shapes: [Vec4; 4],
        patterns: [Vec4; 5],
        pattern_levels: Vec4,
        lamp_places: [Vec4; MOST_POINT_LIGHTS],
        lamp_intensities: [Vec4; MOST_POINT_LIGHTS],
        coarse_from_pixel: Vec4,
        spray: Spray,
        medium: MediumData,
        shore_foam: ShoreFoamData,
        sun_direction: Vec3,
        sun_variance: f32,
        sun_irradiance: Vec3,
        environment_intensity: f32,
        fog_colour: Vec3,
        fog_density: f32,
        fog_from_sky: f32,
        refraction: f32,
        gusts: f32,
        crest_glow: f32,
        wave_height: f32,
        caustics: f32,
        wet_ground: f32,
        lamp_count: u32,
        hidden_bed: Vec3,
        dither: f32,
        environment_last_level: f32,
        caustics_side: f32,
        old_streaks: f32,
        coarse_block: i32,
        sun_from_below: Vec3,
        _padding: u32,
        sunbeam_slant: Vec2,
        _end_padding: Vec2,
    }
}

impl Look {
    pub(super) fn new(
        settings: &WaterSettings,
        frame: &WaterFrame<'_>,
        view: &ResolvedView,
        spray: Spray,
        ahead: &Ahead<'_>,
        time: f64,
    ) -> Self {
        let (light, conditions) = (&frame.light, frame.sea.conditions(time));
        let (mut lamp_places, mut lamp_intensities) =
            ([Vec4::ZERO; MOST_POINT_LIGHTS], [Vec4::ZERO; MOST_POINT_LIGHTS]);
        for (index, lamp) in light.point_lights.iter().enumerate() {
            let place = frame.view.up.level_from_world() * (frame.view.origin + lamp.position.as_dvec3()) - view.eye;
            (lamp_places[index], lamp_intensities[index]) =
                (place.as_vec3().extend(lamp.radius), light.pre_exposure * lamp.intensity.extend(0.0));
        }
        let sun_direction = light.sun.map_or(Vec3::Y, |sun| frame.view.up.level(sun.direction).normalize());
        let sun_from_below = -(-sun_direction).refract(Vec3::Y, 1.0 / WATER_INDEX);
        let sun_irradiance = light.sun.map_or(Vec3::ZERO, |sun| light.pre_exposure * sun.irradiance);
        let (mut shadow_from_local, mut shadow_shapes) = ([Mat4::ZERO; 4], [Vec4::ZERO; 4]);
        for (index, shadow) in light.shadows.iter().enumerate() {
            (shadow_from_local[index], shadow_shapes[index]) = shadow_mapping(shadow, frame, view, sun_direction);
        }
        // (tile size, turn, squeeze along the turned x, drift in m/s): coarse and fine foam, gusts, and
        // streaks. Foam is fixed to the water, and barely drifts. Streaks lie along the wind.
        let (directions, old_streaks) = frame.sea.wind_directions(time);
        let [streaks, old] = directions.map(|degrees| (23.0, -f64::from(degrees).to_radians(), STREAK_SQUEEZE, 0.1));
        let layouts = [(11.0, 0.4, 1.0, 0.03), (2.9, 2.1, 1.0, -0.02), (610.0, 1.0, 1.0, 1.5), streaks, old];
        let looping = frame.sea.state().looping();
        let speed = looping.speed(settings.shore_foam.speed.into(), TAU);
        let patterns = layouts.map(|(size, turn, squeeze, drift)| {
            let (mapping, drift) = (DVec2::from_angle(turn) / size, looping.speed(drift, size / squeeze));
            let offset = (mapping.rotate(view.eye.xz()) - DVec2::X * drift * time / size) * DVec2::new(squeeze, 1.0);
            offset.rem_euclid(DVec2::ONE).extend(mapping.x).extend(mapping.y).as_vec4()
        });
        Self {
            shadow_from_local,
            patterns,
            lamp_places,
            lamp_intensities,
            pattern_levels: Vec4::from_array(array::from_fn(|index| {
                (FOAM_SIDE as f32 / layouts[index].0 as f32).log2()
            })),
            coarse_from_pixel: ahead.coarse_from_pixel,
            coarse_block: ahead.block as i32,
            sun_from_below,
            sunbeam_slant: sun_from_below.xz() / sun_from_below.y.max(0.5),
            spray,
            medium: settings.medium.data(if sun_irradiance == Vec3::ZERO { 0.0 } else { sun_direction.y }),
            shore_foam: ShoreFoam { speed: speed as f32, ..settings.shore_foam }.data(time.rem_euclid(looping.0)),
            sun_direction,
            // A facet turns light by twice its tilt. No sun is taken as smaller than ours.
            sun_variance: (0.5 * light.sun.map_or(0.0, |sun| sun.angular_radius).max(0.0047)).powi(2),
            sun_irradiance,
            shadow_shapes,
            fog_colour: light.pre_exposure * light.fog.colour,
            fog_density: light.fog.density,
            fog_from_sky: light.fog.from_sky,
            refraction: settings.refraction,
            gusts: settings.gusts,
            crest_glow: settings.crest_glow,
            wave_height: (4.0 * conditions.height_deviation.length()).max(1e-3),
            caustics: settings.caustics,
            environment_intensity: light.pre_exposure * light.environment_intensity,
            wet_ground: settings.wet_ground,
            dither: dither(view),
            environment_last_level: (light.environment.image().desc().mips - 1) as f32,
            caustics_side: settings.caustics_resolution as f32,
            old_streaks,
            hidden_bed: settings.hidden_bed,
            lamp_count: light.point_lights.len() as u32,
            ..Default::default()
        }
    }
}

/// Changes with the host's jitter and with nothing else, so that a host which averages frames also
/// averages the noise of the water's ray steps away, and one that does not sees it stand still.
fn dither(view: &ResolvedView) -> f32 {
    let [x, y, w] = [0, 1, 3].map(|row| view.data.pixel_from_local.row(row).xyz());
    (6.0 * x.dot(w) + 10.0 * y.dot(w)).rem_euclid(1.0)
}

/// From local space to the shadow map's coordinates, with a depth that grows away from the sun.
/// Then the map's size, and the sign that makes its own depth grow that way.
fn shadow_mapping(
    shadow: &SunShadow,
    frame: &WaterFrame<'_>,
    view: &ResolvedView,
    sun_direction: Vec3,
) -> (Mat4, Vec4) {
    let world_from_level = DMat4::from_mat3(frame.view.up.level_from_world().transpose());
    let world_from_local =
        DMat4::from_translation(-frame.view.origin) * world_from_level * DMat4::from_translation(view.eye);
    let clip_from_local = shadow.clip_from_world.as_dmat4() * world_from_local;
    let sign = -clip_from_local.row(2).xyz().dot(sun_direction.as_dvec3()).signum();
    let map_from_clip =
        DMat4::from_translation(DVec3::new(0.5, 0.5, 0.0)) * DMat4::from_scale(DVec3::new(0.5, 0.5, sign));
    ((map_from_clip * clip_from_local).as_mat4(), shadow.depth.size.as_vec2().extend(sign as f32).extend(0.0))
}
