#version 460
// Throws the spray of the host's emitters; see SprayEmitter in Rust.
#include "kernel.glsl"
// Puffs land on a surf that only spills, as its breakers would be compiled in at each use.
#define TW_SHAPE_BREAKS false
#include "spray_puffs.glsl"

// The puffs of a batch.
const uint BATCH = 32;

// Some of an emitter's puffs, in local space.
struct Batch {
    vec3 position;
    float spread;
    vec3 span;
    float radius;
    vec3 velocity;
    float mist;
    vec3 motion;
    // Of each puff.
    float cover;
    // A puff is thrown again after each life. These are the time in lives, and where that wraps.
    float clock;
    float lives;
    // For a burst, the lives that it lasts; else 0.
    float duration;
    float life;
    // How many puffs the emitter has, of which the last fades in, and this batch's first.
    float count;
    uint first;
    uint seed;
};

layout(binding = 17) readonly buffer Batches { Batch batches[]; };

float water_height(vec2 point, float ceiling) {
    const float FILTER_WIDTH = 0.2;
    float highest = NO_WATER;
    if (TW_HAS(TW_WITH_SEA) && !tw_is_dry_at(point)) {
        float height = tw_water.surface.sea.level + tw_surface_over(tw_surface_maps, tw_water.surface, point, FILTER_WIDTH).y;
        if (height - tw_water.material.wave_height < ceiling) highest = height;
    }
    TW_EACH_LAKE(lake) {
        float height = TW_INLAND(lake).high;
        if (height > highest && height < ceiling && tw_in_lake(lake, point)) highest = height;
    }
    TW_EACH_RIVER(river) {
        if (!tw_within(TW_INLAND(river).bounds, point)) continue;
        TwRiverPoint there = tw_river_at(river, point);
        if (there.dryness <= 0.0 && there.height < ceiling) highest = max(highest, there.height);
    }
    return highest;
}

Puff puff_of(Batch batch, uint index) {
    // The R2 sequence (Roberts 2018) keeps any number of puffs even in time and along the line.
    const vec2 STRIDE = vec2(0.7548777, 0.5698403);
    // Puffs differ by these shares in size and in mist, and start this share of their radius apart.
    const float SIZES = 0.35, MISTS = 1.6, SCATTER = 0.4;
    vec2 even = fract(tw_unit(batch.seed) + STRIDE * float(index));
    bool is_burst = batch.duration > 0.0;
    float delay = even.x * (is_burst ? min(batch.duration, 1.0) : 1.0), clock = batch.clock - delay, turn = floor(clock);
    float share = min(batch.count - float(index), 1.0);
    if (share <= 0.0 || is_burst && (turn < 0.0 || turn + delay >= batch.duration)) return NO_PUFF;

    uint turn_hash = tw_hash(batch.seed + uint(turn < 0.0 ? batch.lives - 1.0 : turn)), hash = tw_hash(turn_hash + index);
    vec4 random = randoms(hash, 0) - 0.5;
    float age = (clock - turn) * batch.life, size = 1.0 + 2.0 * SIZES * random.x;
    vec3 origin = batch.position + fract(even.y + tw_unit(turn_hash)) * batch.span - age * batch.motion + SCATTER * batch.radius * scatter(hash, 1);
    float mist = batch.mist + 2.0 * MISTS * random.y * batch.mist * (1.0 - batch.mist);
    return Puff(origin, batch.velocity + batch.spread * scatter(hash, 2), batch.motion, age, batch.life, size * batch.radius, 0.0, share * size * size * batch.cover, tw_sat(mist), 0.0, hash);
}

void main() {
    Batch batch = batches[gl_GlobalInvocationID.x / BATCH];
    bool is_under_water = TW_HAS(TW_WITH_SUBMERSION) && water_height(vec2(0.0), batch.position.y + batch.radius) > 0.0;
    draw(cloud_of(puff_of(batch, batch.first + gl_GlobalInvocationID.x % BATCH), is_under_water), TW_NOTHING);
}
