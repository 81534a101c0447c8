//! Each peer, at its fastest settings that keep the features compared. README.md gives the reasons.

use bevy::prelude::*;
use bevy_aqua::{AquaPlugin, AquaSettings, BedHeightMap, Ocean, OceanWaves, ReflectionMode, SeaState, WaveModel};
use bevy_water::{WaterPlugin, WaterQuality, WaterSettings};

use crate::island::{self, REACH, SIDE};

/// Where the wind of scenes/peer-island.toml blows to, in degrees from +X towards +Z.
const WIND_DIRECTION: f32 = -140.0;

#[derive(Clone, Copy)]
pub enum Water {
    None,
    Aqua,
    AquaCubemap,
    Sines,
}

impl Water {
    /// The first is what the others are measured against.
    pub const ALL: [Self; 4] = [Self::None, Self::Aqua, Self::AquaCubemap, Self::Sines];

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "bevy-no-water",
            Self::Aqua => "bevy-aqua",
            Self::AquaCubemap => "bevy-aqua-cubemap",
            Self::Sines => "bevy_water",
        }
    }

    pub fn add_to(self, app: &mut App) {
        match self {
            Self::None => {}
            Self::Aqua => aqua(app, ReflectionMode::Planar { scale: 0.1, distortion: 0.02 }),
            Self::AquaCubemap => aqua(app, ReflectionMode::Cubemap),
            Self::Sines => bevy_water(app),
        }
    }
}

fn aqua(app: &mut App, reflections: ReflectionMode) {
    let mut images = app.world_mut().resource_mut::<Assets<Image>>();
    let step = 2.0 * REACH / (SIDE - 1) as f32;
    let bed = BedHeightMap::from_height_fn(&mut images, island::height, SIDE, Vec2::splat(-REACH), step);
    let waves = OceanWaves {
        model: WaveModel::Spectral,
        // It scales any spectrum to a preset height, and this one's is the scene's 1.6 m.
        sea_state: SeaState::Calm,
        // Its spectrum turns the other way.
        wind_direction_degrees: -WIND_DIRECTION,
        wind_speed: 14.0,
        fetch: 37_000.0,
        ..default()
    };
    app.insert_resource(bed)
        .insert_resource(waves)
        .insert_resource(AquaSettings { reflections, ..default() })
        .insert_resource(Ocean::default())
        .add_plugins(AquaPlugin);
}

fn bevy_water(app: &mut App) {
    let settings = WaterSettings {
        water_quality: WaterQuality::High,
        // Its waves hang about this far below their plane.
        height: 0.35,
        wave_direction: Vec2::from_angle(WIND_DIRECTION.to_radians()),
        ..default()
    };
    app.insert_resource(settings).add_plugins(WaterPlugin);
}
