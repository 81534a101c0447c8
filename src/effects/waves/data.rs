use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4};

use super::shore::{ShoreData, ShorePool};
use crate::{
    glsl::glsl_constant,
    sea::{CASCADES, Cascade, Planet, Resolution, Sea, TILE_SIZES, Warp},
    shader_struct,
};

/// Texels along a side of the maps' smallest mip.
pub(super) const LAST_MIP_SIDE: u32 = 16;
/// The most that `tw_sea_ripples` magnifies the last cascade by, and so the tiles after which it repeats.
const RIPPLE_TILES: f64 = (2 << glsl_constant!("include/waves.glsl", TW_COARSEST_RIPPLE_OCTAVE) as u32) as f64;

shader_struct! {
    /// `TwPatches` in `shaders/include/warp.glsl`.
    struct PatchData {
        from_metres: Vec4,
        origin: Vec2,
        key: u32,
        _padding: u32,
    }
}

shader_struct! {
    /// `TwSea` in `shaders/include/waves.glsl`, from [`Waves::data`](super::Waves::data).
    pub struct SeaData {
        cascades: [Vec4; CASCADES],
        levels: Vec4,
        slope_variance: Vec4,
        warp: [Vec4; 4],
        gerstner: [Vec4; Sea::MOST_GERSTNER_WAVES],
        gerstner_horizontal: [Vec4; Sea::MOST_GERSTNER_WAVES],
        shore: ShoreData,
        ripple_origin: Vec2,
        pub(crate) gerstner_count: u32,
        pub(crate) has_shore: u32,
        last_level: f32,
        ripple_variance: f32,
        pub(crate) level: f32,
        pub(super) first_layer: f32,
        patches: PatchData,
        pub(crate) curvature: f32,
        pub(crate) horizon_dip: f32,
        _padding: Vec2,
    }
}

/// How much of a sea the maps hold.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub resolution: Resolution,
    /// Of the last cascade's slope variance. The rest is in ripples too fine for them, and is drawn as roughness.
    pub finest_share: f32,
}

impl Held {
    pub fn of(sea: &Sea, resolution: Resolution) -> Self {
        let mut finest_share = 1.0;
        if resolution != sea.state().resolution {
            // A calm has none to share, and the sea may be changing to one or from one.
            let both = [sea.cascades_before(), sea.cascades()].map(|cascades| &cascades[CASCADES - 1]);
            let up_to = |resolution| -> f32 {
                both.iter().map(|finest| finest.slope_variance(Cascade::end(CASCADES - 1, resolution) as i32)).sum()
            };
            finest_share = up_to(resolution) / up_to(sea.state().resolution).max(f32::MIN_POSITIVE);
        }
        Self { resolution, finest_share }
    }
}

impl SeaData {
    pub(super) fn new(sea: &Sea, held: Held, pool: Option<&ShorePool>, origin: DVec3, time: f64) -> Self {
        let (conditions, texels) = (sea.conditions(time), held.resolution.texels());
        let slope_variance = conditions.slope_deviation * conditions.slope_deviation;
        let left_out = slope_variance.w * (1.0 - held.finest_share);
        let shore = sea.shore().zip(pool).map(|(shore, pool)| pool.data(sea, shore, origin.xz(), time));
        let mut data = Self {
            cascades: TILE_SIZES.map(|size| {
                let uv = (origin.xz() / size).rem_euclid(DVec2::ONE) + 0.5 / f64::from(texels);
                uv.extend(1.0 / size).extend(f64::from(texels) / size).as_vec4()
            }),
            levels: TILE_SIZES.map(|size| (f64::from(texels) / size).log2() as f32).into(),
            slope_variance: slope_variance - left_out * Vec4::W,
            warp: [Vec4::splat(Warp::AMPLITUDE), Warp::phases(origin.xz()), Warp::RATES[0], Warp::RATES[1]],
            patches: PatchData::new(origin.xz()),
            shore: shore.unwrap_or_default(),
            has_shore: shore.is_some().into(),
            ripple_origin: (origin.xz() / TILE_SIZES[CASCADES - 1]).rem_euclid(DVec2::splat(RIPPLE_TILES)).as_vec2(),
            last_level: (texels / LAST_MIP_SIDE).ilog2() as f32,
            ripple_variance: conditions.ripple_variance + left_out,
            level: (sea.level(time) - origin.y) as f32,
            ..Default::default()
        };
        data.curve(sea.state().planet());
        for (index, train) in sea.wave_trains(origin.xz(), time).enumerate() {
            let vector = train.vector.as_vec2();
            data.gerstner[index] = vector.extend(train.phase as f32).extend(train.amplitude);
            data.gerstner_horizontal[index] =
                (train.horizontal_amplitude * vector.normalize()).extend(vector.length()).extend(0.0);
            data.gerstner_count += 1;
        }
        data
    }

    /// For an eye at the origin.
    pub(crate) fn curve(&mut self, planet: Planet) {
        (self.curvature, self.horizon_dip) = (planet.curvature as f32, planet.dip(-f64::from(self.level)) as f32);
    }
}

impl PatchData {
    fn new(origin: DVec2) -> Self {
        let (origin, key) = Warp::cell(origin);
        Self { from_metres: Warp::LATTICE.as_mat2().to_cols_array().into(), origin, key, _padding: 0 }
    }
}
