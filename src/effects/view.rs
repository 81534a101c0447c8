//! A host's camera, in whatever convention it uses, turned into rays that shaders can follow.

use ash::vk;
use glam::{DMat3, DMat4, DVec3, DVec4, IVec2, Mat4, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::check_place;
pub use crate::sea::Up;
use crate::{Error, Result, shader_struct};

/// The camera that drew the host's depth. Depth direction and handedness follow from the matrices:
/// standard, reversed, infinite, orthographic, off-centre, jittered and y-flipped all work.
///
/// An orthographic matrix does not say which of its planes is the far one. It is taken to be the one
/// further from the view's origin or, where both are as far, the one down −Z.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The view matrix, for positions in metres from `origin`.
    pub view_from_world: Mat4,
    /// The projection to Vulkan's clip space, jitter included.
    pub clip_from_view: Mat4,
    /// The viewport, which may have a negative height. Nothing outside it is touched.
    pub viewport: vk::Viewport,
    /// Where the matrices' origin lies in the world, for hosts that move it to keep precision.
    pub origin: DVec3,
    /// The world's up axis.
    pub up: Up,
}

shader_struct! {
    /// `TwView` in `shaders/include/view.glsl`. Local space has Y up and the eye at its origin.
    pub struct ViewData {
        /// To homogeneous pixel coordinates and depth.
        pub pixel_from_local: Mat4,
        /// A pixel's ray starts at `[0] * x + [1] * y + [2]`. The w is its homogeneous depth there.
        pub ray_origin: [Vec4; 3],
        /// Its direction likewise, scaled to advance one metre of eye depth.
        pub ray_direction: [Vec4; 3],
        /// The viewport's first pixel.
        pub corner: IVec2,
        /// The viewport's size in pixels.
        pub size: IVec2,
        /// The depth of the near plane.
        pub near_depth: f32,
        /// The depth of the far plane, which is what the host clears to.
        pub far_depth: f32,
        /// A pixel's width at the eye, and its growth a metre.
        pub pixel_width: Vec2,
        /// The homogeneous w at a ray's start, and its growth a metre.
        pub homogeneous_w: Vec2,
        _padding: UVec2,
    }
}

/// A [`View`], checked and worked out.
#[derive(Clone, Copy, Debug)]
pub struct ResolvedView {
    /// For shaders.
    pub data: ViewData,
    /// The eye's place in the world, with Y up.
    pub eye: DVec3,
    /// Whether the rays are parallel.
    pub orthographic: bool,
}

impl View {
    /// A Y-up camera over the whole of an image.
    pub fn new(view_from_world: Mat4, clip_from_view: Mat4, size: UVec2) -> Self {
        let viewport = vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        Self { view_from_world, clip_from_view, viewport, origin: DVec3::ZERO, up: Up::Y }
    }

    /// Works the rays out, or names the matrix or viewport that makes that impossible.
    pub fn resolve(&self) -> Result<ResolvedView> {
        let world_from_view = inverse("view_from_world", self.view_from_world)?;
        let view_from_clip = inverse("clip_from_view", self.clip_from_view)?;
        check_place("origin", self.origin)?;
        let (pixel_from_clip, corner, size) = self.pixel_from_clip()?;

        let orthographic = self.clip_from_view.row(3).xyz() == Vec3::ZERO;
        // A perspective eye is the point that clip space puts at infinity along z.
        let eye_in_view =
            if orthographic { DVec3::ZERO } else { view_from_clip.z_axis.xyz() / view_from_clip.z_axis.w };
        let eye = world_from_view.transform_point3(eye_in_view);
        let level_from_world = self.up.level_from_world();
        let world_from_local = DMat4::from_translation(eye) * DMat4::from_mat3(level_from_world.transpose());
        let clip_from_local = self.clip_from_view.as_dmat4() * self.view_from_world.as_dmat4() * world_from_local;
        let mut pixel_from_local = pixel_from_clip * clip_from_local;
        let rows = [0, 1, 2, 3].map(|row| pixel_from_local.row(row));

        let (ray_origin, ray_direction, reversed);
        if orthographic {
            reversed = self.orthographic_depth_is_reversed(view_from_clip);
            let along = rows[0].xyz().cross(rows[1].xyz()).normalize();
            let deepens = clip_from_local.row(2).xyz().dot(along) > 0.0;
            let forward = if deepens == reversed { -along } else { along };
            let solve = DMat3::from_cols(rows[0].xyz(), rows[1].xyz(), forward).transpose().inverse();
            let (x, y) = (solve.x_axis, solve.y_axis);
            ray_origin = DMat3::from_cols(x * rows[3].w, y * rows[3].w, -x * rows[0].w - y * rows[1].w);
            ray_direction = DMat3::from_cols(DVec3::ZERO, DVec3::ZERO, forward);
        } else {
            reversed = clip_from_local.w_axis.z > 0.0;
            let scale = rows[3].xyz().length();
            pixel_from_local /= scale;
            ray_origin = DMat3::ZERO;
            ray_direction = DMat3::from_cols(rows[0].xyz(), rows[1].xyz(), rows[3].xyz()).transpose().inverse() * scale;
        }
        let with_depth = |matrix: DMat3, w: f64| {
            let depth = |point: DVec3, w| pixel_from_local.row(2).dot(point.extend(w));
            [(matrix.x_axis, 0.0), (matrix.y_axis, 0.0), (matrix.z_axis, w)]
                .map(|(column, w)| column.extend(depth(column, w)).as_vec4())
        };
        let vk::Viewport { min_depth, max_depth, .. } = self.viewport;
        let (near_depth, far_depth) = if reversed { (max_depth, min_depth) } else { (min_depth, max_depth) };
        let data = ViewData {
            pixel_from_local: pixel_from_local.as_mat4(),
            ray_origin: with_depth(ray_origin, 1.0),
            ray_direction: with_depth(ray_direction, 0.0),
            corner,
            size,
            near_depth,
            far_depth,
            pixel_width: Vec2::new(ray_origin.y_axis.length() as f32, ray_direction.y_axis.length() as f32),
            homogeneous_w: if orthographic { Vec2::new(rows[3].w as f32, 0.0) } else { Vec2::Y },
            ..Default::default()
        };
        if !data.pixel_from_local.is_finite()
            || !data.ray_origin.iter().chain(&data.ray_direction).all(|part| part.is_finite())
        {
            return Err(Error::misuse("clip_from_view", "with view_from_world, it gives no rays"));
        }
        check_place("the eye", self.origin + eye)?;
        Ok(ResolvedView { data, eye: level_from_world * (self.origin + eye), orthographic })
    }

    fn orthographic_depth_is_reversed(&self, view_from_clip: DMat4) -> bool {
        let [at_zero, at_one] = [DVec3::ZERO, DVec3::Z].map(|clip| view_from_clip.project_point3(clip).z);
        let lead = at_zero.abs() - at_one.abs();
        if lead.abs() > 1e-5 * at_one.abs() { lead > 0.0 } else { at_zero < at_one }
    }

    fn pixel_from_clip(&self) -> Result<(DMat4, IVec2, IVec2)> {
        let vk::Viewport { x, y, width, height, min_depth, max_depth } = self.viewport;
        let start = Vec3::new(x, y, min_depth).as_dvec3();
        let span = Vec3::new(width, height, max_depth - min_depth).as_dvec3();
        let corner = start.min(start + span).truncate().round().as_ivec2();
        let size = start.max(start + span).truncate().round().as_ivec2().saturating_sub(corner);
        if !(start + span).is_finite() || width <= 0.0 || span.z == 0.0 || size.min_element() < 1 {
            return Err(Error::misuse("viewport", "it is empty or not finite"));
        }
        if ![min_depth, max_depth].iter().all(|depth| (0.0..=1.0).contains(depth)) {
            return Err(Error::misuse("viewport", "its depths must be from 0 to 1"));
        }
        let scale = span * DVec3::new(0.5, 0.5, 1.0);
        let centre = start + scale.with_z(0.0);
        Ok((DMat4::from_translation(centre) * DMat4::from_diagonal(DVec4::from((scale, 1.0))), corner, size))
    }
}

impl ViewData {
    /// The origin and direction of a pixel's ray.
    pub(crate) fn ray(&self, pixel: Vec2) -> (Vec3, Vec3) {
        let at = |[x, y, constant]: [Vec4; 3]| (x * pixel.x + y * pixel.y + constant).xyz();
        (at(self.ray_origin), at(self.ray_direction))
    }

    /// The longer side of a perspective picture, at an eye depth of a metre.
    pub(crate) fn span(&self) -> f32 {
        self.size.max_element() as f32 * self.pixel_width.y
    }

    /// The height over the eye of the near plane's lowest corner.
    pub(crate) fn lowest_ray_start(&self) -> f32 {
        self.near_corners().iter().fold(f32::MAX, |lowest, corner| lowest.min(corner.y))
    }

    /// How far from the eye its furthest corner is.
    pub(crate) fn furthest_ray_start(&self) -> f32 {
        self.near_corners().iter().fold(0.0, |furthest, corner| corner.length().max(furthest))
    }

    fn near_corners(&self) -> [Vec3; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
            let (origin, direction) = self.ray(self.corner.as_vec2() + corner * self.size.as_vec2());
            let (start, rate) =
                (self.pixel_from_local * origin.extend(1.0), self.pixel_from_local * direction.extend(0.0));
            origin + direction * (start.z - self.near_depth * start.w) / (self.near_depth * rate.w - rate.z)
        })
    }

    /// The four sides of the frustum, each positive on the inside.
    pub(crate) fn side_planes(&self) -> [Vec4; 4] {
        let [x, y, w] = [0, 1, 3].map(|row| self.pixel_from_local.row(row));
        let (start, end) = (self.corner.as_vec2(), (self.corner + self.size).as_vec2());
        [x - start.x * w, end.x * w - x, y - start.y * w, end.y * w - y]
    }
}

/// Whether any of a box lies inside each of the planes.
pub(crate) fn box_meets_frustum(planes: &[Vec4; 4], centre: Vec3, half_size: Vec3) -> bool {
    planes.iter().all(|plane| plane.dot(centre.extend(1.0)) + plane.xyz().abs().dot(half_size) >= 0.0)
}

impl ResolvedView {
    /// Refuses an image, called `what`, that the viewport does not fit inside.
    pub fn require_inside(&self, what: &'static str, size: UVec2) -> Result<()> {
        let end = self.data.corner.saturating_add(self.data.size);
        if self.data.corner.min_element() >= 0 && end.as_uvec2().cmple(size).all() {
            return Ok(());
        }
        Err(Error::misuse(
            what,
            format!("its size is {size}, but the viewport runs from {} to {end}", self.data.corner),
        ))
    }
}

pub(super) fn inverse(what: &'static str, matrix: Mat4) -> Result<DMat4> {
    if !matrix.is_finite() {
        return Err(Error::misuse(what, "the matrix holds NaN or infinity"));
    }
    let inverse = matrix.as_dmat4().try_inverse().filter(|inverse| inverse.as_mat4().is_finite());
    inverse.ok_or_else(|| Error::misuse(what, "the matrix is singular"))
}
