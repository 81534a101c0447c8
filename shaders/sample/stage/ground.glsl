// What sand, rock and undergrowth look like. Points are in the world; `footprint` is a pixel's width in metres.
#include "noise.glsl"
#include "shingle.glsl"
#include "surface.glsl"

// 0 at `from` and 1 at `to`, which may be the lesser.
float ramp(float from, float to, float x) {
    return smoothstep(0.0, 1.0, (x - from) / (to - from));
}

vec3 bumped(vec3 normal, vec3 gradient) {
    return normalize(normal - gradient + normal * dot(normal, gradient));
}

// Dry at the top of the beach, wet by the sea, and rippled and overgrown on the seabed. `tide` is the sea's level.
Surface sand(vec3 point, vec3 normal, float tide, float footprint) {
    vec3 broad = fractal(point.xz, 21.0, 5, footprint), fine = fractal(point.xz, 1.1, 5, footprint);
    vec3 colour = vec3(0.66, 0.57, 0.42) * (1.0 + 0.05 * broad.z + 0.045 * fine.z);
    float height = point.y + 0.07 * broad.z;
    float wet = ramp(0.62, 0.38, height - max(tide, 0.0)) * ramp(-0.5, -0.05, point.y - tide);
    float wrack = ramp(0.1, 0.0, abs(height - 0.95)) * ramp(0.0, 0.7, fine.z + 0.4 * broad.x);
    colour *= mix(vec3(1.0), vec3(0.6, 0.56, 0.5), wet) * (1.0 - 0.5 * wrack);
    vec2 slope = 0.1 * fine.xy * (1.0 - wet);

    if (point.y < 0.0) {
        const vec2 SWELL = vec2(0.34, 0.94);
        const float RIPPLE = 0.8;
        float phase = TW_TAU / RIPPLE * dot(point.xz, SWELL) + 6.0 * noise(point.xz / 2.3, 9u).z + 8.0 * broad.z;
        float ripples = resolved(0.5 * RIPPLE, footprint) * ramp(0.0, -0.6, point.y);
        slope += 0.2 * ripples * cos(phase) * SWELL;
        colour *= 1.0 + 0.06 * ripples * sin(phase);

        float growth = broad.z + 0.2 * fine.z
            - 1.3 * ramp(-2.6, -0.7, point.y) + 0.35 * ramp(-8.0, -20.0, point.y);
        float reef = ramp(0.42, 0.66, growth);
        float coral = tw_sat(0.45 + 0.5 * fine.z + 0.25 * broad.y);
        vec3 living = mix(vec3(0.1, 0.19, 0.1), vec3(0.32, 0.3, 0.15), coral);
        colour = mix(colour * (1.0 - 0.2 * ramp(-0.1, 0.4, growth)), living, reef);
        slope = mix(slope, 0.4 * fine.xy, reef);
        // By the seabed's edge there is nothing left to see.
        colour *= ramp(-50.0, -12.0, point.y);
    }
    return matt(colour, bumped(normal, vec3(slope.x, 0.0, slope.y)), mix(0.95, 0.3, wet));
}

// Tilted beds, broken into blocks, streaked by rain and blackened by the tide.
Surface rock(vec3 point, vec3 normal, float footprint) {
    const mat3 BEDDING = mat3(0.86, 0.12, 0.5, -0.1, 0.99, -0.06, -0.5, 0.0, 0.86);
    vec3 place = BEDDING * point, gradient = vec3(0.0);
    float tone = 0.0, crevice = 1.0, size = 7.0;
    for (int octave = 0; octave < 4 && resolved(0.4 * size, footprint) > 0.0; octave++, size *= 0.34) {
        float keep = resolved(0.4 * size, footprint);
        vec4 swell = noise(place / size * 1.3 + 7.0 * float(octave));
        vec3 blocks = place / size * vec3(1.0, 2.2, 1.0) + swell.w * vec3(0.5, 0.4, -0.5) + 0.12 * swell.zxy;
        blocks.xz += 7.31 * floor(blocks.y);
        uvec3 key = uvec3(ivec3(floor(blocks))) * LATTICE;
        vec4 block = scramble(key.x + key.y + key.z + uvec4(0u, 1u, 2u, 3u) * 0x9e3779b9u);
        vec3 gap = (0.5 - abs(fract(blocks) - 0.5)) * vec3(2.0, 1.0, 2.0);
        float crack = ramp(0.05 + 2.0 * footprint / size, 0.0, min(gap.x, min(gap.y, gap.z)));
        crevice *= 1.0 - 0.6 * keep * crack * tw_sat(0.35 + swell.x);
        gradient += keep * (0.32 * block.xyz + 0.16 * swell.xyz);
        tone += keep * (0.14 * block.w + 0.17 * swell.w);
    }
    float beds = noise(place * vec3(0.03, 0.6, 0.03)).w, streaks = noise(point * vec3(0.5, 0.06, 0.5)).w;
    vec3 colour = mix(vec3(0.2, 0.195, 0.17), vec3(0.39, 0.325, 0.22), tw_sat(0.5 + 0.6 * beds));
    colour *= (1.0 + tone) * (1.0 - 0.4 * ramp(0.0, 0.8, streaks) * resolved(2.0, footprint));
    float tide = ramp(1.2, 0.4, point.y + 1.5 * tone) * (0.7 + 0.3 * ramp(-0.8, 0.0, point.y));
    colour = mix(colour, vec3(0.045, 0.044, 0.03) * (1.0 + tone), 0.88 * tide);
    float roughness = mix(0.9, 0.4, tide * step(0.0, point.y));
    Surface surface = matt(colour * crevice, bumped(normal, gradient * BEDDING), roughness);
    surface.openness = crevice;
    return surface;
}

Surface blend(Surface from, Surface to, float share) {
    Surface surface = matt(mix(from.colour, to.colour, share), normalize(mix(from.normal, to.normal, share)),
                           mix(from.roughness, to.roughness, share));
    surface.openness = mix(from.openness, to.openness, share);
    return surface;
}

// `cover` runs from −1 for bare rock, through 0 for sand, to 1 for forest. Below −1 lies shingle.
Surface ground(vec3 point, vec3 normal, float cover, float tide, float footprint) {
    if (cover < -1.2) return shingle(point, normal, tw_sat(-2.0 - cover), footprint);
    // Above the beach, rock meets green with no sand between.
    float upland = ramp(3.3, 4.0, point.y);
    Surface surface = matt(vec3(0.0), normal, 1.0);
    if (upland < 1.0 && cover > -0.99) surface = sand(point, normal, tide, footprint);
    if (cover == 0.0 && upland == 0.0) return surface;

    vec3 tufts = fractal(point.xz + 0.6 * point.y, 3.0, 3, footprint);
    vec4 ferns = noise(point / 0.45) * resolved(0.6, footprint);
    vec3 grass = mix(vec3(0.035, 0.06, 0.016), vec3(0.13, 0.135, 0.04), tw_sat(0.4 + 0.45 * tufts.z + 0.4 * ferns.w));
    Surface green = matt(grass, bumped(normal, 0.35 * vec3(tufts.x, 0.0, tufts.y) + 0.45 * ferns.xyz), 1.0);
    green.openness = 0.8 + 0.3 * ferns.w;
    tufts.z += 0.5 * ferns.w;
    surface = blend(surface, green, max(upland, ramp(0.35, 0.55, cover + 0.25 * tufts.z)));
    float bare = ramp(0.4, 0.55, 0.3 * upland - cover + 0.25 * tufts.z);
    return bare > 0.0 ? blend(surface, rock(point, normal, footprint), bare) : surface;
}
