// A waterfall; see Waterfall in Rust. It is a few sheets, one inside the next, each of which flies as a stone does. Their
// patterns are fixed to the water, so they stretch as it gains speed.
#ifndef TW_WATERFALL_GLSL
#define TW_WATERFALL_GLSL
#include "lighting.glsl"

const int TW_FALL_STRANDS = 16, TW_FALL_SHEETS = 3;
// It spreads to each side by this share of the way that it has fallen.
const float TW_FALL_WIDENING = 0.05;
// Its patterns repeat after this many metres along the lip, and seconds.
const float TW_FALL_PATTERN_WIDTH = 48.0, TW_FALL_PATTERN_PERIOD = 16.0;

struct TwFall {
    vec3 start;
    float width;
    vec2 heading;
    float speed;
    float sink;
    float duration;
    // The greatest, in square metres a second, and each strand's share of that in a byte.
    float discharge;
    uvec4 strands;
    // From metres along the lip to those of the pattern, and from an age to the time in periods at which it left.
    vec2 pattern_place;
    vec2 pattern_time;
};

// Where a ray meets a sheet.
struct TwFallPoint {
    float eye_depth;
    // Metres along the lip, and seconds since the water left it.
    float along;
    float age;
    // On the sheet's upper side.
    vec3 normal;
};

// What a sheet is there.
struct TwFallWater {
    // The shares of the pixel that white water hides, and that clear water covers.
    float white;
    float glassy;
    // How much of the light its neighbours leave it; 1 on average.
    float relief;
    // The tilt of its ribs along the lip.
    float slant;
    // In metres.
    float thickness;
};

float tw_fallen(TwFall fall, float age) {
    return age * (fall.sink + 0.5 * TW_GRAVITY * age);
}

// Sheets count from the innermost. Of two crossings it gives the nearer.
bool tw_meet_fall(TwFall fall, int sheet, TwRay ray, vec2 span, out TwFallPoint met) {
    // Each leaves this share faster than the last, and goes on this share longer, in case the pool is lower there.
    const float FANNING = 0.13, OVERRUN = 1.04;
    float speed = fall.speed * (1.0 + FANNING * (float(sheet) - 0.5));
    vec2 along = vec2(-fall.heading.y, fall.heading.x);
    vec3 offset = ray.origin - fall.start;
    // Seen along the lip, the ray is a line and the sheet a parabola.
    vec2 origin = vec2(dot(offset.xz, fall.heading), offset.y), direction = vec2(dot(ray.direction.xz, fall.heading), ray.direction.y);
    float a = 0.5 * TW_GRAVITY * direction.x, b = direction.x * fall.sink + direction.y * speed, c = direction.x * origin.y - direction.y * origin.x;
    float discriminant = b * b - 4.0 * a * c;
    if (discriminant <= 0.0) return false;
    float q = -0.5 * (b + (b < 0.0 ? -1.0 : 1.0) * sqrt(discriminant));
    vec2 ages = vec2(c / q, abs(a) > 1e-9 ? q / a : -1.0);
    met.eye_depth = span.y;
    [[unroll]] for (int root = 0; root < 2; root++) {
        float age = ages[root], fallen = tw_fallen(fall, age);
        float eye_depth = dot(vec2(speed * age, -fallen) - origin, direction) / dot(direction, direction);
        float place = dot(offset.xz + eye_depth * ray.direction.xz, along), beside = abs(place - 0.5 * fall.width) - 0.5 * fall.width;
        if (age < 0.0 || age > OVERRUN * fall.duration || eye_depth < span.x || eye_depth >= met.eye_depth || beside > 0.5 + 2.0 * TW_FALL_WIDENING * fallen) continue;
        met = TwFallPoint(eye_depth, place, age, normalize(vec3(fall.heading * (fall.sink + TW_GRAVITY * age), speed).xzy));
    }
    return met.eye_depth < span.y;
}

float tw_fall_strand(TwFall fall, int strand) {
    return uint(strand) < TW_FALL_STRANDS ? pow(unpackUnorm4x8(fall.strands[strand >> 2 & 3] >> 8 * (strand & 3)).x + 1e-9, 1.0 / 3.0) : 0.0;
}

// From 0 to 1 along the lip, the share that there is of the greatest speed. Discharge goes as its cube.
float tw_fall_share(TwFall fall, float along) {
    float place = along * TW_FALL_STRANDS - 0.5, first = floor(place);
    return mix(tw_fall_strand(fall, int(first)), tw_fall_strand(fall, int(first) + 1), smoothstep(0.0, 1.0, place - first));
}

// The foam texture about 0, repeated so many whole times across the pattern and in its period. `place` is in those.
vec4 tw_fall_noise(sampler2D foam_texture, vec2 place, vec2 repeats, float footprint) {
    // Its features are far longer than they are wide, so it is kept sharper.
    const float TEXELS = 512.0, SHARPENING = 0.6;
    return textureLod(foam_texture, place * repeats, log2(SHARPENING * footprint * repeats.x * (TEXELS / TW_FALL_PATTERN_WIDTH))) - 0.5;
}

TwFallWater tw_fall_water(sampler2D foam_texture, TwFall fall, int sheet, TwFallPoint met, float facing, float footprint) {
    // Ropes last for seconds, streaks are the ribs of the smooth sheet, and it tears into clumps and then drops.
    const vec2 ROPES = vec2(5.0, 1.0), STREAKS = vec2(21.0, 4.0), CLUMPS = vec2(10.0, 13.0), DROPS = vec2(23.0, 26.0);
    const vec2 SHEETS_APART = vec2(0.3719, 0.2311);
    // What makes the pattern of a whole sheet and of a broken one: streaks, clumps, heads and drops, and then the grain
    // of streaks and of drops.
    const vec4 WHOLE = vec4(0.5, 0.25, 0.1, 0.25), BROKEN = vec4(0.15, 0.3, 0.55, 0.25);
    const vec2 WHOLE_GRAIN = vec2(0.3, 0.2), BROKEN_GRAIN = vec2(0.2, 0.45);
    // A sheet breaks up after falling the first times its discharge to the second, in metres (Horeni 1956).
    const vec2 BREAKUP = vec2(6.0, 0.32);
    // Its edges and strands wander by these metres, and shares of the way fallen. Ropes vary it by this share.
    const vec2 WANDERING = vec2(0.25, 0.1);
    const float ROPINESS = 0.55;
    // A clump is a head with a tail behind it. So many pass in a period, bent by so many by clumps, streaks and drops.
    const float HEADS = 48.0, HEAD = 0.14, MEAN_HEAD = 0.25;
    const vec3 BENDING = vec3(2.4, 0.6, 0.3);
    // How much of each sheet is there, from the innermost. That is less while it is clear, and once it is three times
    // as far as its breakup.
    const vec3 FILL = vec3(1.25, 0.85, 0.6);
    const float WHILE_CLEAR = 0.72, AT_LAST = 0.65, LAST = 3.0;
    // Optical depths: of a unit of the pattern, and of the fine drops between the clumps.
    const float OPACITY = 2.6, VEIL = 0.22, SOFTNESS = 0.35, LEAST_FACING = 0.35;
    // It is white by this share of the way to its breakup, and starts within these seconds of the lip.
    const float WHITENING = 0.12, ONSET = 0.06;
    // Slopes are taken across this many metres. The rest are how far the pattern, ropes and clumps stand out.
    const float STEP = 0.12, RELIEF = 0.8, RIBS = 0.8;
    const vec2 DEPTHS = vec2(0.6, 0.14);

    float fallen = tw_fallen(fall, met.age), broken = fallen / (BREAKUP.x * pow(fall.discharge, BREAKUP.y)), torn = smoothstep(0.0, 1.0, broken);
    float along = 0.5 + (met.along - 0.5 * fall.width) / (fall.width + 2.0 * TW_FALL_WIDENING * fallen);
    vec2 place = vec2(dot(fall.pattern_place, vec2(1.0, along * fall.width)) / TW_FALL_PATTERN_WIDTH, dot(fall.pattern_time, vec2(1.0, -met.age)));
    vec2 own = place + float(sheet) * SHEETS_APART, beside = vec2(STEP * fall.pattern_place.y / TW_FALL_PATTERN_WIDTH, 0.0);
    vec4 ropes = tw_fall_noise(foam_texture, place, ROPES, footprint), streaks = tw_fall_noise(foam_texture, own, STREAKS, footprint);
    vec4 clumps = tw_fall_noise(foam_texture, own, CLUMPS, footprint), drops = tw_fall_noise(foam_texture, own, DROPS, footprint);
    vec2 rises = vec2(tw_fall_noise(foam_texture, place + beside, ROPES, footprint).a - ropes.a, tw_fall_noise(foam_texture, own + beside, CLUMPS, footprint).a - clumps.a);

    float behind = fract(HEADS * own.y + dot(BENDING, vec3(clumps.g, streaks.a, drops.a)));
    vec4 shapes = vec4(streaks.a, clumps.a, smoothstep(0.0, HEAD, behind) * tw_square(1.0 - behind) - MEAN_HEAD, drops.a);
    float pattern = dot(mix(WHOLE, BROKEN, torn), shapes) + dot(mix(WHOLE_GRAIN, BROKEN_GRAIN, torn), vec2(streaks.b, drops.b));
    float share = tw_fall_share(fall, along + dot(WANDERING, vec2(1.0, fallen)) * (pattern + ropes.g) / fall.width);
    float amount = share * (1.0 + ROPINESS * ropes.a), aerated = smoothstep(0.0, WHITENING, broken * (1.0 + 2.0 * ropes.g));
    float excess = pattern - 0.5 + amount * FILL[sheet] * mix(WHILE_CLEAR, 1.0, aerated) * mix(1.0, AT_LAST, tw_sat(broken / LAST));
    float depth = OPACITY * max(excess, 0.0) * tw_sat(excess / SOFTNESS) + VEIL * torn * amount * tw_sat(0.5 + pattern);
    float present = smoothstep(0.0, ONSET, met.age) * tw_sat(amount / SOFTNESS);

    TwFallWater water;
    water.white = present * (1.0 - exp(-depth / max(facing, LEAST_FACING)));
    water.glassy = sheet == 0 ? present * (1.0 - torn) : 0.0;
    water.relief = 1.0 + RELIEF * (dot(shapes, BROKEN) + 0.5 * drops.b) * tw_sat(depth);
    water.slant = RIBS * streaks.a - dot(DEPTHS, rises) / STEP;
    water.thickness = share * fall.discharge / length(vec2(fall.speed, fall.sink + TW_GRAVITY * met.age));
    return water;
}

// The radiance of a sheet's white water. `normal` is on the eye's side, and `local` is the irradiance from lamps.
vec3 tw_fall_radiance(TwFallWater water, int sheet, vec3 normal, vec3 eye, TwDye dye, TwDaylight day, vec3 ambient, float sunlit, vec3 local) {
    const float ALBEDO = 0.92;
    // Each clump is round, so the sun reaches this share of it from any side, and drops throw more forwards.
    const float FROM_ANY_SIDE = 0.3, FORWARDS = 0.7;
    // What the sheets outside leave each of the sun and of the sky.
    const vec3 SUN_LEFT = vec3(0.45, 0.85, 1.25), SKY_LEFT = vec3(0.6, 0.8, 1.0);
    // In a shadow, the sunlit water and rock about still light it.
    const float IN_SHADOW = 0.2, SETTING_SUN = 0.01;
    float facing = mix(tw_sat(dot(normal, day.sun_direction)), 1.0, FROM_ANY_SIDE) + FORWARDS * tw_square(tw_square(tw_sat(-dot(eye, day.sun_direction))));
    float sun = SUN_LEFT[sheet] * facing * mix(IN_SHADOW, 1.0, sunlit) * tw_sat(1.0 + day.sun_direction.y / SETTING_SUN);
    vec3 light = SKY_LEFT[sheet] * mix(1.0, water.relief, 0.5) * ambient + water.relief * (sun * day.sun_irradiance + local) / TW_PI;
    return dye.foam_colour * (ALBEDO * light + TW_FOAM_TRANSMITTANCE * dye.emission);
}

// From 0 to 1, how wet its spray keeps a point of the rock about it.
float tw_fall_wetness(TwFall fall, vec3 point) {
    // It reaches these metres, and shares of the way fallen.
    const vec2 REACH = vec2(0.8, 0.35);
    vec3 offset = point - fall.start;
    float height = tw_fallen(fall, fall.duration), fallen = clamp(-offset.y, 0.0, height), half_width = 0.5 * fall.width;
    float along = abs(dot(offset.xz, vec2(-fall.heading.y, fall.heading.x)) - half_width) - half_width;
    // All that is behind it is wet.
    float ahead = max(dot(offset.xz, fall.heading) - fall.speed * fall.duration * sqrt(fallen / height), -dot(offset.xz, fall.heading));
    return 1.0 - smoothstep(0.0, 1.0, length(max(vec3(along, ahead, abs(offset.y + fallen)), 0.0)) / dot(REACH, vec2(1.0, fallen)));
}

#endif
