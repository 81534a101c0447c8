//! Zones as the words that `shaders/include/zones.glsl` reads.

use glam::{DVec3, UVec4, Vec3Swizzles, Vec4};

use crate::{
    glsl::glsl_constants,
    sea::{
        Loop, ZoneEdit,
        zones::{Placed, slabs, spiral_clock},
    },
    shader_struct,
};

glsl_constants! { "include/zones.glsl":
    RECORD_WORDS: usize = TW_ZONE_WORDS;
    MEDIUM_WORD: usize = TW_ZONE_MEDIUM;
    DYE_WORD: usize = TW_ZONE_DYE;
    REPLACES: u32 = TW_ZONE_REPLACES;
    TURNS: u32 = TW_ZONE_TURNS;
    SWIRLS: u32 = TW_ZONE_SWIRLS;
    TINTS: u32 = TW_ZONE_TINTS;
    IS_DRY: u32 = TW_ZONE_IS_DRY;
}

shader_struct! {
    /// `TwZones`.
    pub(crate) struct ZonesData {
        pub(crate) words_a_slab: u32,
        pub(crate) has_dry: u32,
        clock: f32,
        _padding: u32,
    }
}

impl ZonesData {
    pub fn new<'a>(zones: impl Iterator<Item = &'a Placed>, looping: Loop, time: f64) -> Self {
        let (count, has_dry) = zones.fold((0, false), |(count, has_dry), zone| (count + 1, has_dry || zone.edit.dry));
        let words_a_slab = slabs::words_a_slab(count) as u32;
        Self { words_a_slab, has_dry: has_dry.into(), clock: spiral_clock(looping, time), _padding: 0 }
    }
}

/// Replaces `words` by those of some zones, measured from `origin`. `light` is the sun's height, as for `Medium::data`,
/// and the pre-exposure.
pub(crate) fn pack<'a>(
    zones: impl Iterator<Item = &'a Placed> + Clone,
    origin: DVec3,
    light: [f32; 2],
    words: &mut Vec<UVec4>,
) {
    // A shape of more words than this is looked for among the last few, so that zones can share a mask.
    const LARGE_SHAPE: usize = 64;
    let count = zones.clone().count();
    slabs::build(words, count, zones.clone().map(|zone| zone.bounds(origin.xz())));
    let first_record = words.len();
    words.resize(first_record + count * RECORD_WORDS, UVec4::ZERO);
    let mut large_shapes = [(std::ptr::null(), 0); 16];
    for (zone, start) in zones.zip((first_record..).step_by(RECORD_WORDS)) {
        let own = zone.shape.words.as_deref().unwrap_or_default();
        let is_large = own.len() > LARGE_SHAPE;
        let known = large_shapes.iter().find(|known| is_large && known.0 == own.as_ptr()).map(|known| known.1);
        let first_word = known.unwrap_or(words.len() as u32);
        if known.is_none() {
            words.extend_from_slice(own);
            if is_large {
                large_shapes.rotate_right(1);
                large_shapes[0] = (own.as_ptr(), first_word);
            }
        }
        write_record(zone, first_word, origin, light, &mut words[start..start + RECORD_WORDS]);
    }
}

fn write_record(zone: &Placed, first_word: u32, origin: DVec3, light: [f32; 2], record: &mut [UVec4]) {
    let Placed { shape, edit, axis, .. } = zone;
    let &ZoneEdit { waves, level, foam, stream, swirl, pull, core, floor, ceiling, .. } = edit;
    let flags = [
        (edit.replace, REPLACES),
        (edit.turns(), TURNS),
        (edit.swirls(), SWIRLS),
        (edit.tints(), TINTS),
        (edit.dry, IS_DRY),
    ];
    let flags = flags.iter().fold(shape.kind, |flags, &(has, flag)| flags | if has { flag } else { 0 });
    record[0] = UVec4::new(flags, first_word, shape.count, zone.feather.to_bits());
    let floats = [
        Vec4::from(((zone.pivot - origin.xz()).as_vec2(), *axis)),
        Vec4::from((shape.half_size, (floor - origin.y) as f32, (ceiling - origin.y) as f32)),
        Vec4::new(waves, level, foam, stream),
        Vec4::from((axis.rotate(edit.current), swirl, pull)),
        Vec4::from((edit.rotation(), core, 0.0)),
    ];
    record[1..MEDIUM_WORD].copy_from_slice(bytemuck::cast_slice(&floats));
    if edit.tints() {
        let [sun_height, pre_exposure] = light;
        record[MEDIUM_WORD..DYE_WORD].copy_from_slice(bytemuck::cast_slice(&[edit.medium.data(sun_height)]));
        record[DYE_WORD..].copy_from_slice(bytemuck::cast_slice(&[edit.medium.dye(pre_exposure)]));
    }
}
