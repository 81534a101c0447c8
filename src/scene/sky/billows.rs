use glam::{IVec3, UVec3, Vec3, Vec3A, Vec4, Vec4Swizzles};

const SIDE: i32 = 64;
/// Balls across the tile in each octave, and the octave's weight.
const OCTAVES: [(i32, f32); 3] = [(4, 1.0), (9, 0.5), (19, 0.22)];

/// Noise like heaped balls (Worley 1996), which repeats every unit. Its mean is 0 and its deviation 1.
pub(super) struct Billows {
    /// Each voxel with its neighbours in x and z, so that a filtered read takes two loads.
    quads: Vec<Vec4>,
}

#[inline(always)]
fn index(voxel: IVec3) -> usize {
    let wrap = |coordinate: i32| coordinate & (SIDE - 1);
    (wrap(voxel.x) + SIDE * (wrap(voxel.z) + SIDE * wrap(voxel.y))) as usize
}

/// In the order of [`index`].
fn voxels(side: i32) -> impl Iterator<Item = IVec3> {
    (0..side).flat_map(move |y| (0..side).flat_map(move |z| (0..side).map(move |x| IVec3::new(x, y, z))))
}

/// A point of the unit cube for each number, by the PCG3D hash (Jarzynski and Olano 2020).
pub(super) fn scatter(key: UVec3) -> Vec3 {
    let stir = |mut v: UVec3| {
        v.x = v.x.wrapping_add(v.y.wrapping_mul(v.z));
        v.y = v.y.wrapping_add(v.z.wrapping_mul(v.x));
        v.z = v.z.wrapping_add(v.x.wrapping_mul(v.y));
        v
    };
    let stirred = stir(key.map(|part| part.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    (stir(stirred ^ (stirred >> 16u32)) >> 8u32).as_vec3() / (1 << 24) as f32
}

impl Billows {
    pub(super) fn new() -> Self {
        let mut values = vec![0.0; SIDE.pow(3) as usize];
        for (balls, weight) in OCTAVES {
            let radius = SIDE as f32 / balls as f32;
            let mut nearest = vec![1f32; values.len()];
            for cell in voxels(balls) {
                let centre = (cell.as_vec3() + scatter((cell + 100 * balls).as_uvec3())) * radius;
                let corner = (centre - radius).ceil().as_ivec3();
                for voxel in voxels((2.0 * radius).ceil() as i32).map(|offset| corner + offset) {
                    let slot = &mut nearest[index(voxel)];
                    *slot = slot.min(voxel.as_vec3().distance_squared(centre) / (radius * radius));
                }
            }
            values.iter_mut().zip(nearest).for_each(|(value, nearest)| *value -= weight * nearest);
        }
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt();
        let corners = [IVec3::ZERO, IVec3::X, IVec3::Z, IVec3::X + IVec3::Z];
        let quad = |voxel| (Vec4::from(corners.map(|corner| values[index(voxel + corner)])) - mean) / deviation;
        Self { quads: voxels(SIDE).map(quad).collect() }
    }

    #[inline(always)]
    pub(super) fn at(&self, point: Vec3A) -> f32 {
        let (voxel, part) = split(point * SIDE as f32);
        bilinear(self.quads[index(voxel)].lerp(self.quads[index(voxel + IVec3::Y)], part.y), part)
    }
}

/// The cell, of which only the low 22 bits count, and the place in it.
#[inline(always)]
pub(super) fn split(point: Vec3A) -> (IVec3, Vec3A) {
    // Floats this large are whole numbers, so adding it rounds: far faster than `floor` on baseline x86-64.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = (point - 0.5) + ROUNDER;
    (IVec3::from(bytemuck::cast::<_, [i32; 3]>(rounded.to_array())), point - (rounded - ROUNDER))
}

/// Between four values along x and z.
#[inline(always)]
pub(super) fn bilinear(quad: Vec4, part: Vec3A) -> f32 {
    let along = quad.lerp(quad.zwzw(), part.z);
    along.x + (along.y - along.x) * part.x
}
