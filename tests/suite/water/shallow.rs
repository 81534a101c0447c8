//! Shallow water in the picture and in the queries.

use glam::{DVec2, DVec3, DVec4, UVec2, Vec3, Vec3Swizzles, Vec4};
use tidewater::{
    effects::{
        depth_bake::DepthBake,
        shallow_water::{Edges, ShallowSettings, ShallowWater, Sources},
        water::{WaterFrame, WaterShow},
    },
    sample::device::Host,
    sea::{DepthMap, Detail, GerstnerWave, Queries, SeaState, Shallows, WaterBody, Waters},
};

use super::rig::{EMPTY, Rig, Scenery, Shot, floor, mean, wind};
use crate::{
    harness::{frame, with_host},
    waters::float,
};

const BOUNDS: [DVec2; 2] = [DVec2::new(-32.0, -16.0), DVec2::new(32.0, 16.0)];
/// A mountain, so that no height is near the sea's.
const HIGH: f64 = 2000.0;

struct Flood {
    rig: Rig,
    water: ShallowWater,
    sources: Sources,
    time: f64,
}

impl Flood {
    fn new(host: &mut Host, sea: &SeaState, edges: Edges, ground: impl Fn(DVec2) -> f64) -> Self {
        let [near, far] = BOUNDS.map(&ground);
        let map = DepthMap::from_heights(UVec2::new(128, 64), BOUNDS, near.max(far) + 1.0, near.min(far) - 1.0, ground);
        let bounds = DVec4::from((BOUNDS[0], BOUNDS[1]));
        let settings = ShallowSettings { bounds, resolution: 128, edges, ..Default::default() };
        let mut water = frame(host, |recorder| ShallowWater::new(recorder, &settings, &map));
        water.read_back(true).unwrap();
        let mut rig = Rig::new(host, sea);
        rig.show = WaterShow::Position;
        Self { rig, water, sources: Sources::default(), time: 0.0 }
    }

    fn inland(host: &mut Host, ground: impl Fn(DVec2) -> f64) -> Self {
        Self::new(host, &SeaState { enabled: false, ..wind(4.0) }, Edges::Walls, ground)
    }

    /// Fills all that lies before an x.
    fn fill(&mut self, host: &mut Host, x: f64, level: f64) {
        frame(host, |recorder| self.water.fill(recorder, [BOUNDS[0], BOUNDS[1].with_x(x)], level));
    }

    fn run(&mut self, host: &mut Host, tenths: u32) -> Shallows {
        let start = self.time;
        for tenth in 0..=tenths {
            self.time = start + 0.1 * f64::from(tenth);
            self.rig.simulate(host, self.time);
            let sea = self.rig.sea.state().enabled.then_some((&self.rig.sea, &self.rig.waves));
            frame(host, |recorder| self.water.record(recorder, sea, self.time, &self.sources));
        }
        (0..=host.gpu().frames_in_flight()).for_each(|_| frame(host, |_| Ok(())));
        let mut shallows = Shallows::default();
        self.water.copy_shallows(&mut shallows).unwrap();
        assert_eq!(shallows.time(), Some(self.time));
        shallows
    }

    fn draw(&mut self, host: &mut Host, shot: &Shot, scenery: Scenery<'_>) -> Vec<Vec4> {
        let drawn = self.rig.draw_with(host, shot, scenery, |recorder, water, settings, frame| {
            water.record(recorder, settings, &WaterFrame { shallow_water: Some(&self.water), ..frame })
        });
        drawn.unwrap()
    }

    /// Where each pixel meets the water, of a strip across the domain's length and beyond both of its ends.
    fn strip(&mut self, host: &mut Host, level: f64) -> Vec<Option<DVec3>> {
        let eye = DVec3::new(0.0, level + 25.0, -25.0);
        let drawn = self.draw(host, &Shot::perspective([1000, 2], eye, Vec3::new(0.0, -1.0, 1.0), 0.27), EMPTY);
        drawn.iter().map(|offset| (offset.w == 1.0).then(|| eye + offset.truncate().as_dvec3())).collect()
    }

    fn waters<'a>(&'a self, shallows: &'a Shallows) -> Waters<'a> {
        Waters { shallows: Some(shallows), ..Waters::new(&self.rig.sea) }
    }

    /// The root mean square of the drawn heights less the queries', where those have water.
    fn error(&self, shallows: &Shallows, drawn: &[Option<DVec3>]) -> f32 {
        let mut queries = Queries::new(Detail::Ripples);
        let surface = queries.waters(self.waters(shallows), self.time).unwrap();
        let errors: Vec<_> =
            drawn.iter().flatten().map(|point| (surface.height(point.xz()) - point.y) as f32).collect();
        assert!(errors.iter().filter(|error| error.is_nan()).count() < errors.len() / 50);
        mean(errors.iter().filter(|error| !error.is_nan()).map(|error| error * error)).sqrt()
    }
}

#[test]
fn with_no_sea_it_is_drawn_and_found_only_where_it_has_run() {
    with_host(|host| {
        let mut flood = Flood::inland(host, |point| HIGH - 0.1 * point.x);
        flood.fill(host, -12.0, HIGH + 4.0);
        let shallows = flood.run(host, 15);
        let drawn = flood.strip(host, HIGH);
        let [first, last] =
            [f64::min, f64::max].map(|pick| drawn.iter().flatten().map(|at| at.x).reduce(pick).unwrap());
        // No front outruns Ritter's 2√(gh), with the slope's pull added.
        let furthest = -12.0 + 1.5 * 2.0 * (9.81_f64 * 2.8).sqrt() + 0.5 * 0.981 * 1.5 * 1.5;
        assert!((first + 32.0).abs() < 0.5 && (-6.0..furthest).contains(&last), "from {first} to {last}");
        let error = flood.error(&shallows, &drawn);
        println!("With no sea: {error} m");
        assert!(error < 0.02, "{error} m");

        let mut queries = Queries::default();
        let surface = queries.waters(flood.waters(&shallows), flood.time).unwrap();
        let water = surface.water(DVec2::new(-12.0, 0.0)).unwrap();
        assert!(water.body == WaterBody::Shallow && water.velocity.x > 2.0, "{water:?}");
        assert!([20.0, -40.0].iter().all(|&x| surface.water(DVec2::new(x, 0.0)).is_none()));
        let cast = |x: f64| surface.raycast(DVec3::new(x, water.height + 9.0, -9.0), DVec3::new(0.0, -1.0, 1.0), 99.0);
        assert!((cast(-12.0).unwrap().distance - 9.0 * 2.0_f64.sqrt()).abs() < 0.01 && cast(20.0).is_none());
    });
}

#[test]
fn it_meets_a_sea_with_no_seam_and_the_queries_follow() {
    with_host(|host| {
        let swell = GerstnerWave { height: 0.4, wavelength: 60.0, choppiness: 0.0, ..Default::default() };
        let sea = SeaState { level: 7.0, gerstner: vec![swell], ..wind(4.0) };
        let mut flood = Flood::new(host, &sea, Edges::Open, |_| 4.5);
        flood.run(host, 0);
        frame(host, |recorder| flood.water.fill(recorder, [DVec2::splat(-6.0), DVec2::splat(6.0)], 7.5));
        let shallows = flood.run(host, 10);
        let drawn = flood.strip(host, 7.0);
        let points: Vec<_> = drawn[..1000].iter().map(|point| point.unwrap()).collect();
        let at_the_edges = points.windows(2).filter(|pair| (30.0..34.0).contains(&pair[0].x.abs()));
        let steps: Vec<_> = at_the_edges.map(|pair| (pair[0].y - pair[1].y).abs()).collect();
        assert!(steps.len() > 50 && steps.iter().all(|&step| step < 0.03), "{steps:?}");
        let error = flood.error(&shallows, &drawn);
        println!("With a sea: {error} m");
        assert!(error < 0.02 && flood.error(&Shallows::default(), &drawn) > 0.05, "{error} m");
    });
}

#[test]
fn a_still_pond_floats_a_crate_tints_a_diver_s_view_and_leaves_its_bed_dark() {
    with_host(|host| {
        let mut flood = Flood::inland(host, |_| HIGH);
        flood.fill(host, 32.0, HIGH + 2.0);
        let shallows = flood.run(host, 1);
        let mut queries = Queries::default();
        let surface = queries.waters(flood.waters(&shallows), flood.time).unwrap();
        assert!((float(&surface, DVec3::Y * (HIGH + 3.0)).position.y - HIGH - 2.0).abs() < 0.01);

        flood.rig.show = WaterShow::Final;
        let wall: Scenery<'_> = &|_, _| Some((8.0, Vec3::X));
        let [within, beside] = [0.0, 50.0].map(|x| {
            let shot = Shot::perspective([8, 8], DVec3::new(x, HIGH + 1.0, 0.0), Vec3::Z, 5.0);
            mean(flood.draw(host, &shot, wall).iter().map(|colour| colour.x))
        });
        assert!(within < 0.5 && beside == 1.0, "{within} and {beside}");

        flood.fill(host, 32.0, HIGH + 0.03);
        flood.sources.rain = -1e6;
        flood.run(host, 3);
        let shot = Shot::from_above([16, 1], DVec3::new(32.0, HIGH + 20.0, 0.0), 16.0);
        let ground = flood.draw(host, &shot, &floor(HIGH, Vec3::ONE));
        let darkened = 1.0 - flood.rig.settings.wet_ground;
        assert!((ground[2].x - darkened).abs() < 0.02 && ground[13].x == 1.0, "{ground:?}");
    });
}

#[test]
fn a_depth_map_gives_its_sampler_to_shallow_water_and_takes_it_back() {
    with_host(|host| {
        let mut flood = Flood::new(host, &wind(2.0), Edges::Open, |_| -5.0);
        flood.run(host, 1);
        flood.rig.show = WaterShow::Foam;
        let shoal = DepthMap::from_heights(UVec2::splat(4), BOUNDS, 1.0, -1.0, |_| -0.1);
        let shoal = frame(host, |recorder| DepthBake::from_map(recorder, &shoal));
        let shot = Shot::from_above([16, 16], DVec3::Y * 20.0, 16.0);
        let [both, alone] = [Some(&flood.water), None].map(|shallow_water| {
            let drawn = flood.rig.draw_with(host, &shot, EMPTY, |recorder, water, settings, frame| {
                water.record(recorder, settings, &WaterFrame { shallow_water, depth_map: Some(&shoal), ..frame })
            });
            mean(drawn.unwrap().iter().map(|foam| foam.x))
        });
        assert!(both < 0.01 && alone > 0.1, "{both} and {alone}");
    });
}

#[test]
fn a_reservoir_spills_over_a_cliff_as_a_sheet() {
    const HEAD: f64 = 0.6;
    with_host(|host| {
        let mut flood = Flood::inland(host, |point| if point.x < 0.0 { HIGH + 6.0 } else { HIGH });
        flood.fill(host, 0.0, HIGH + 6.0 + HEAD);
        let shallows = flood.run(host, 20);
        flood.rig.show = WaterShow::Final;
        let shot = Shot::perspective([16, 16], DVec3::new(12.0, HIGH + 3.0, 0.0), Vec3::NEG_X, 10.0);
        let cliff: Scenery<'_> = &|start, direction| Some(((0.5 - start.x) / direction.x, Vec3::ZERO));
        let [without, with] = [&Shallows::default(), &shallows].map(|shallows| {
            flood.water.find_waterfalls(shallows);
            mean(flood.draw(host, &shot, cliff).iter().map(|colour| colour.y))
        });
        assert!(with > without + 0.2, "{with} and {without}");

        // Ritter's discharge at a dam, which a free fall is too.
        let expected = 32.0 * 8.0 / 27.0 * (9.81 * HEAD.powi(3)).sqrt();
        let falls = flood.water.waterfalls();
        let discharge: f32 = falls.iter().map(|fall| fall.discharge()).sum();
        assert!((f64::from(discharge) / expected - 1.0).abs() < 0.2, "{discharge} for {expected}: {falls:?}");
        assert!(falls.iter().all(|fall| fall.start.x.abs() < 1.0 && (fall.height() - 6.0).abs() < 0.5), "{falls:?}");
    });
}
