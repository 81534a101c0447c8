// Zones: local edits to the water. src/effects/zones.rs lays out their words, and src/sea/zones is their twin.
//
// The words start with a bit for each zone in each slab along x, and then along z. A point is in only those zones
// that both of its slabs list. The zones' records follow, in their order, and then the words of their shapes.
#ifndef TW_ZONES_GLSL
#define TW_ZONES_GLSL
#include "optics.glsl"
#include "waves.glsl"
#include "zone_shapes.glsl"

// What zones can do beyond scaling waves, moving the level and adding foam. Each costs registers.
#ifndef TW_ZONE_CURRENTS
#define TW_ZONE_CURRENTS TW_ZONED
#define TW_ZONE_TURNING TW_ZONED
#define TW_ZONE_MEDIA TW_ZONED
#define TW_DRY_ZONES TW_ZONED
#endif

// Slabs widen away from the origin, as floats do: 2 to this power of them to each doubling of the distance plus the next.
const uint TW_ZONE_SLABS = 256u, TW_ZONE_SLAB_BITS = 3u;
const float TW_ZONE_SLAB_START = 4.0;
const uint TW_ZONES_A_WORD = 128u;
// A record's words, and the bits that its first has beside the shape's kind.
const uint TW_ZONE_FORM = 0u, TW_ZONE_PLACE = 1u, TW_ZONE_SIZE = 2u, TW_ZONE_SURFACE = 3u, TW_ZONE_FLOW = 4u, TW_ZONE_TURN = 5u;
const uint TW_ZONE_MEDIUM = 6u, TW_ZONE_DYE = 8u, TW_ZONE_WORDS = 10u;
const uint TW_ZONE_REPLACES = 4u, TW_ZONE_TURNS = 8u, TW_ZONE_SWIRLS = 16u, TW_ZONE_TINTS = 32u, TW_ZONE_IS_DRY = 64u;
// A vortex's foam lies in this many spiral arms, which wind this many radians each time the radius grows by e.
const float TW_SPIRAL_ARMS = 2.0, TW_SPIRAL_WINDING = 9.0;
// They fray into threads, which they also bend by some radians.
const float TW_SPIRAL_THREADS = 5.0, TW_THREAD_WINDING = 41.0, TW_THREAD_MEANDER = 2.3;
// However many zones overlap, they scale the waves by no more than the first, and move the level by no more metres than the second.
const float TW_MOST_ZONE_WAVES = 4.0, TW_MOST_ZONE_LEVEL = 200.0;
// Two patterns of waves that are this many metres out of step are unrelated.
const float TW_WAVE_COHERENCE = 10.0;

struct TwZones {
    // Words to a slab; 0 for no zones.
    uint words_a_slab;
    uint has_dry;
    // The phase of the spiral arms.
    float clock;
};

// The waves at a point are a blend of two patterns. Each is turned by the zone whose record starts there, or 0 by none.
struct TwTurns {
    uvec2 zones;
    vec2 weights;
};

const TwTurns TW_UNTURNED = TwTurns(uvec2(0u), vec2(1.0, 0.0));

// What all the zones do at a point.
struct TwZoned {
    float waves;
    float level;
    vec2 slope;
    vec2 current;
    float foam;
    bool dry;
    TwTurns turns;
};

struct TwZoneCursor {
    uvec2 slabs;
    uvec4 bits;
    uint word;
    uint first_zone;
};

bool tw_has_zones(TwZones zones) {
    return TW_ZONED && zones.words_a_slab != 0u;
}

TwZoneCursor tw_zones_at(TwZones zones, vec2 point) {
    const uint HALF = TW_ZONE_SLABS / 2u, DROPPED_BITS = 23u - TW_ZONE_SLAB_BITS;
    uvec2 out_from_middle = min((floatBitsToUint(abs(point) + TW_ZONE_SLAB_START) - floatBitsToUint(TW_ZONE_SLAB_START)) >> DROPPED_BITS, HALF - 1u);
    uvec2 slabs = mix(HALF + out_from_middle, HALF - 1u - out_from_middle, lessThan(point, vec2(0.0)));
    return TwZoneCursor((slabs + uvec2(0u, TW_ZONE_SLABS)) * zones.words_a_slab, uvec4(0u), 0u, 0u);
}

// Where the next zone's record starts, or 0 after the last.
uint tw_next_zone(TwZones zones, inout TwZoneCursor cursor) {
    while (cursor.bits.x == 0u) {
        cursor.bits = uvec4(cursor.bits.yzw, 0u);
        cursor.first_zone += 32u;
        if (cursor.bits != uvec4(0u)) continue;
        if (cursor.word >= zones.words_a_slab) return 0u;
        cursor.bits = TW_ZONE_WORD(cursor.slabs.x + cursor.word) & TW_ZONE_WORD(cursor.slabs.y + cursor.word);
        cursor.first_zone = TW_ZONES_A_WORD * cursor.word++;
    }
    uint number = cursor.first_zone + uint(findLSB(cursor.bits.x));
    cursor.bits.x &= cursor.bits.x - 1u;
    return 2u * TW_ZONE_SLABS * zones.words_a_slab + number * TW_ZONE_WORDS;
}

// By a unit complex number, and back.
vec2 tw_rotated(vec2 vector, vec2 by) {
    return by.x * vector + by.y * vec2(-vector.y, vector.x);
}

vec2 tw_unrotated(vec2 vector, vec2 by) {
    return tw_rotated(vector, vec2(by.x, -by.y));
}

// With the world's axes. A dry zone's floor and ceiling are part of its edge.
TwCover tw_zone_cover(uint zone, vec3 point) {
    uvec4 form = TW_ZONE_WORD(zone + TW_ZONE_FORM);
    vec4 place = tw_zone_floats(zone + TW_ZONE_PLACE), size = tw_zone_floats(zone + TW_ZONE_SIZE);
    if (!TW_ZONE_SHAPES) place.zw = vec2(1.0, 0.0);
    TwCover cover = tw_cover(TwZoneShape(form.x & TW_MASK, form.y, form.z, size.xy, uintBitsToFloat(form.w)), tw_unrotated(point.xz - place.xy, place.zw));
    float inside = min(cover.inside, min(point.y - size.z, size.w - point.y));
    return TwCover(inside, cover.weight, tw_rotated(cover.gradient, place.zw), tw_rotated(cover.downstream, place.zw));
}

// From a direction of the unturned waves to the zone's.
vec2 tw_turn(uint zone) {
    return TW_ZONE_TURNING && zone != 0u ? tw_zone_floats(zone + TW_ZONE_TURN).xy : vec2(1.0, 0.0);
}

// Where a point lies in a pattern.
vec2 tw_turned_point(uint zone, vec2 point) {
    if (!TW_ZONE_TURNING || zone == 0u) return point;
    vec2 pivot = tw_zone_floats(zone + TW_ZONE_PLACE).xy;
    return pivot + tw_unrotated(point - pivot, tw_turn(zone));
}

vec3 tw_turned_displacement(uint zone, vec3 moved) {
    return TW_ZONE_TURNING && zone != 0u ? vec3(tw_rotated(moved.xz, tw_turn(zone)), moved.y).xzy : moved;
}

int tw_turn_count(TwTurns turns) {
    return TW_ZONE_TURNING && turns.weights.y > 0.0 ? 2 : 1;
}

// The three strongest patterns so far, in order.
void tw_blend_turn(uint zone, float weight, inout uvec3 zones, inout vec3 weights) {
    weights *= 1.0 - weight;
    bvec3 displaced = greaterThan(vec3(weight), weights);
    zones = mix(zones, mix(uvec3(zone), zones.xxy, bvec3(false, displaced.xy)), displaced);
    weights = mix(weights, mix(vec3(weight), weights.xxy, bvec3(false, displaced.xy)), displaced);
}

// Less the third's, the weights stay continuous where patterns change places. They keep the waves' variance.
TwTurns tw_two_turns(uvec3 zones, vec3 weights, vec2 point) {
    if (weights.y == 0.0) return TwTurns(zones.xy, vec2(1.0, 0.0));
    vec2 shares = weights.xy - weights.z + 1e-6, apart = (tw_turned_point(zones.x, point) - tw_turned_point(zones.y, point)) / TW_WAVE_COHERENCE;
    return TwTurns(zones.xy, shares * inversesqrt(dot(shares, shares) + 2.0 * exp(-dot(apart, apart)) * shares.x * shares.y));
}

TwMedium tw_zone_medium(uint zone) {
    vec4 first = tw_zone_floats(zone + TW_ZONE_MEDIUM), second = tw_zone_floats(zone + TW_ZONE_MEDIUM + 1u);
    return TwMedium(first.xyz, first.w, second.xyz, second.w);
}

TwDye tw_zone_dye(uint zone) {
    return TwDye(tw_zone_floats(zone + TW_ZONE_DYE).rgb, tw_zone_floats(zone + TW_ZONE_DYE + 1u).rgb);
}

// Scully's vortex, whose surface dips as far as its turning needs. `offset` is in radii of its core.
void tw_add_vortex(vec2 offset, float core, float swirl, float pull, float clock, inout TwZoned edit) {
    float radius = length(offset), falloff = 1.0 / (1.0 + radius * radius), dip = 2.0 * swirl * swirl / TW_GRAVITY * falloff;
    edit.level -= dip;
    edit.slope = 2.0 * dip * falloff / core * offset;
    edit.current += 2.0 * falloff * (swirl * vec2(-offset.y, offset.x) - pull * offset);
    if (swirl == 0.0) return;
    float bearing = sign(swirl) * atan(offset.y, offset.x + 1e-6), winding = log(1.0 + radius);
    float arm = sin(TW_SPIRAL_ARMS * bearing + TW_SPIRAL_WINDING * winding - clock);
    float thread = sin(TW_SPIRAL_THREADS * bearing + TW_THREAD_WINDING * winding + TW_THREAD_MEANDER * arm - 2.0 * clock);
    edit.foam *= mix(tw_square(0.5 + 0.25 * (arm + thread)), 1.0, falloff);
}

// The medium and the dye come as the water's own, and leave as the zones have changed them.
TwZoned tw_zoned(TwZones zones, vec3 point, inout TwMedium medium, inout TwDye dye) {
    TwZoned sum = TwZoned(1.0, 0.0, vec2(0.0), vec2(0.0), 0.0, false, TW_UNTURNED);
    if (!tw_has_zones(zones)) return sum;
    TwMedium own_medium = medium;
    TwDye own_dye = dye;
    uvec3 turned = uvec3(0u);
    vec3 turn_weights = vec3(1.0, 0.0, 0.0);
    TwZoneCursor cursor = tw_zones_at(zones, point.xz);
    for (uint zone; (zone = tw_next_zone(zones, cursor)) != 0u;) {
        TwCover cover = tw_zone_cover(zone, point);
        if (cover.weight == 0.0) continue;
        uint flags = TW_ZONE_WORD(zone + TW_ZONE_FORM).x;
        vec4 surface = tw_zone_floats(zone + TW_ZONE_SURFACE), flow = tw_zone_floats(zone + TW_ZONE_FLOW);
        TwZoned edit = TwZoned(surface.x, surface.y, vec2(0.0), flow.xy + surface.w * cover.downstream, surface.z, false, TW_UNTURNED);
        if (TW_ZONE_CURRENTS && (flags & TW_ZONE_SWIRLS) != 0u) {
            float core = tw_zone_floats(zone + TW_ZONE_TURN).z;
            tw_add_vortex((point.xz - tw_zone_floats(zone + TW_ZONE_PLACE).xy) / core, core, flow.z, flow.w, zones.clock, edit);
        }
        bool replaces = (flags & TW_ZONE_REPLACES) != 0u, turns = (flags & TW_ZONE_TURNS) != 0u, tints = (flags & TW_ZONE_TINTS) != 0u;
        float undone = replaces ? 1.0 : 0.0, rise = edit.level - undone * sum.level;
        sum.waves = mix(sum.waves, edit.waves * (replaces ? 1.0 : sum.waves), cover.weight);
        sum.slope += cover.weight * (edit.slope - undone * sum.slope) + cover.gradient * rise;
        sum.level += cover.weight * rise;
        if (TW_ZONE_CURRENTS) sum.current += cover.weight * (edit.current - undone * sum.current);
        sum.foam += cover.weight * (edit.foam - undone * sum.foam);
        if (TW_DRY_ZONES) sum.dry = sum.dry || (flags & TW_ZONE_IS_DRY) != 0u && cover.inside > 0.0;
        if (TW_ZONE_TURNING && (turns || replaces)) tw_blend_turn(turns ? zone : 0u, cover.weight, turned, turn_weights);
        if (!TW_ZONE_MEDIA || !tints && !replaces) continue;
        medium = tw_mix_media(medium, tints ? tw_zone_medium(zone) : own_medium, cover.weight);
        dye = tw_mix_dyes(dye, tints ? tw_zone_dye(zone) : own_dye, cover.weight);
    }
    sum.waves = min(sum.waves, TW_MOST_ZONE_WAVES);
    sum.level = clamp(sum.level, -TW_MOST_ZONE_LEVEL, TW_MOST_ZONE_LEVEL);
    sum.foam = min(sum.foam, 1.0);
    if (TW_ZONE_TURNING) sum.turns = tw_two_turns(turned, turn_weights, point.xz);
    return sum;
}

// For all but the medium and dryness.
TwZoned tw_zoned(TwZones zones, vec2 point) {
    TwMedium medium = TW_NO_MEDIUM;
    TwDye dye = TW_NO_DYE;
    return tw_zoned(zones, vec3(point.x, 0.0, point.y), medium, dye);
}

// What it leaves of each cascade. The wind raises the shortest waves again within metres.
vec4 tw_zoned_weights(TwZoned zoned) {
    return vec4(vec3(zoned.waves), sqrt(zoned.waves));
}

// How far along a ray it leaves the dry zones that it is in at `from`, or gets past `to`. Outside them, `from`.
float tw_leave_dry_zones(TwZones zones, vec3 origin, vec3 direction, float from, float to) {
    // In metres: the shortest step, which doubles with each so that a ray along a wall gets on, and how near an edge is found.
    const float FIRST_STEP = 0.02, CLOSE_ENOUGH = 0.005;
    const int MOST_STEPS = 24;
    if (!TW_DRY_ZONES || zones.has_dry == 0u) return from;
    float slowness = inversesqrt(dot(direction, direction)), least = FIRST_STEP;
    // The last place inside and the first outside, each with its distance from the edge.
    vec2 within = vec2(from, 0.0), beyond = vec2(0.0);
    [[dont_unroll]] for (int i = 0; i < MOST_STEPS; i++, least *= 2.0) {
        vec3 point = origin + from * direction;
        float inside = (within.x - from) / slowness;
        TwZoneCursor cursor = tw_zones_at(zones, point.xz);
        for (uint zone; (zone = tw_next_zone(zones, cursor)) != 0u;) {
            if ((TW_ZONE_WORD(zone + TW_ZONE_FORM).x & TW_ZONE_IS_DRY) != 0u) inside = max(inside, tw_zone_cover(zone, point).inside);
        }
        if (i == 0 && inside <= 0.0) return from;
        if (i > 0 && abs(inside) < CLOSE_ENOUGH) return from + CLOSE_ENOUGH * slowness;
        if (inside > 0.0) within = vec2(from, inside);
        else beyond = vec2(from, inside);
        from = beyond.y < 0.0 ? mix(within.x, beyond.x, within.y / (within.y - beyond.y)) : from + slowness * max(inside, least);
        if (within.x >= to) break;
    }
    return from;
}

#endif
