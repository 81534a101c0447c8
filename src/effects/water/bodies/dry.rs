use glam::{DMat4, DVec3, Mat4, Vec3, Vec4};

use crate::{Error, Result, effects::view::View, glsl::glsl_constant, sea::Planet};

/// A convex shape that reaches from −1 to 1 along each axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a volume is copied anew in each frame, with no allocation")]
pub enum DryShape {
    /// The whole cube.
    Box,
    /// A boat with its deck at +Y and a pointed bow at +X. Its transom has 0.6 of its beam, and
    /// so has its flat bottom.
    Hull,
    /// What planes of your own leave of the cube.
    Convex(DryPlanes),
}

/// The faces of a [`DryShape::Convex`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DryPlanes {
    planes: [Vec4; Self::MOST],
    count: usize,
}

impl DryPlanes {
    /// The most that a shape may have.
    pub const MOST: usize = 64;

    /// Each plane (a, b, c, d) cuts away the points where ax + by + cz + d is positive.
    pub fn new(planes: impl IntoIterator<Item = Vec4>) -> Result<Self> {
        let mut all = Self { planes: [Vec4::ZERO; Self::MOST], count: 0 };
        for plane in planes {
            let unit = plane / plane.truncate().length();
            if all.count == Self::MOST || !unit.is_finite() {
                let problem = format!("there may be {}, each finite and with a normal", Self::MOST);
                return Err(Error::misuse("dry planes", problem));
            }
            all.planes[all.count] = unit;
            all.count += 1;
        }
        Ok(all)
    }
}

/// Each is positive outside.
const BOX: &[[f32; 4]] = &[
    [1.0, 0.0, 0.0, -1.0],
    [-1.0, 0.0, 0.0, -1.0],
    [0.0, 1.0, 0.0, -1.0],
    [0.0, -1.0, 0.0, -1.0],
    [0.0, 0.0, 1.0, -1.0],
];
/// The hull's half-beam is 0.6 at the transom, then 0.9, 1, 1, 0.85, 0.5, and 0 at the stem. The last
/// two planes are the bilge and the forefoot.
const HULL: &[[f32; 4]] = &[
    [-0.75, 0.0, 1.0, -1.35],
    [-0.25, 0.0, 1.0, -1.05],
    [0.5, 0.0, 1.0, -1.05],
    [1.0, 0.0, 1.0, -1.25],
    [2.0, 0.0, 1.0, -2.0],
    [0.0, -0.4, 1.0, -1.0],
    [1.0, -0.4, 0.6, -1.1],
];

impl DryShape {
    pub(super) const MOST_PLANES: usize = 2 * BOX.len() + DryPlanes::MOST;

    fn planes(&self) -> impl Iterator<Item = Vec4> {
        let (hull, own): (&[_], &[_]) = match self {
            Self::Box => (&[], &[]),
            Self::Hull => (HULL, &[]),
            Self::Convex(DryPlanes { planes, count }) => (&[], &planes[..*count]),
        };
        // Those that face sideways stand for both sides.
        let mirrored =
            |plane: Vec4| [plane, plane.with_z(-plane.z)].into_iter().take(if plane.z == 0.0 { 1 } else { 2 });
        BOX.iter().chain(hull).map(|&plane| Vec4::from(plane)).flat_map(mirrored).chain(own.iter().copied())
    }
}

/// A space that no water is drawn in. Its faces belong inside the thickness of a hull's walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DryVolume {
    /// Its shape.
    pub shape: DryShape,
    /// Scales, turns and moves the shape into the host's world: with the host's axes, and measured
    /// from [`View::origin`].
    pub world_from_shape: Mat4,
}

impl DryVolume {
    /// The most that a view takes.
    pub const MOST: usize = glsl_constant!("include/bindings/frame.glsl", TW_MOST_DRY_VOLUMES) as usize;

    /// Whether a point of the host's world lies inside.
    pub fn contains(&self, point: Vec3) -> bool {
        let point = self.world_from_shape.as_dmat4().inverse() * point.extend(1.0).as_dvec4();
        self.shape.planes().all(|plane| plane.as_dvec4().dot(point) <= 0.0)
    }

    pub(super) fn check(&self) -> Result<()> {
        let matrix = self.world_from_shape;
        if !matrix.is_finite() || matrix.row(3) != Vec4::W || matrix.as_dmat4().determinant().abs() < 1e-12 {
            return Err(Error::misuse("world_from_shape", "the matrix must be finite, affine and not singular"));
        }
        Ok(())
    }

    /// Its bounding sphere and its planes, in a view's local space.
    pub(super) fn seen_from(&self, view: &View, eye: DVec3, planet: Planet) -> (Vec4, impl Iterator<Item = Vec4>) {
        let level = view.up.level_from_world();
        let mut local_from_shape =
            DMat4::from_mat3_translation(level, level * view.origin - eye) * self.world_from_shape.as_dmat4();
        local_from_shape.w_axis = planet.bend(local_from_shape.w_axis.truncate()).extend(1.0);
        let corners = [DVec3::ONE, DVec3::ONE.with_x(-1.0), DVec3::ONE.with_y(-1.0), DVec3::ONE.with_z(-1.0)];
        let radius =
            corners.map(|corner| local_from_shape.transform_vector3(corner).length()).into_iter().fold(0.0, f64::max);
        let for_planes = local_from_shape.inverse().transpose();
        let planes = self.shape.planes().map(move |plane| (for_planes * plane.as_dvec4()).as_vec4());
        (local_from_shape.w_axis.with_w(radius).as_vec4(), planes)
    }
}
