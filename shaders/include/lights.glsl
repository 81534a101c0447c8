// Point and spot lights, over the water or in it; see Light in Rust.
#ifndef TW_LIGHTS_GLSL
#define TW_LIGHTS_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "sample.glsl"

struct TwLight {
    vec3 position;
    // Of its bulb.
    float radius;
    // The irradiance that it gives a metre away.
    vec3 intensity;
    float range;
    // Its strength towards a unit vector is sat(dot(axis, that) + cone)^2. A point light has no axis, and a cone of 1.
    vec3 axis;
    float cone;
    // A sphere round all the water that it can reach.
    vec4 bounds;
};

// Whether a sphere meets the frustum of the pixels from `first` to `end`.
bool tw_meets_tile(TwView view, vec2 first, vec2 end, vec4 sphere) {
    mat4 rows = transpose(view.pixel_from_local);
    mat4 sides = mat4(rows[0] - first.x * rows[3], end.x * rows[3] - rows[0], rows[1] - first.y * rows[3], end.y * rows[3] - rows[1]);
    vec4 scales = vec4(length(sides[0].xyz), length(sides[1].xyz), length(sides[2].xyz), length(sides[3].xyz));
    return all(greaterThanEqual(vec4(sphere.xyz, 1.0) * sides, -sphere.w * scales));
}

// What lights add up to at a sample.
struct TwLocalLight {
    // The radiance that the surface mirrors or, to an eye under it, lets through.
    vec3 glitter;
    // The irradiance of the level from each side.
    vec3 from_above;
    vec3 from_below;
    // The radiance that the water beneath scatters towards an eye above it.
    vec3 glow;
};

const TwLocalLight TW_NO_LOCAL_LIGHT = TwLocalLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));

bool tw_is_in_range(TwLight light, vec3 point) {
    return dot(light.position - point, light.position - point) < light.range * light.range;
}

// What the cone and the range leave of a light that lies in `direction`. The range is windowed as in Karis 2013.
float tw_light_falloff(TwLight light, vec3 direction, float distance_squared) {
    float window = tw_sat(1.0 - tw_square(distance_squared / (light.range * light.range)));
    return tw_square(window * tw_sat(light.cone - dot(light.axis, direction)));
}

// Narrows the distances along a ray to those at which it is inside a spot light's cone. `start` is from the light.
vec2 tw_inside_cone(TwLight light, vec3 start, vec3 direction, vec2 span) {
    // The edge is where dot(axis, v) = -cone * |v|. A cone of 90 degrees or more is not convex.
    if (light.cone >= 0.0) return span;
    float onward = dot(direction, light.axis), ahead = dot(start, light.axis), edge = light.cone * light.cone;
    float a = onward * onward - edge, b = onward * ahead - edge * dot(start, direction), c = ahead * ahead - edge * dot(start, start);
    a = abs(a) < 1e-6 * edge ? 1e-6 * edge : a;
    float middle = -b / a, half_width = sqrt(max(b * b - a * c, 0.0)) / abs(a);
    if (a < 0.0) return vec2(max(span.x, middle - half_width), min(span.y, middle + half_width));
    return onward > 0.0 ? vec2(max(span.x, middle + half_width), span.y) : vec2(span.x, min(span.y, middle - half_width));
}

// The radiance that water, whose surface is at `level`, scatters from a light back along `distance` metres of a ray.
// Equal angles as seen from the light hold equal shares of 1 / r^2 (Kulla and Fajardo 2012), so a few steps are smooth.
vec3 tw_light_glow(TwLight light, TwMedium medium, float level, vec3 start, vec3 direction, float distance) {
    // Gauss and Legendre's four points, from 0 to 1.
    const vec4 PLACES = vec4(0.0694318, 0.3300095, 0.6699905, 0.9305682), WEIGHTS = vec4(0.1739274, 0.3260726, 0.3260726, 0.1739274);
    vec3 offset = light.position - start;
    float nearest = dot(offset, direction), miss = max(length(offset - nearest * direction), light.radius);
    float half_chord = sqrt(max(light.range * light.range - miss * miss, 0.0));
    vec2 span = tw_inside_cone(light, -offset, direction, vec2(max(nearest - half_chord, 0.0), min(nearest + half_chord, distance)));
    if (span.x >= span.y) return vec3(0.0);
    vec2 angles = atan((span - nearest) / miss);
    vec3 sum = vec3(0.0);
    [[dont_unroll]] for (int i = 0; i < 4; i++) {
        float along = clamp(nearest + miss * tan(mix(angles.x, angles.y, PLACES[i])), span.x, span.y);
        vec3 to_light = offset - along * direction;
        float apart = max(length(to_light), light.radius), depth = level - start.y - along * direction.y;
        float wet_share = to_light.y > max(depth, 0.0) ? max(depth, 0.0) / to_light.y : 1.0;
        to_light /= apart;
        sum += WEIGHTS[i] * tw_light_falloff(light, to_light, apart * apart) * tw_forward_scattering(medium, dot(direction, to_light))
             * exp(-medium.extinction * (along + wet_share * apart));
    }
    return light.intensity * medium.scattering * sum * ((angles.y - angles.x) / (4.0 * TW_PI * miss));
}

// The radiance of a source that gives unit irradiance from `light`, as it is seen from below along `outward`, the
// refracted ray. `size` is the slope variance that spreads a point as wide as the source.
float tw_refracted_source(TwSurfaceSample here, vec3 outward, vec3 light, float size) {
    const float BLUR_BY_VARIANCE = 0.3, LEAST_BLUR = 1e-4;
    float spread = BLUR_BY_VARIANCE * here.variance + 4.0 * size + LEAST_BLUR;
    return exp(-dot(outward - light, outward - light) / spread) / (TW_PI * spread);
}

// Where the ray of an eye under the surface goes on in the air; straight up if it is turned back.
vec3 tw_outward(TwSurfaceSample here) {
    vec3 outward = refract(-here.eye, here.seen_normal, TW_WATER_INDEX);
    return outward == vec3(0.0) ? vec3(0.0, 1.0, 0.0) : vec3(outward.x, abs(outward.y), outward.z);
}

// What a light gives at a point.
struct TwArrival {
    vec3 irradiance;
    // Towards it. Inside its bulb, this is shorter than 1.
    vec3 direction;
    float distance_squared;
};

TwArrival tw_arrival(TwLight light, vec3 point) {
    vec3 offset = light.position - point;
    float distance_squared = max(dot(offset, offset), light.radius * light.radius);
    vec3 direction = offset * inversesqrt(distance_squared);
    return TwArrival(light.intensity * (tw_light_falloff(light, direction, distance_squared) / distance_squared), direction, distance_squared);
}

// Adds a light that is higher than a sample, which is seen from either side.
void tw_add_light_above(TwLight light, TwSurfaceSample here, bool from_below, inout TwLocalLight sum) {
    // A lamp is far brighter than its surroundings at night, so its glitter is followed out to four deviations.
    const float WIDER = 16.0 / 9.0;
    TwArrival arrival = tw_arrival(light, here.position);
    sum.from_above += tw_sat(arrival.direction.y) * arrival.irradiance;
    // A facet turns light by twice its tilt.
    float size = 0.25 * light.radius * light.radius / arrival.distance_squared + 1e-7;
    if (from_below) {
        sum.glitter += arrival.irradiance * tw_refracted_source(here, tw_outward(here), arrival.direction, size);
    } else if (tw_may_glitter(here.normal, WIDER * (here.variance + size), here.eye, arrival.direction)) {
        sum.glitter += arrival.irradiance * tw_glitter(here.normal, here.variance + size, here.eye, arrival.direction);
    }
}

// Adds one that is lower. The ray of an eye in the air goes on through `beneath` metres of water; 0 for one under it.
void tw_add_light_below(TwLight light, TwSurfaceSample here, float beneath, inout TwLocalLight sum) {
    TwArrival arrival = tw_arrival(light, here.position);
    sum.from_below -= arrival.direction.y * arrival.irradiance * exp(-here.medium.extinction * sqrt(arrival.distance_squared));
    // The host's picture shows the lamp along the straight ray, so its halo lies there too.
    sum.glow += tw_light_glow(light, here.medium, here.position.y, here.position, -here.eye, beneath);
}

#endif
