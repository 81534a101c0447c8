// The water as seen from the air.
#include "light.glsl"

// What lies under the surface along a pixel's refracted ray.
struct Bed {
    ivec2 pixel;
    vec3 position;
    float depth;
};

// Shortens a shift across the screen smoothly, to at most `share` of its height.
vec2 limited(vec2 shift, float share) {
    float most = share * float(view.size.y);
    // The comparison also rejects the NaN of a point in the eye's own plane.
    return dot(shift, shift) < 1e12 ? shift * most / (most + length(shift)) : vec2(0.0);
}

// The host's picture holds straight rays, so refraction can only be a shift across it. The bend of
// a flat surface is kept short, since a long one would fetch from behind other things; it still
// squashes hulls and rocks as real water does.
Bed refracted_bed(Patch here, ivec2 pixel, ScenePoint straight, vec3 inward) {
    Bed bed = Bed(pixel, straight.position, depth_under(here.position.y, straight.position));
    float reach = look.refraction * clamp(bed.depth, 0.0, 3.0);
    vec3 level_bend = refract(-here.eye, vec3(0.0, 1.0, 0.0), 1.0 / TW_WATER_INDEX);
    vec3 on_bed = here.position + level_bend * reach / max(-level_bend.y, 0.3);
    vec2 level_pixel = tw_project(view, on_bed).xy;
    vec2 by_waves = tw_project(view, on_bed + (inward - level_bend) * vec3(1.3, 0.5, 1.3) * reach).xy - level_pixel;
    vec2 inset = min(vec2(pixel - view.corner), vec2(view.corner + view.size - pixel)) / float(view.size.y);
    vec2 shift = limited(level_pixel - vec2(pixel) - 0.5, 0.03) * min(12.0 * inset, 1.0) + limited(by_waves, 0.05);
    ivec2 shifted = tw_clamp_pixel(view, pixel + ivec2(round(shift)));
    ScenePoint bent = scene_point(shifted);
    // Anything in front of the water or out of it is not seen through it.
    float bent_depth = depth_under(here.position.y, bent.position);
    if (bent.eye_depth > here.eye_depth && bent_depth > 0.0) bed = Bed(shifted, bent.position, bent_depth);
    // Where the host drew nothing, or the ray rises through a crest, only more water lies behind.
    if (bed.depth < 0.0 || straight.eye_depth == TW_NOTHING && bed.pixel == pixel) {
        bed.depth = distance(straight.position, here.position);
    }
    bed.depth = min(bed.depth, 1e4);
    return bed;
}

// Daylight that enters the back of a crest comes out of its face, green from the water between.
vec3 crest_glow(Patch here, vec3 sun, vec3 ambient) {
    float towards_sun = tw_sat(0.5 - 0.5 * dot(here.eye.xz, look.sun_direction.xz));
    float crest = tw_sat(0.15 + 1.1 * here.height / here.wave_height);
    float face = tw_sat(0.1 + 2.2 * dot(here.normal.xz, here.eye.xz));
    vec3 light = sun * (0.12 + 1.6 * tw_square(towards_sun * towards_sun)) * tw_sat(20.0 * look.sun_direction.y) + 1.5 * ambient;
    // Ripples are too low to be seen through.
    float share = crest * crest * face * tw_sat(0.45 * here.wave_height) * (0.02 + 0.6 * min(medium().scattering.g, 0.1));
    return look.crest_glow * light * share * exp(-(medium().extinction + vec3(0.0, 0.0, 0.045)) * mix(8.0, 4.0, crest));
}

// The light that comes up through the surface. `bubbles` is how much air the water holds.
vec3 upwelling(Patch here, ivec2 pixel, ScenePoint straight, vec3 ambient, float sunlit, vec3 lamplight, float bubbles) {
    vec3 inward = refract(-here.eye, here.seen_normal, 1.0 / TW_WATER_INDEX);
    Bed bed = refracted_bed(here, pixel, straight, inward);
    float dive = max(-inward.y, 0.2);
    // Light spreads sideways in water, so a shadow on it is never black.
    vec3 irradiance = skylight_in_water(ambient) + sunlight_in_water() * mix(0.4, 1.0, sunlit) + lamplight;
    // Radiance thins by the index squared as it leaves. A bright bed wins some of that back from
    // light that the surface turns down again.
    const float LEAVING = 1.0 / (TW_WATER_INDEX * TW_WATER_INDEX), FROM_BED = 0.72;
    // Roughness blurs the view of the bed, and the deeper the more.
    float blur = 0.5 * sqrt(here.variance) * bed.depth;
    float gain = FROM_BED * caustic_gain(bed.position, bed.depth, here.footprint + blur, here.weights, ambient);
    vec3 on_bed = gain * borrowed_colour(bed.pixel);
    if (HAS_SHORE) {
        // A bed that falls away more steeply than the straight ray is not in the host's picture, though
        // the refracted ray would meet it. The shore's map still knows how deep it lies.
        float beneath = max(here.surf.depth + here.height, 0.0);
        float hidden = tw_smoothstep(0.6, 3.0, bed.depth - 1.25 * beneath) * (1.0 - tw_smoothstep(20.0, 35.0, beneath));
        on_bed = mix(on_bed, FROM_BED / TW_PI * look.hidden_bed * irradiance * tw_sat((30.0 - beneath) / 22.0), hidden);
        bed.depth = 1.0 / mix(1.0 / max(bed.depth, 1e-3), 1.0 / max(1.25 * beneath + 0.6, 1e-3), hidden);
    }
    vec3 colour = tw_underwater_fog(medium(), on_bed, LEAVING * irradiance, 0.0, -dive, bed.depth / dive);
    if (bubbles > 0.0) colour = mix(colour, 0.36 / TW_PI * irradiance * exp(-2.2 * medium().extinction), bubbles);
    return colour + crest_glow(here, look.sun_irradiance * sunlit, ambient) * tw_sat(0.7 * bed.depth);
}

// The sun is so small that few of a pixel's facets mirror it. Trading most of the roughness for
// ripples of the same variance leaves the mean as it was, and breaks the sheen into sparks.
float sun_glitter(Patch here) {
    float variance = here.variance + look.sun_variance;
    vec3 astray = cross(here.normal, normalize(here.eye + look.sun_direction + 1e-6));
    if (dot(astray, astray) > 9.0 * variance) return 0.0;
    // Far off, a pixel holds enough sparks to be even.
    float traded = 0.88 * here.variance * tw_sat(1.3 - 0.16 * log2(1.0 + 80.0 * here.footprint));
    vec2 ripples = sqrt(traded) * body_ripples(here.rest, 0.4 * here.footprint);
    vec3 normal = normalize(here.normal - vec3(ripples.x, 0.0, ripples.y));
    // A facet seen edge-on holds little of the pixel, however bright it is.
    float share = max(dot(normal, here.eye), 0.0) / max(dot(here.seen_normal, here.eye), 1e-3);
    return tw_glitter(normal, variance - traded, here.eye, look.sun_direction) * min(mix(1.0, share, traded / variance), 2.0);
}

vec3 shade_from_above(Patch here, Foam foam, ivec2 pixel, ScenePoint behind, vec3 ambient, float jitter) {
    float sunlit = sun_visibility(here.position, true);
    vec3 sun = look.sun_irradiance * sunlit;
    vec3 glitter = sun * sun_glitter(here) * tw_sat(1.0 + 100.0 * look.sun_direction.y);
    vec3 lamplight = vec3(0.0);
    if (HAS_POINT_LIGHTS) {
        for (uint i = 0; i < look.lamp_count; i++) {
            vec3 offset = look.lamp_places[i].xyz - here.position;
            float bulb = tw_square(look.lamp_places[i].w), nearness = 1.0 / max(dot(offset, offset), bulb);
            vec3 direction = offset * sqrt(nearness), irradiance = look.lamp_intensities[i].rgb * nearness;
            glitter += irradiance * tw_glitter(here.normal, here.variance + 0.25 * bulb * nearness + 1e-7, here.eye, direction);
            lamplight += irradiance * tw_sat(direction.y);
        }
    }
    float reflectance = tw_fresnel(tw_sat(dot(here.seen_normal, here.eye)), TW_WATER_INDEX);
    vec3 beneath = upwelling(here, pixel, behind, ambient, sunlit, lamplight, foam.bubbles);
    vec3 colour = mix(beneath, reflection(here, jitter), reflectance) + glitter * tw_square(1.0 - foam.bubbles);

    // Light wraps round inside foam, so it is lit a little past the terminator. In a shadow, the sunlit water all about still lights it.
    sun = look.sun_irradiance * mix(0.35, 1.0, sunlit);
    float facing = tw_sat(0.7 * dot(here.normal, look.sun_direction) + 0.3 * tw_sat(1.5 * look.sun_direction.y));
    return mix(colour, foam.albedo * (ambient + (sun * facing * foam.relief + lamplight) / TW_PI), foam.cover);
}

// The host's ground, darkened where the swash has wetted it and glossy where it has only just left.
vec3 wetted(vec3 colour, ScenePoint ground, vec3 direction) {
    if (HAS_RIVERS) colour *= 1.0 - min(1.4 * look.wet_ground, 1.0) * splashed(ground.position);
    float height = ground.position.y - sea.level;
    if (!HAS_SHORE || height > 2.2 * sea.shore.run_up || height < -1.0) return colour;
    TwSurf surf = surf_at(ground.position.xz);
    // Only the ground itself, and not what stands on it or floats over it.
    float wet = tw_wetness(surf, height) * tw_sat(2.0 - 4.0 * abs(height + surf.depth)) * tw_sat(1.0 + height);
    vec3 mirrored = sky(direction * vec3(1.0, -1.0, 1.0), 0.25);
    float gloss = tw_square(tw_sat(2.2 * wet - 1.2)) * tw_fresnel(tw_sat(0.1 - direction.y), TW_WATER_INDEX);
    return mix(colour * (1.0 - look.wet_ground * wet), mirrored, gloss * tw_sat(2.5 * look.wet_ground));
}
