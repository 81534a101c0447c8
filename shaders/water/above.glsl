// The water as seen from the air.
#include "light.glsl"

// What lies under the surface along a pixel's refracted ray.
struct Bed {
    ivec2 pixel;
    vec3 position;
    float depth;
};

// The host's picture holds straight rays, so the bend of a flat surface cannot be shown. The waves'
// further bend can, as a shift across the screen.
Bed refracted_bed(Patch here, ivec2 pixel, ScenePoint straight, vec3 inward) {
    Bed bed = Bed(pixel, straight.position, here.position.y - straight.position.y);
    vec3 unbent = refract(-here.eye, vec3(0.0, 1.0, 0.0), 1.0 / TW_WATER_INDEX);
    vec3 shift = (inward - unbent) * look.refraction * clamp(bed.depth, 0.0, 3.0) / max(-unbent.y, 0.3);
    // The shift lies along the bed, which a slanting view foreshortens.
    vec3 anchor = here.position - vec3(0.0, clamp(bed.depth, 0.0, 3.0), 0.0);
    vec2 offset = tw_project(view, anchor + shift * vec3(1.0, 0.4, 1.0)).xy - tw_project(view, anchor).xy;
    float most = 0.05 * float(view.size.y);
    // The comparison also rejects the NaN of a point in the eye's own plane.
    offset = dot(offset, offset) < 1e12 ? offset * most / (most + length(offset)) : vec2(0.0);
    ivec2 shifted = tw_clamp_pixel(view, pixel + ivec2(round(offset)));
    ScenePoint bent = scene_point(shifted);
    // Anything in front of the water or out of it is not seen through it.
    if (bent.eye_depth > here.eye_depth && bent.position.y < here.position.y) {
        bed = Bed(shifted, bent.position, here.position.y - bent.position.y);
    }
    // Where the host drew nothing, or the ray rises through a crest, only more water lies behind.
    if (bed.depth < 0.0 || straight.eye_depth == TW_NOTHING && bed.pixel == pixel) {
        bed.depth = min(distance(straight.position, here.position), 1e4);
    }
    return bed;
}

// Low sun shines through the thin water of a crest, and comes out green.
vec3 crest_glow(Patch here, vec3 sun) {
    float towards_sun = tw_sat(0.5 - 0.5 * dot(here.eye.xz, look.sun_direction.xz));
    float crest = tw_sat(0.25 + here.height / look.wave_height);
    float face = tw_sat(0.15 + 2.5 * dot(here.normal.xz, here.eye.xz));
    float thickness = mix(6.0, 2.5, crest);
    float scattered = 0.012 + 0.5 * look.medium.scattering.g;
    float lit = (0.15 + towards_sun * towards_sun * towards_sun * 2.0) * crest * crest * face;
    // Ripples are too low to be seen through.
    lit *= tw_sat(0.7 * look.wave_height) * tw_sat(20.0 * look.sun_direction.y);
    return look.crest_glow * sun * scattered * lit * exp(-(look.medium.extinction + vec3(0.0, 0.0, 0.1)) * thickness);
}

// The light that comes up through the surface. `bubbles` is how much air the water holds.
vec3 upwelling(Patch here, ivec2 pixel, ScenePoint straight, vec3 ambient, float sunlit, float bubbles) {
    vec3 inward = refract(-here.eye, here.seen_normal, 1.0 / TW_WATER_INDEX);
    Bed bed = refracted_bed(here, pixel, straight, inward);
    float dive = max(-inward.y, 0.2);
    // Light spreads sideways in water, so a shadow on it is never black.
    vec3 irradiance = skylight_in_water(ambient) + sunlight_in_water() * mix(0.4, 1.0, sunlit);
    // Radiance thins by the index squared as it leaves. A bright bed wins some of that back from
    // light that the surface turns down again.
    const float LEAVING = 1.0 / (TW_WATER_INDEX * TW_WATER_INDEX), FROM_BED = 0.75;
    vec3 colour = tw_underwater_fog(look.medium, FROM_BED * borrowed_colour(bed.pixel), LEAVING * irradiance, 0.0,
                                    -dive, bed.depth / dive);
    vec3 milky = 0.3 / TW_PI * irradiance * exp(-2.5 * look.medium.extinction);
    return mix(colour, milky, bubbles) + crest_glow(here, look.sun_irradiance * sunlit) * tw_sat(0.5 * bed.depth);
}

vec3 shade_from_above(Patch here, Foam foam, ivec2 pixel, ScenePoint behind, float jitter) {
    vec3 ambient = sky(vec3(0.0, 1.0, 0.0), 1.0);
    float sunlit = sun_visibility(here.position);
    vec3 sun = look.sun_irradiance * sunlit;
    float reflectance = tw_fresnel(tw_sat(dot(here.seen_normal, here.eye)), TW_WATER_INDEX);
    vec3 colour = mix(upwelling(here, pixel, behind, ambient, sunlit, foam.bubbles), reflection(here, jitter), reflectance);
    float glitter = tw_glitter(here.normal, here.variance + look.sun_variance, here.eye, look.sun_direction);
    colour += sun * glitter * tw_sat(1.0 + 100.0 * look.sun_direction.y) * tw_square(1.0 - foam.bubbles);

    // Light wraps round inside foam, so it is lit a little past the terminator.
    float facing = tw_sat(0.85 * dot(here.normal, look.sun_direction) + 0.15 * tw_sat(4.0 * look.sun_direction.y));
    return mix(colour, foam.albedo * (ambient + sun * facing / TW_PI), foam.cover);
}
