// Finds the lights that reach any of a workgroup's puffs, so that each puff need not try them all.

// A bit for each light.
shared uint nearby_lights[TW_LIGHT_WORDS];
// The box round the puffs, in whole metres: its least corner, and then minus its greatest.
shared int box[6];

// Every thread of the workgroup calls it, and then waits at a barrier.
void find_nearby_lights(vec3 point, bool has_puff) {
    const float FAR = 1e9;
    uint thread = gl_LocalInvocationIndex;
    if (thread < 6) box[thread] = int(FAR);
    if (thread < TW_LIGHT_WORDS) nearby_lights[thread] = 0;
    barrier();
    if (has_puff && tw_is_finite(point)) {
        point = clamp(point, -FAR, FAR);
        [[unroll]] for (int axis = 0; axis < 3; axis++) {
            atomicMin(box[axis], int(floor(point[axis])));
            atomicMin(box[3 + axis], int(floor(-point[axis])));
        }
    }
    barrier();
    vec3 least = vec3(box[0], box[1], box[2]), greatest = -vec3(box[3], box[4], box[5]);
    for (uint index = thread; index < tw_water.light_count; index += TW_SPRAY_GROUP) {
        TwLight light = tw_lights[index];
        if (tw_is_in_range(light, min(max(light.position, least), greatest))) atomicOr(nearby_lights[index / 32], 1u << index % 32);
    }
}
