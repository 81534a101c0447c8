use glam::DVec2;

use crate::{Error, Result, parameters};

parameters! {
    /// A corner of an outline, or a point of a vessel's course.
    pub struct Corner {
        /// Its x.
        x: f64 = 0.0, "m", -1e7..=1e7;
        /// Its z.
        z: f64 = 0.0, "m", -1e7..=1e7;
    }
}

/// A simple polygon of (x, z) points, convex or not, and wound either way.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    corners: Vec<DVec2>,
    bounds: [DVec2; 2],
    triangles: Vec<[usize; 3]>,
}

impl Outline {
    /// The most corners that one may have.
    pub const MOST_CORNERS: usize = 128;

    /// The last corner is joined to the first. Refuses a polygon that crosses itself or has no area.
    pub fn new(corners: impl IntoIterator<Item = DVec2>) -> Result<Self> {
        let corners: Vec<_> = corners.into_iter().take(Self::MOST_CORNERS + 1).collect();
        let bounds =
            corners.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &corner| [min.min(corner), max.max(corner)]);
        let outline = Self { corners, bounds, triangles: Vec::new() };
        let parts = |[from, to]: [DVec2; 2], ends: [DVec2; 2]| {
            ends.map(|end| (to - from).perp_dot(end - from)).iter().product::<f64>() < 0.0
        };
        let sides = || outline.edges().enumerate();
        let crossed = |(first, one)| {
            sides().find(|&(_, other)| parts(one, other) && parts(other, one)).map(|(second, _)| (first, second))
        };
        let problem = if !(3..=Self::MOST_CORNERS).contains(&outline.corners.len()) {
            format!("it must have 3 to {} corners", Self::MOST_CORNERS)
        } else if !outline.corners.iter().all(|corner| corner.abs().cmple(DVec2::splat(1e9)).all()) {
            "a corner is NaN, or further than 1e9 m away".into()
        } else if let Some((first, second)) = sides().find_map(crossed) {
            format!("it crosses itself, where the sides from corners {first} and {second} meet")
        } else if outline.edges().map(|[from, to]| (from - bounds[0]).perp_dot(to - from)).sum::<f64>() == 0.0 {
            "it has no area".into()
        } else {
            return Ok(Self { triangles: clip_ears(&outline.corners), ..outline });
        };
        Err(Error::misuse("outline", problem))
    }

    /// The same from a settings file's corners.
    pub fn through(corners: &[Corner]) -> Result<Self> {
        Self::new(corners.iter().map(|corner| DVec2::new(corner.x, corner.z)))
    }

    /// The least and the greatest x and z.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.bounds
    }

    /// The two ends of each side.
    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// Triangles that cover it once, anticlockwise from above.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec2; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|corner| self.corners[corner]))
    }

    /// Whether a point lies inside.
    pub fn contains(&self, point: DVec2) -> bool {
        let passes_right = |&[from, to]: &[DVec2; 2]| {
            (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
        };
        self.edges().filter(passes_right).count() % 2 == 1
    }

    /// Metres to the nearest side; negative inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        let squared = |[from, to]: [DVec2; 2]| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(f64::MIN_POSITIVE);
            point.distance_squared(from.lerp(to, along.clamp(0.0, 1.0)))
        };
        self.edges().map(squared).fold(f64::MAX, f64::min).sqrt() * if self.contains(point) { -1.0 } else { 1.0 }
    }
}

/// Ear clipping (Meisters 1975). The earcut crate would be the library's 21st.
fn clip_ears(corners: &[DVec2]) -> Vec<[usize; 3]> {
    // Positive if anticlockwise from above, where x and z are a left-handed pair.
    let area = |[a, b, c]: [usize; 3]| (corners[c] - corners[a]).perp_dot(corners[b] - corners[a]);
    let mut left: Vec<_> = (0..corners.len()).collect();
    if (2..corners.len()).map(|corner| area([0, corner - 1, corner])).sum::<f64>() < 0.0 {
        left.reverse();
    }
    let mut triangles = Vec::new();
    while left.len() >= 3 {
        let at = |place: usize| [left.len() - 1, 0, 1].map(|step| left[(place + step) % left.len()]);
        let holds = |[a, b, c]: [usize; 3], other: usize| {
            [[a, b], [b, c], [c, a]]
                .iter()
                .all(|&[from, to]| corners[other] != corners[from] && area([from, to, other]) >= 0.0)
        };
        let is_ear = |&place: &usize| area(at(place)) > 0.0 && !left.iter().any(|&other| holds(at(place), other));
        // A corner with no area, such as a repeated one, can always go, and hides ears until it has.
        let flattest = (0..left.len()).min_by(|&one, &other| area(at(one)).abs().total_cmp(&area(at(other)).abs()));
        let flat = flattest.filter(|&place| area(at(place)) == 0.0);
        let place = flat.or_else(|| (0..left.len()).find(is_ear)).or(flattest).unwrap_or_default();
        triangles.extend(Some(at(place)).filter(|&triangle| area(triangle) > 0.0));
        left.remove(place);
    }
    triangles
}
