//! An index of boxes: for each slab along x and along z, a bit for each box that it crosses. `tw_zones_at` reads it too.

use std::{iter, ops::RangeInclusive};

use glam::{UVec4, Vec2};

use crate::glsl::glsl_constants;

glsl_constants! { "include/zones.glsl":
    SLABS: usize = TW_ZONE_SLABS;
    SLAB_BITS: u32 = TW_ZONE_SLAB_BITS;
    SLAB_START: f32 = TW_ZONE_SLAB_START;
    BOXES_A_WORD: usize = TW_ZONES_A_WORD;
}

pub(crate) fn words_a_slab(boxes: usize) -> usize {
    boxes.div_ceil(BOXES_A_WORD)
}

#[inline]
fn slab(place: f32) -> usize {
    let above_start = (place.abs() + SLAB_START).abs().to_bits() - SLAB_START.to_bits();
    let out = ((above_start >> (f32::MANTISSA_DIGITS - 1 - SLAB_BITS)) as usize).min(SLABS / 2 - 1);
    if place < 0.0 { SLABS / 2 - 1 - out } else { SLABS / 2 + out }
}

/// The slabs that a box crosses: those along x, and then those along z, which are numbered after them.
fn crossed([min, max]: [Vec2; 2]) -> [RangeInclusive<usize>; 2] {
    [0, 1].map(|axis| axis * SLABS + slab(min[axis])..=axis * SLABS + slab(max[axis]))
}

/// Replaces `words` by the index of `count` boxes, each as its least and greatest corner.
pub(crate) fn build(words: &mut Vec<UVec4>, count: usize, boxes: impl Iterator<Item = [Vec2; 2]>) {
    let stride = words_a_slab(count);
    words.clear();
    words.resize(2 * SLABS * stride, UVec4::ZERO);
    for (number, corners) in boxes.enumerate() {
        for slab in crossed(corners).into_iter().flatten() {
            words[slab * stride + number / BOXES_A_WORD][number / 32 % 4] |= 1 << (number % 32);
        }
    }
}

/// The numbers of the boxes that may meet another, in order.
pub(super) fn meeting(words: &[UVec4], corners: [Vec2; 2]) -> impl Iterator<Item = usize> {
    let (stride, slabs) = (words.len() / (2 * SLABS), crossed(corners));
    numbers(stride, move |word| {
        let any =
            |slabs: RangeInclusive<usize>| slabs.fold(UVec4::ZERO, |bits, slab| bits | words[slab * stride + word]);
        any(slabs[0].clone()) & any(slabs[1].clone())
    })
}

/// The same for a point, and faster.
#[inline]
pub(super) fn holding(words: &[UVec4], point: Vec2) -> impl Iterator<Item = usize> {
    let stride = words.len() / (2 * SLABS);
    let (along_x, along_z) = (stride * slab(point.x), stride * (SLABS + slab(point.y)));
    numbers(stride, move |word| words[along_x + word] & words[along_z + word])
}

/// Of the bits that are set in `count` words.
#[inline]
fn numbers(count: usize, word: impl Fn(usize) -> UVec4) -> impl Iterator<Item = usize> {
    let (mut bits, mut taken) = (0_u128, 0);
    iter::from_fn(move || {
        while bits == 0 {
            let parts = (taken < count).then(|| word(taken))?.to_array();
            bits = parts.iter().rev().fold(0, |bits, &part| bits << u32::BITS | u128::from(part));
            taken += 1;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some((taken - 1) * BOXES_A_WORD + lowest)
    })
}
