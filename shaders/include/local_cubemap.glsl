// A cubemap of the scenery round one place; see LocalCubemap in Rust. Points and directions are in the host's axes.
#ifndef TW_LOCAL_CUBEMAP_GLSL
#define TW_LOCAL_CUBEMAP_GLSL

const int TW_LOCAL_CUBEMAPS = 4;

struct TwLocalCubemap {
    // Where it was drawn from.
    vec3 position;
    float weight;
    // The least and the greatest corner of the box that stands for its scenery.
    vec3 low;
    float intensity;
    vec3 high;
    // Texels along a side of a face.
    float side;
};

// How many times its direction a ray goes until it leaves the box. It is 0 if the ray misses that.
float tw_local_cubemap_reach(TwLocalCubemap cubemap, vec3 start, vec3 direction) {
    vec3 rate = 1.0 / mix(direction, vec3(1e-12), lessThan(abs(direction), vec3(1e-12)));
    vec3 low = (cubemap.low - start) * rate, high = (cubemap.high - start) * rate, entries = min(low, high), exits = max(low, high);
    float exit = min(exits.x, min(exits.y, exits.z));
    return exit > max(max(entries.x, entries.y), max(entries.z, 0.0)) ? exit : 0.0;
}

// The premultiplied colour where a ray has gone so far.
vec4 tw_local_cubemap(TwLocalCubemap cubemap, samplerCube colours, vec3 start, vec3 direction, float reach, float level) {
    if (reach <= 0.0) return vec4(0.0);
    vec4 colour = textureLod(colours, start - cubemap.position + reach * direction, level);
    return cubemap.weight * vec4(cubemap.intensity * colour.rgb, clamp(colour.a, 0.0, 1.0));
}

// How far a ray goes until it is `distance` from a centre. `offset` is its start from there, and `direction` is a unit.
float tw_reach_to_sphere(vec3 offset, vec3 direction, float distance) {
    float along = dot(offset, direction);
    return sqrt(max(along * along + distance * distance - dot(offset, offset), 0.0)) - along;
}

// Improves on a reach by the cubemap's distances (Szirmay-Kalos et al. 2005). A ray that finds the sky keeps its last.
float tw_local_cubemap_reach(TwLocalCubemap cubemap, samplerCube distances, vec3 start, vec3 direction, float reach) {
    const int STEPS = 2;
    vec3 offset = start - cubemap.position;
    for (int i = 0; i < STEPS && reach > 0.0; i++) {
        float distance = textureLod(distances, offset + reach * direction, 0.0).x;
        // Infinity and NaN, as bits, lie above every distance, and so does all that is negative.
        if (floatBitsToUint(distance) - 1u < floatBitsToUint(1e9)) reach = tw_reach_to_sphere(offset, direction, distance);
    }
    return reach;
}

// Lays a cubemap over `behind`, for the GGX lobe of a perceptual roughness, as metal needs. The cubemap's mips do the
// blurring, and it fades out of a lobe that is much wider than the last.
vec3 tw_over_local_cubemap(vec3 behind, TwLocalCubemap cubemap, samplerCube colours, vec3 start, vec3 direction, float reach, float roughness) {
    const float FADING_LEVELS = 3.0;
    float level = log2(max(roughness * roughness * cubemap.side, 1.0));
    vec4 colour = tw_local_cubemap(cubemap, colours, start, direction, reach, level);
    colour *= clamp(1.0 - (level - float(textureQueryLevels(colours))) / FADING_LEVELS, 0.0, 1.0);
    return colour.rgb + (1.0 - colour.a) * behind;
}

#endif
