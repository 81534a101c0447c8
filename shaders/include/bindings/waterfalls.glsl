// Lays the view's waterfalls over a pixel. They are seen through, so like spray they are in no depth or G-buffer.
#ifndef TW_BINDINGS_WATERFALLS_GLSL
#define TW_BINDINGS_WATERFALLS_GLSL
#include "light.glsl"
#include "../waterfall.glsl"

// See src/effects/water/bodies/falls.rs.
const uint TW_FALL_WORDS = 6;

// Runs the block that follows with the first word of each fall, from the furthest.
#define TW_EACH_FALL(word) \
    for (uint word = tw_water.bodies.first_fall; TW_COMPILED(TW_WITH_RIVERS | TW_WITH_SHALLOW_WATER) && word < tw_water.bodies.end_of_falls; word += TW_FALL_WORDS)

TwFall tw_fall(uint word) {
    vec4 lip = uintBitsToFloat(tw_borders[word + 1]), motion = uintBitsToFloat(tw_borders[word + 2]), rest = uintBitsToFloat(tw_borders[word + 3]);
    return TwFall(lip.xyz, lip.w, motion.xy, motion.z, motion.w, rest.x, rest.y, tw_borders[word + 4], rest.zw, uintBitsToFloat(tw_borders[word + 5].xy));
}

// How wet they keep a point of the host's scene.
float tw_wetted_by_falls(vec3 point) {
    float wet = 0.0;
    TW_EACH_FALL(word) wet = max(wet, tw_fall_wetness(tw_fall(word), point));
    return wet;
}

vec3 tw_lamps_on_fall(vec3 point) {
    // White water is lit from any side, by this share.
    const float CAUGHT = 0.7;
    vec3 irradiance = vec3(0.0);
    if (!TW_HAS(TW_WITH_LIGHTS)) return irradiance;
    for (uint index = 0; index < tw_water.light_count; index++) irradiance += CAUGHT * tw_arrival(tw_lights[index], point).irradiance;
    return irradiance;
}

vec3 tw_behind_fall(vec3 colour, TwPixel pixel, float eye_depth, uint word) {
    // It fades into what it meets over this many metres.
    const float SOFTNESS = 0.12;
    const float GLASS_ROUGHNESS = 0.25, LEAST_FACING = 0.2;
    TwFall fall = tw_fall(word);
    float reach = length(pixel.ray.direction);
    vec3 eye = -pixel.ray.direction / reach, ambient = tw_ambient_light();
    bool is_behind = dot(pixel.ray.origin.xz - fall.start.xz, fall.heading) < fall.speed * sqrt(max(2.0 * (fall.start.y - pixel.ray.origin.y) / TW_GRAVITY, 0.0))
                  && pixel.ray.origin.y < fall.start.y;
    [[dont_unroll]] for (int turn = 0; turn < TW_FALL_SHEETS; turn++) {
        int sheet = is_behind ? TW_FALL_SHEETS - 1 - turn : turn;
        TwFallPoint met;
        if (!tw_meet_fall(fall, sheet, pixel.ray, vec2(pixel.near, eye_depth), met)) continue;
        vec3 point = tw_along(pixel.ray, met.eye_depth), normal = dot(met.normal, eye) < 0.0 ? -met.normal : met.normal;
        float facing = max(dot(normal, eye), LEAST_FACING), footprint = tw_pixel_width(tw_water.view, met.eye_depth) * inversesqrt(facing);
        TwFallWater water = tw_fall_water(tw_foam_texture, fall, sheet, met, facing, footprint);
        // What is behind it is fogged already, so fog thins it instead.
        float shown = tw_sat((eye_depth - met.eye_depth) * reach / SOFTNESS) * tw_sat(tw_fog_volume_at(vec2(pixel.place) + 0.5, met.eye_depth).a)
                    * tw_fog_transmittance(tw_water.fog, pixel.ray.origin.y, tw_unbent(point).y, met.eye_depth * reach);
        TwBody body = tw_still_body(tw_borders[word + 5].w);
        normal = normalize(normal + water.slant * vec3(-fall.heading.y, 0.0, fall.heading.x));
        if (water.glassy > 0.0) {
            vec3 through = exp(-body.medium.extinction * water.thickness / facing);
            vec3 glow = TW_LEAVING_WATER * tw_water_glow(body.medium, 0.0, -1.0, water.thickness / facing) * (tw_skylight_in_water(ambient) + tw_sunlight_in_water(tw_water.day));
            vec3 glass = mix(colour * through + glow, tw_sky(reflect(-eye, normal), GLASS_ROUGHNESS), tw_fresnel(tw_sat(dot(normal, eye)), TW_WATER_INDEX));
            colour = mix(colour, glass, shown * water.glassy);
        }
        vec3 white = tw_fall_radiance(water, sheet, normal, eye, body.dye, tw_water.day, ambient, tw_sunlit(point), tw_lamps_on_fall(point));
        colour = mix(colour, min(white, TW_HALF_MAX), shown * water.white);
    }
    return colour;
}

// A colour at an eye depth, behind the falls before it.
vec3 tw_behind_falls(vec3 colour, TwPixel pixel, float eye_depth) {
    TW_EACH_FALL(word) {
        vec4 sphere = uintBitsToFloat(tw_borders[word]);
        vec3 astray = cross(sphere.xyz - pixel.ray.origin, pixel.ray.direction);
        if (dot(astray, astray) < sphere.w * sphere.w * dot(pixel.ray.direction, pixel.ray.direction)) colour = tw_behind_fall(colour, pixel, eye_depth, word);
    }
    return colour;
}

#endif
