//! The CPU's form of `tw_surf` and `tw_surf_height` in `shaders/include/shore.glsl`. It works on four
//! points at once, one in each lane, and its angles are in turns.

use std::f32::consts::TAU;

use glam::{DVec2, IVec2, Mat4, Vec2, Vec4};

use crate::{
    glsl::glsl_constants,
    sea::{
        Shore, SurfMoment,
        shore::{
            FAST_BEAT_SHIFT, HANDED_OVER_1, Resident, SLOW_BEAT_SHIFT, THINNEST_WATER, TrainMoment, WAVES_IN_A_SET,
            tile,
        },
        turns,
    },
};

glsl_constants! { "include/shore.glsl":
    BREAKING: f32 = TW_BREAKING;
    SHORE_RIM: f32 = TW_SHORE_RIM;
    FADED_DEPTH: f32 = TW_FADED_DEPTH;
    LEAST_EXPOSURE: f32 = TW_LEAST_EXPOSURE;
    HOLLOW_START: f32 = TW_HOLLOW_START;
    HOLLOW_END: f32 = TW_HOLLOW_END;
    HIGHEST_BEACH: f32 = TW_HIGHEST_BEACH;
    CANCELLING: f32 = TW_CANCELLING;
    DEEPEST_SHOALING: f32 = TW_DEEPEST_SHOALING;
    HANDOVER_END: f32 = TW_HANDOVER_END;
    UNSHELTERED_1: f32 = TW_UNSHELTERED_1;
    UNSHELTERED_2: f32 = TW_UNSHELTERED_2;
    EXTRA_DEPTH_2: f32 = TW_EXTRA_DEPTH_2;
    LEAST_WEIGHT_2: f32 = TW_LEAST_WEIGHT_2;
    SLOW_BEAT: f32 = TW_SLOW_BEAT;
    FAST_BEAT: f32 = TW_FAST_BEAT;
    FAST_BEATS_A_SET: f32 = TW_FAST_BEATS_A_SET;
    FAST_BEAT_MEANDER: f32 = TW_FAST_BEAT_MEANDER;
    LEAST_SURF_DEPTH: f32 = TW_LEAST_SURF_DEPTH;
    STEEPENING_START: f32 = TW_STEEPENING_START;
    BORE_FACE: f32 = TW_BORE_FACE;
    UPRUSH_END: f32 = TW_UPRUSH_END;
    BACKWASH_START: f32 = TW_BACKWASH_START;
    RUN_DOWN: f32 = TW_RUN_DOWN;
    SURF_SLOPE_STEP: f32 = TW_SURF_SLOPE_STEP;
    WHITENING_START: f32 = WHITENING_START;
    WHITE_HEIGHT: f32 = WHITE_HEIGHT;
}
glsl_constants! { "include/queries.glsl":
    LEAST_FLOW_DEPTH: f32 = TW_LEAST_FLOW_DEPTH;
}

/// The cascades' weights at four points that no shore affects.
pub(super) const OPEN_WATER: Mat4 = Mat4::from_cols_array(&[1.0; 16]);

/// The train of surf that passes each of four points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breakers {
    depth: Vec4,
    wave_vector: [Vec4; 2],
    frequency: f32,
    age: Vec4,
    height: Vec4,
    steepness: Vec4,
    run_up: Vec4,
}

/// Where a point lies in the shore: `TwShoreSite`.
#[derive(Clone, Copy, Default)]
struct Site<'a> {
    resident: Option<&'a Resident>,
    /// From the origin of the lattice.
    point: DVec2,
    place: Vec2,
    presence: f32,
    inside: f32,
}

impl<'a> Site<'a> {
    #[inline]
    fn find(shore: &'a Shore, point: DVec2, time: f64) -> Self {
        // The shares of a map or a tile that lie between a point and its borders.
        let inward = |place: Vec2| smoothstep(0.0, SHORE_RIM, (0.5 - (place - 0.5).abs()).extend(0.0).extend(0.0));
        let bounded = shore.bounds.map_or(Vec4::ONE, |[min, max]| inward(((point - min) / (max - min)).as_vec2()));
        let (bounded, point) = (bounded.x.min(bounded.y), point - shore.lattice.origin);
        // Not `floor`, which is a call on the baseline x86-64.
        let tiles = point / shore.lattice.tile_size();
        let index = tiles.as_ivec2().saturating_sub(IVec2::from(tiles.cmplt(tiles.as_ivec2().as_dvec2())));
        let Some(resident) = shore.resident(index).filter(|_| bounded > 0.0 && point.is_finite()) else {
            return Self::default();
        };
        let place = (tiles - index.as_dvec2()).as_vec2();
        let (inward, mut presence) = (inward(place), resident.presence(time));
        if inward.x.min(inward.y) < 1.0 {
            let side = IVec2::select(place.cmplt(Vec2::splat(0.5)), IVec2::NEG_ONE, IVec2::ONE);
            let [own, x, z, corner] = shore.presences(resident, side, time).to_array();
            let rows = Vec2::new(corner, x).lerp(Vec2::new(z, own), inward.x);
            presence = rows.x + (rows.y - rows.x) * inward.y;
        }
        Self { resident: Some(resident), point, place, presence, inside: presence * bounded }
    }
}

/// Each channel of a texel from each site's tile.
#[inline(always)]
fn fetch(sites: &[Site<'_>; 4], texel: impl Fn(&Resident, Vec2) -> Vec4) -> [Vec4; 4] {
    let [a, b, c, d] = sites.each_ref().map(|site| site.resident.map_or(Vec4::ZERO, |it| texel(it, site.place)));
    let channels = Mat4::from_cols(a, b, c, d).transpose();
    [channels.x_axis, channels.y_axis, channels.z_axis, channels.w_axis]
}

/// A train at four points: `TwTrainPoint`.
struct Arrival {
    wave_vector: [Vec4; 2],
    sill: Vec4,
    age: Vec4,
    sets: Vec4,
}

impl Arrival {
    #[inline]
    fn of(train: &TrainMoment, sites: &[Site<'_>; 4]) -> Self {
        let map = tile::offset(train.layer, train.corner);
        let [delay, rise_x, rise_z, sill] = fetch(sites, |resident, place| resident.tile.arrival(map, place));
        let across = |rate: DVec2| {
            let rate = rate / std::f64::consts::TAU;
            Vec4::from(sites.each_ref().map(|site| turns::wrapped(site.point.dot(rate))))
        };
        let (set, clocks) = (WAVES_IN_A_SET as f32, train.clocks * TAU.recip());
        let in_set = across(train.wave_vector / WAVES_IN_A_SET) + delay * (train.delay_scale / (TAU * set));
        let meander = FAST_BEAT_MEANDER / TAU * turns::sines(across(FAST_BEAT_SHIFT));
        let sets = SLOW_BEAT * turns::sines(in_set - clocks.y + across(SLOW_BEAT_SHIFT))
            + FAST_BEAT * turns::sines(FAST_BEATS_A_SET * in_set - clocks.z + meander);
        let deep = train.wave_vector.as_vec2();
        let wave_vector = [deep.x + train.delay_scale * rise_x, deep.y + train.delay_scale * rise_z];
        Self { wave_vector, sill, age: (clocks.x - in_set) * set, sets }
    }

    /// Adds a share of another train, and says how much of their height is left.
    fn cross(&mut self, other: &Self, share: f32) -> Vec4 {
        let lead = other.age - self.age;
        let (x, y) = (1.0 - share + share * turns::sines(lead + 0.25), share * turns::sines(lead));
        *self = Self {
            wave_vector: [0, 1].map(|axis| self.wave_vector[axis].lerp(other.wave_vector[axis], share)),
            sill: self.sill.lerp(other.sill, share),
            age: self.age + turns::angles(x + 1e-6, y),
            sets: self.sets.lerp(other.sets, share),
        };
        saturate((x * x + y * y).sqrt() / CANCELLING)
    }
}

/// What the shore leaves of each cascade, as a column for each point, and the surf if there is any.
#[inline]
pub(super) fn surf_at(shore: &Shore, moment: &SurfMoment, points: [DVec2; 4]) -> (Mat4, Option<Breakers>) {
    let mut sites = [Site::find(shore, points[0], moment.time); 4];
    for lane in 1..4 {
        // A single point fills every lane.
        let is_same = points[lane] == points[lane - 1];
        sites[lane] = if is_same { sites[lane - 1] } else { Site::find(shore, points[lane], moment.time) };
    }
    let (presence, inside) = (Vec4::from(sites.map(|it| it.presence)), Vec4::from(sites.map(|it| it.inside)));
    if inside == Vec4::ZERO {
        return (OPEN_WATER, None);
    }
    let [ground, open, open_x, open_z] = fetch(&sites, |resident, place| resident.tile.ground(place));
    let (depth, mut arrival, mut strength) = (moment.tide - ground, Arrival::of(&moment.trains[0], &sites), inside);
    if moment.second_share > 0.0 {
        strength *= arrival.cross(&Arrival::of(&moment.trains[1], &sites), moment.second_share);
    }

    let open = saturate(open + open_x * moment.heading.x + open_z * moment.heading.y);
    let exposure = (open + (1.0 - open) * LEAST_EXPOSURE.powi(2)).sqrt();
    let shallowest = depth.min(moment.tide - arrival.sill).max(Vec4::ZERO);
    let handed_over = 1.0 - smoothstep(HANDOVER_END, 1.0, depth / moment.handover_depth);
    let limits = moment.depth_limits;
    let weight = |kept: Vec4, unsheltered: f32, limit: Vec4, least: f32| {
        let left = (kept * (exposure + (1.0 - exposure) * unsheltered)).min(limit.max(Vec4::splat(least)));
        1.0 + (left - 1.0) * inside
    };
    let weights = Mat4::from_cols(
        weight((1.0 - handed_over).sqrt(), 0.0, limits.x * shallowest, 0.0),
        weight((1.0 - HANDED_OVER_1 * handed_over).sqrt(), UNSHELTERED_1, limits.y * shallowest, 0.0),
        weight(Vec4::ONE, UNSHELTERED_2, limits.z * (depth + EXTRA_DEPTH_2), LEAST_WEIGHT_2),
        // No query reads the last cascade.
        Vec4::ZERO,
    )
    .transpose();
    let on_beach = 1.0 - smoothstep(0.0, 1.0, depth / (moment.height + 1e-6));
    if handed_over + on_beach == Vec4::ZERO {
        return (weights, None);
    }

    let beach = ground.max(Vec4::splat(moment.tide)).min(Vec4::splat(moment.tide + HIGHEST_BEACH));
    let reached = 1.0 - smoothstep(HOLLOW_START, HOLLOW_END, arrival.sill - beach);
    strength *= reached * exposure * (1.0 + shore.surf.irregularity * arrival.sets);
    let unbroken = moment.height * strength * shoaling(moment, depth) * handed_over.sqrt();
    let height = unbroken.min(BREAKING * shallowest * presence);
    let breakers = Breakers {
        depth: depth + FADED_DEPTH * (1.0 - presence) * (1.0 - presence),
        wave_vector: arrival.wave_vector,
        frequency: moment.frequency,
        age: arrival.age,
        height,
        steepness: smoothstep(STEEPENING_START, 1.0, height / (BREAKING * depth.max(Vec4::splat(LEAST_SURF_DEPTH)))),
        run_up: moment.run_up * strength * on_beach,
    };
    (weights, Some(breakers))
}

/// `tw_shoaling`.
#[inline]
fn shoaling(moment: &SurfMoment, depth: Vec4) -> Vec4 {
    let deep = (moment.deep_wavenumber * depth.max(Vec4::splat(THINNEST_WATER))).min(Vec4::splat(DEEPEST_SHOALING));
    (moment.open_speed / (deep.sqrt() * (2.0 - deep + 7.0 / 36.0 * deep * deep))).sqrt()
}

impl Breakers {
    /// Their heights over the still level, `later` periods from now.
    #[inline]
    pub(super) fn rise(&self, later: Vec4) -> Vec4 {
        let face = 0.5 + (BORE_FACE - 0.5) * self.steepness;
        let age = fraction(self.age + later);
        let from_crest = (age / (1.0 - face)).min((1.0 - age) / face);
        let hump = 0.5 + 0.5 * turns::sines(0.25 + 0.5 * from_crest);
        let shape = (hump - 0.5) * (1.0 - self.steepness) + (hump * hump * hump - 5.0 / 16.0) * self.steepness;
        let since_face = fraction(age + BORE_FACE);
        let swash = smoothstep(0.0, UPRUSH_END, since_face) * (1.0 - smoothstep(BACKWASH_START, 1.0, since_face));
        self.height * shape + self.run_up * (swash - RUN_DOWN)
    }

    /// Of the still water under the first point; negative on land.
    pub(super) fn depth(&self) -> f32 {
        self.depth.x
    }

    /// At the first point: how hard its wave is breaking, and the foam that is left. See `tw_surf_foam`.
    pub(super) fn white_water(&self) -> [f32; 2] {
        // In periods, and then as a rate a period and a share: that function's values in an average patch.
        const SPILL: f32 = 0.07;
        const DECAY: f32 = 8.5;
        const RESIDUE: f32 = 0.15;
        let nearness = self.height / (BREAKING * self.depth.max(Vec4::splat(LEAST_SURF_DEPTH)));
        let white =
            (smoothstep(WHITENING_START, 1.0, nearness) * saturate((self.height + self.run_up) / WHITE_HEIGHT)).x;
        let fresh = (-DECAY * (fraction(self.age + SPILL).x - SPILL).max(0.0)).exp();
        [white * fresh, white * fresh.max(RESIDUE)]
    }

    /// Where all four points are one: the slope there, how fast it rises, and the horizontal flow under it.
    /// See `tw_surf_slope` and `tw_surf_flow`.
    pub(super) fn motion(&self) -> (Vec2, f32, Vec2) {
        let [before, rise, after, _] = self.rise(Vec4::new(-SURF_SLOPE_STEP, 0.0, SURF_SLOPE_STEP, 0.0)).to_array();
        let rise_a_radian = (after - before) / (2.0 * SURF_SLOPE_STEP * TAU);
        let vector = Vec2::from(self.wave_vector.map(|lanes| lanes.x));
        let wavenumber = vector.length().max(1e-4);
        // Linear theory's orbit, as a share of the crest's speed, which the water never outruns.
        let share = wavenumber * rise / (wavenumber * (self.depth.x + rise).max(LEAST_FLOW_DEPTH)).tanh();
        let flow = vector * (share.clamp(-1.0, 1.0) * self.frequency / (wavenumber * wavenumber));
        (-rise_a_radian * vector, rise_a_radian * self.frequency, flow)
    }
}

#[inline]
fn fraction(periods: Vec4) -> Vec4 {
    turns::all_wrapped(periods - 0.5) + 0.5
}

#[inline]
fn saturate(x: Vec4) -> Vec4 {
    x.max(Vec4::ZERO).min(Vec4::ONE)
}

#[inline]
fn smoothstep(from: f32, to: f32, x: Vec4) -> Vec4 {
    let share = saturate((x - from) * (to - from).recip());
    share * share * (3.0 - 2.0 * share)
}
