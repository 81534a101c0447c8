//! Finds where running water leaves its bed, and follows it down.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::flow::Flow;
use crate::glsl::glsl_constant;

const GRAVITY: f32 = crate::sea::dispersion::GRAVITY as f32;
/// A lip's discharge is kept at this many places along it.
pub(crate) const STRANDS: usize = glsl_constant!("include/waterfall.glsl", TW_FALL_STRANDS) as usize;
/// Water may leave its bed where its surface first gets this steep.
pub(crate) const BRINK_SLOPE: f64 = 0.5;
/// In metres. It is a fall if it clears the surface under it by the first, and drops by the second.
const LEAST_CLEARANCE: f32 = 0.25;
const LEAST_DROP: f32 = 0.8;
/// In m/s and m²/s. Less is a trickle, which clings to the rock.
const LEAST_SPEED: f32 = 0.3;
const LEAST_DISCHARGE: f32 = 0.005;
/// In metres. A lip may stray this far from a straight and level line, and rocks this wide may stand in it.
const STRAYING: f64 = 0.6;
const WIDEST_ROCK: f64 = 1.5;
/// A lip is followed no further than this each way, as it has so few strands.
const WIDEST: f64 = 24.0;

/// A sheet of water that leaves a straight, level lip, and flies as a stone does. Positions have Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waterfall {
    /// One end of the lip, on the water's surface.
    pub start: DVec3,
    /// A unit vector downstream, along x and z. The lip runs along its `perp()`.
    pub heading: Vec2,
    /// The lip's length, in metres.
    pub width: f32,
    /// How fast the water leaves it on the level, in m/s.
    pub speed: f32,
    /// And downwards.
    pub sink: f32,
    /// The seconds until it lands.
    pub duration: f32,
    /// In m²/s, for each equal part of the lip.
    pub(crate) strands: [f32; STRANDS],
}

impl Waterfall {
    /// The most that a view draws. They are the nearest that it can see.
    pub const MOST: usize = 16;

    /// Where the water is that left the lip `age` seconds ago, from 0 to 1 along it.
    pub fn position(&self, along: f32, age: f32) -> DVec3 {
        let level = self.heading.perp() * (along * self.width) + self.heading * (self.speed * age);
        self.start + level.extend(-fallen(self.sink, age)).xzy().as_dvec3()
    }

    /// From the lip to where it lands, in metres.
    pub fn height(&self) -> f32 {
        fallen(self.sink, self.duration)
    }

    /// How much water goes over it, in m³/s.
    pub fn discharge(&self) -> f32 {
        self.strands.iter().sum::<f32>() * self.width / STRANDS as f32
    }

    /// How far from where it lands the pool boils, in metres. It grows with the power that each metre of lip brings.
    pub(crate) fn boil_radius(&self) -> f32 {
        const OF_POWER: f32 = 1.3;
        OF_POWER * (self.height() * self.discharge() / self.width).cbrt()
    }

    /// A point as metres downstream of the lip, and along it.
    pub(crate) fn locate(&self, point: DVec2) -> Vec2 {
        let offset = (point - self.start.xz()).as_vec2();
        Vec2::new(self.heading.dot(offset), self.heading.perp_dot(offset))
    }

    /// Or within `beyond` metres of its ends.
    fn has_on_its_lip(&self, point: DVec2, height: f64, spacing: f64, beyond: f32) -> bool {
        let (place, near) = (self.locate(point), 2.0 * STRAYING.max(spacing) as f32);
        (height - self.start.y).abs() < LEAST_DROP.into()
            && place.x.abs() < near
            && (-beyond..self.width + beyond).contains(&place.y)
    }
}

fn fallen(sink: f32, age: f32) -> f32 {
    age * (sink + 0.5 * GRAVITY * age)
}

/// The discharge of water that passes an edge at a speed, which is that of its own waves there.
pub(super) fn critical_discharge(speed: f32) -> f32 {
    speed.powi(3) / GRAVITY
}

/// Water at the last point before its surface turns steep.
#[derive(Clone, Copy)]
struct Brink {
    point: DVec2,
    height: f64,
    speed: f32,
    sink: f32,
    discharge: f32,
}

/// A surface that is known at samples `spacing` apart. `water` gives it at a point, with its discharge in m²/s.
pub(crate) struct Survey<F> {
    pub spacing: f64,
    pub water: F,
}

impl<F: Fn(DVec2) -> Option<(Flow, f32)>> Survey<F> {
    /// Adds the falls that have one of `places` on their lip, until there are `most`.
    pub fn find(&self, places: impl Iterator<Item = DVec2>, most: usize, falls: &mut Vec<Waterfall>) {
        for place in places {
            let Some((flow, _)) = (self.water)(place).filter(|_| falls.len() < most) else { continue };
            if falls.iter().any(|fall| fall.has_on_its_lip(place, flow.height, self.spacing, STRAYING as f32)) {
                continue;
            }
            let heading = flow.velocity.normalize_or_zero().as_dvec2();
            let seed = self.brink(place, heading).filter(|brink| self.flight(brink, heading).is_some());
            let found = seed.and_then(|seed| self.sheet(self.lip(&seed, heading, falls), seed.height));
            falls.extend(found);
        }
    }

    fn height(&self, point: DVec2) -> Option<f64> {
        (self.water)(point).map(|(flow, _)| flow.height)
    }

    fn brink(&self, point: DVec2, heading: DVec2) -> Option<Brink> {
        let (Flow { height, velocity, .. }, discharge) = (self.water)(point)?;
        let (speed, step) = (velocity.dot(heading.as_vec2()), heading * self.spacing);
        if speed < LEAST_SPEED || discharge < LEAST_DISCHARGE {
            return None;
        }
        let [before, after] = [self.height(point - step)? - height, height - self.height(point + step)?];
        let sink = speed * (before.max(0.0) / self.spacing) as f32;
        let brink = Brink { point, height, speed, sink, discharge };
        (before < BRINK_SLOPE * self.spacing && after >= BRINK_SLOPE * self.spacing).then_some(brink)
    }

    /// The nearest that lies a little upstream or downstream of a point, at about a height.
    fn brink_near(&self, point: DVec2, heading: DVec2, height: f64) -> Option<Brink> {
        // Half steps, as a brink is only one step long.
        let reach = (2.0 * STRAYING / self.spacing).ceil().clamp(2.0, 32.0) as i32;
        let offsets = (0..=2 * reach).map(|index| f64::from(if index % 2 == 0 { index / 2 } else { -(index + 1) / 2 }));
        let brinks = offsets.filter_map(|offset| self.brink(point + 0.5 * offset * self.spacing * heading, heading));
        brinks.into_iter().find(|brink| (brink.height - height).abs() < STRAYING)
    }

    /// The seconds until water from a brink lands, unless it stays on its bed or has nothing to land in.
    fn flight(&self, brink: &Brink, heading: DVec2) -> Option<f32> {
        /// In seconds. That is a drop of 490 m.
        const LONGEST: f32 = 10.0;
        const TICK: f32 = 0.02;
        let mut clearance: f32 = 0.0;
        for age in (1..=(LONGEST / TICK) as u32).map(|tick| tick as f32 * TICK) {
            let flown = f64::from(brink.speed * age);
            let Some(under) = self.height(brink.point + flown * heading) else { continue };
            let gap = (brink.height - under) as f32 - fallen(brink.sink, age);
            clearance = clearance.max(gap);
            // Between its first two samples, a surface is rounder than it seems.
            if gap < 0.0 && flown > 2.0 * self.spacing {
                let drop = (brink.height - under) as f32;
                let duration = ((brink.sink.powi(2) + 2.0 * GRAVITY * drop).sqrt() - brink.sink) / GRAVITY;
                return (clearance >= LEAST_CLEARANCE && drop >= LEAST_DROP).then_some(duration);
            }
        }
        None
    }

    /// The ends of the longest straight line of brinks through one, as far as any of the `others`.
    fn lip(&self, seed: &Brink, heading: DVec2, others: &[Waterfall]) -> [DVec2; 2] {
        let (straying, mut slants) = (STRAYING.max(self.spacing), [-1.0, 1.0_f64]);
        let ends = [-1.0, 1.0].map(|side| {
            let (mut end, mut ahead) = (0.0, 0.0);
            for across in (1..=(WIDEST / self.spacing) as u32).map(|step| side * f64::from(step) * self.spacing) {
                let point = seed.point + across * heading.perp() + ahead * heading;
                if others.iter().any(|other| other.has_on_its_lip(point, seed.height, self.spacing, 0.0)) {
                    break;
                }
                let Some(brink) = self.brink_near(point, heading, seed.height) else {
                    match (across - end).abs() > WIDEST_ROCK {
                        true => break,
                        false => continue,
                    }
                };
                ahead = heading.dot(brink.point - seed.point);
                // Each brink narrows the slants of the lines that pass near them all.
                let (slant, slack) = (ahead / across, straying / across.abs());
                let narrowed = [slants[0].max(slant - slack), slants[1].min(slant + slack)];
                if narrowed[0] > narrowed[1] {
                    break;
                }
                (slants, end) = (narrowed, across);
            }
            end + 0.5 * side * self.spacing
        });
        ends.map(|across| seed.point + across * (heading.perp() + slants[0].midpoint(slants[1]) * heading))
    }

    /// The mean of the water that goes over a lip.
    fn sheet(&self, [from, to]: [DVec2; 2], height: f64) -> Option<Waterfall> {
        let heading = -(to - from).normalize().perp();
        let brinks: [_; STRANDS] = std::array::from_fn(|strand| {
            self.brink_near(from.lerp(to, (strand as f64 + 0.5) / STRANDS as f64), heading, height)
        });
        let mean = |value: &dyn Fn(&Brink) -> f64| {
            let weighed = |value: &dyn Fn(&Brink) -> f64| -> f64 {
                brinks.iter().flatten().map(|brink| f64::from(brink.discharge) * value(brink)).sum()
            };
            weighed(value) / weighed(&|_| 1.0)
        };
        let strongest = brinks.iter().flatten().max_by(|one, other| one.discharge.total_cmp(&other.discharge))?;
        let start = from + mean(&|brink| heading.dot(brink.point - from)) * heading;
        let (speed, sink) = (mean(&|brink| brink.speed.into()) as f32, mean(&|brink| brink.sink.into()) as f32);
        let point = strongest.point + heading.dot(start - strongest.point) * heading;
        let usual = Brink { point, height: mean(&|brink| brink.height), speed, sink, ..*strongest };
        Some(Waterfall {
            start: start.extend(usual.height).xzy(),
            heading: heading.as_vec2(),
            width: from.distance(to) as f32,
            speed,
            sink,
            duration: self.flight(&usual, heading)?,
            strands: brinks.map(|brink| brink.map_or(0.0, |brink| brink.discharge)),
        })
    }
}
