// Springs and hulls, in cells and steps from the domain's corner.

const int MOST_SOURCES = 256;

struct Spring {
    vec2 centre;
    float radius;
    // In a step, if it all went into one cell.
    float rise;
};

struct Hull {
    vec2 centre;
    vec2 velocity;
    // 1 / half its length and beam.
    vec2 shrink;
    float heading;
    float turning;
    float draught;
    float reach;
};

layout(binding = 4) uniform Sources {
    Spring springs[MOST_SOURCES];
    Hull hulls[MOST_SOURCES];
} sources;

// A bit for each that touches the tile.
shared uint near_springs[MOST_SOURCES / 32], near_hulls[MOST_SOURCES / 32];

// Runs the block that follows with `index` at each bit that is set among the first `total`.
#define FOR_EACH_NEAR(near, total, index) \
    for (uint word = 0; 32 * word < total; word++) \
        for (uint bits = near[word], index; index = 32 * word + findLSB(bits), bits != 0; bits &= bits - 1)

bool touches(ivec2 tile, vec2 centre, float reach) {
    vec2 apart = abs(centre - float(TILE) * (vec2(tile) + 0.5));
    return max(apart.x, apart.y) < reach + float(TILE / 2 + HALO + 1);
}

// The share of a spring's water that a cell gets. As differences of one curve, the shares add up to exactly 1.
float spring_share(Spring spring, ivec2 cell) {
    vec4 below = smoothstep(-1.0, 1.0, (vec4(cell, cell + 1) - spring.centre.xyxy) / spring.radius);
    return (below.z - below.x) * (below.w - below.y);
}

// The velocity of a column of water and hull together, along one axis. `later` is in steps since the hull was listed.
float with_hull(Hull hull, float later, vec2 point, int axis, float depth, float velocity) {
    // Some water always passes under, or a hull aground would be a dam that moves.
    const float MOST_OF_COLUMN = 0.8;
    float heading = hull.heading + hull.turning * later;
    vec2 offset = point - hull.centre - hull.velocity * later, bow = vec2(cos(heading), sin(heading));
    vec2 place = vec2(dot(offset, bow), dot(offset, vec2(-bow.y, bow.x))) * hull.shrink;
    float share = min(hull.draught * max(1.0 - dot(place, place), 0.0) / max(depth, FILM), MOST_OF_COLUMN);
    float own = (hull.velocity + hull.turning * vec2(-offset.y, offset.x))[axis];
    return mix(velocity, clamp(own, -FASTEST, FASTEST), share);
}
