// Flies a puff, lights it, and makes it a splat on the screen. No particles are kept: a thread is one puff, and where
// that is follows from the time and a hash. Whoever includes this defines water_height.
#define TW_SPRAY_ACCESS
#include "../include/bindings/light.glsl"
#include "../include/bindings/spray.glsl"

layout(local_size_x = TW_SPRAY_GROUP) in;
#include "spray_lights.glsl"
layout(binding = 16) uniform Air {
    vec2 wind;
    // How far from the eye a ray may start.
    float lens_reach;
    // Of this dispatch, among the view's groups.
    uint first_group;
} air;

// The height of water where there is none.
const float NO_WATER = -1e9;

// The highest water at a point that is not over `ceiling`.
float water_height(vec2 point, float ceiling);

// Some spray as it was thrown.
struct Puff {
    vec3 origin;
    vec3 velocity;
    // That of what threw it. It is drawn out along the difference.
    vec3 motion;
    // In seconds.
    float age;
    float life;
    // At the end of its life, and how far it reaches on the level if that is more.
    float radius;
    float breadth;
    // Its optical depth summed over its area, in square metres; 0 for no puff.
    float cover;
    // From 0 for drops, through white water, to 1 for mist.
    float mist;
    // How closely it follows the waves that it is blown over.
    float skimming;
    uint hash;
};

// Where it has got to: an ellipsoid, drawn out along `streak`.
struct Cloud {
    vec3 centre;
    // On the level, and upright.
    vec2 radii;
    vec3 streak;
    float cover;
    float mist;
    // From 0 in the air to 1 as foam on the water.
    float settled;
    // How far it lies under the surface, if it is bubbles.
    float depth;
    uint hash;
};

const Puff NO_PUFF = Puff(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0u);
const Cloud NO_CLOUD = Cloud(vec3(0.0), vec2(0.0), vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0u);

// Four numbers from 0 to 1. `which` gives others from the same hash.
vec4 randoms(uint hash, uint which) {
    return unpackUnorm4x8(tw_hash(hash + which));
}

// A vector whose parts are each from -1 to 1, and mostly near 0.
vec3 scatter(uint hash, uint which) {
    return randoms(hash, which).xyz - randoms(~hash, which).xyz;
}

// Rises quickly from 0 as a life starts, and falls slowly back to it.
float presence_in_life(float lived) {
    const float RISEN = 0.07, FALLING = 0.35;
    return tw_sat(lived / RISEN) * (1.0 - smoothstep(FALLING, 1.0, lived));
}

// Under gravity, and drag towards the wind that is linear in the speed.
struct Flight {
    vec3 origin;
    vec3 terminal_velocity;
    vec3 excess_velocity;
    float relaxation;
};

Flight flight_of(Puff puff) {
    // Of drops and of mist: the seconds in which the air takes hold, and the share of gravity that its eddies leave.
    const vec2 RELAXATION = vec2(6.0, 0.45), WEIGHT = vec2(1.0, 0.03);
    float lightness = puff.mist * puff.mist, relaxation = RELAXATION.x * pow(RELAXATION.y / RELAXATION.x, lightness);
    vec3 terminal = vec3(air.wind, -TW_GRAVITY * mix(WEIGHT.x, WEIGHT.y, lightness) * relaxation).xzy;
    return Flight(puff.origin, terminal, puff.velocity - terminal, relaxation);
}

vec3 position_after(Flight flight, float time) {
    return flight.origin + flight.terminal_velocity * time + flight.excess_velocity * (flight.relaxation * (1.0 - exp(-time / flight.relaxation)));
}

vec3 velocity_after(Flight flight, float time) {
    return flight.terminal_velocity + flight.excess_velocity * exp(-time / flight.relaxation);
}

// When it came down to a height, if that was before `age`.
float landing_time(Flight flight, float height, float age) {
    const int HALVINGS = 10;
    float time = age, stride = age;
    [[dont_unroll]] for (int i = 0; i < HALVINGS; i++) {
        stride *= 0.5;
        if (position_after(flight, time - stride).y < height && velocity_after(flight, time - stride).y < 0.0) time -= stride;
    }
    return time;
}

// With `as_bubbles`, it is what the puff has driven under the surface.
Cloud cloud_of(Puff puff, bool as_bubbles) {
    // A puff starts with this share of its radius. It is drawn out by its motion in this many seconds, up to some radii.
    const float FIRST_RADIUS = 0.4, STREAKING = 0.2, LONGEST_STREAK = 4.0, TAIL = 0.55;
    // It falls into no water that is this many metres over its origin.
    const float HEADROOM = 1.0;
    // Foam takes this many seconds to settle, is this flat, and has this share of the puff's cover.
    const float SETTLING = 0.2, FLATNESS = 0.06, FOAM_COVER = 0.6;
    // Bubbles sink by this share of the way that the puff would have fallen in the air in these seconds.
    const float PLUNGE = 0.3;
    if (puff.cover <= 0.0) return NO_CLOUD;

    Flight flight = flight_of(puff);
    float flown = puff.age, water, lived = puff.age / puff.life;
    vec3 centre;
    // Once where it would be, and again where it came down.
    [[dont_unroll]] for (int pass = 0; pass < 2; pass++) {
        centre = position_after(flight, flown);
        water = water_height(centre.xz, puff.skimming > 0.0 ? TW_NOTHING : puff.origin.y + HEADROOM);
        float lift = water > NO_WATER ? puff.skimming * (water - puff.origin.y) : 0.0;
        centre.y += lift;
        if (pass == 1 || centre.y >= water) break;
        flown = landing_time(flight, water - lift, puff.age);
    }
    float radius = puff.radius * mix(FIRST_RADIUS, 1.0, sqrt(lived)), afloat = puff.age - flown, settled = tw_smoothstep(0.0, SETTLING, afloat);
    // Its tail is still on the way up as its head turns over.
    vec3 velocity = velocity_after(flight, flown), streak = STREAKING * (1.0 - settled) * (velocity_after(flight, TAIL * flown) - puff.motion);
    streak *= min(LONGEST_STREAK * radius / (length(streak) + 1e-6), 1.0);
    if (afloat > 0.0) centre.y = water;
    Cloud cloud = Cloud(centre, vec2(max(radius, puff.breadth), radius), streak, puff.cover * presence_in_life(lived), puff.mist, 0.0, 0.0, puff.hash);
    if (as_bubbles) {
        cloud.depth = 1e-3 + abs(velocity.y) * PLUNGE * (1.0 - exp(-afloat / PLUNGE));
        cloud.centre.y -= cloud.depth;
        cloud.cover *= settled;
    } else {
        cloud.radii.y *= mix(1.0, FLATNESS, settled);
        cloud.cover *= mix(1.0, FOAM_COVER, settled);
        cloud.settled = settled;
    }
    return cloud;
}

// Radiance for each unit of irradiance from a light at an angle with this cosine to the eye's ray. Single drops throw
// light forwards (Henyey and Greenstein 1941), and many together throw it every way.
float spray_phase(float cosine) {
    const float EVERY_WAY = 0.2, FORWARDS = 0.4, ANISOTROPY = 0.7;
    float apart = 1.0 + ANISOTROPY * (ANISOTROPY - 2.0 * cosine);
    return EVERY_WAY + FORWARDS * (1.0 - ANISOTROPY * ANISOTROPY) / (4.0 * TW_PI * apart * sqrt(apart));
}

// Its radiance without the sun, and its share of the sun's irradiance. Bubbles are brightened by what `clearness` thins them.
vec4 light_of(Cloud cloud, vec3 point, vec3 direction, float distance, float clearness) {
    const float ALBEDO = 0.92;
    // Shadows are read at the corners of a tetrahedron this share of its size, so that a puff passes into one slowly.
    const float SHADOW_SPREAD = 0.35;
    // Bubbles pass on this share of the daylight in each steradian: the first where they shade each other, the second where not.
    const vec2 BUBBLE_PHASE = vec2(0.25, 0.8);
    // Puffs of spray shade each other too, and this scales the sun on them.
    const vec2 SHADING = vec2(0.3, 1.7);
    TwDaylight day = tw_water.day;
    float sunlit = 0.0, unshaded = tw_square(randoms(cloud.hash, 9).w);
    [[unroll]] for (int corner = 0; corner < 4; corner++) {
        vec3 offset = SHADOW_SPREAD * cloud.radii.xyx * (2.0 * vec3(corner & 1, corner >> 1, (corner ^ corner >> 1) & 1) - 1.0);
        sunlit += 0.25 * tw_sun_visibility(tw_shadow_maps, tw_water.shadows, tw_sunbeam_entry(day, cloud.centre, cloud.depth) + offset, true);
    }
    vec3 ambient = tw_ambient_light(), radiance = vec3(0.0);
    for (uint word = 0; TW_HAS(TW_WITH_LIGHTS) && 32 * word < tw_water.light_count; word++) {
        for (uint bits = nearby_lights[word]; bits != 0; bits &= bits - 1) {
            TwLight light = tw_lights[32 * word + findLSB(bits)];
            // A lamp inside a puff lights all of it.
            light.radius = max(light.radius, cloud.radii.x);
            TwArrival arrival = tw_arrival(light, point);
            radiance += arrival.irradiance * spray_phase(dot(direction, arrival.direction));
        }
    }
    TwDye dye = tw_water.material.dye;
    vec3 glow = TW_FOAM_TRANSMITTANCE * dye.emission;
    if (cloud.depth > 0.0) {
        radiance += mix(BUBBLE_PHASE.x, BUBBLE_PHASE.y, unshaded) * (tw_skylight_in_water(ambient) + sunlit * tw_sunlight_in_water(day));
        float eye_depth = cloud.depth + cloud.centre.y;
        return vec4(tw_through_water(dye.foam_colour * radiance / clearness, tw_water.material.medium, day, ambient, 1.0, eye_depth, direction, distance) + glow, 0.0);
    }
    float phase = mix(mix(SHADING.x, SHADING.y, unshaded) * spray_phase(dot(direction, day.sun_direction)), ALBEDO / TW_PI * day.sun_direction.y, cloud.settled);
    // A sun that has set lights nothing.
    const float SETTING_SUN = 0.01;
    return vec4(dye.foam_colour * (ALBEDO * ambient + radiance) + glow, sunlit * max(phase, 0.0) * tw_sat(1.0 + day.sun_direction.y / SETTING_SUN));
}

// Writes a cloud's splat, and gives the first and last tiles that it reaches. Those that are larger on the screen than
// `crowded`, in heights of it, give way to a few denser ones.
bool write_splat(Cloud cloud, uint splat, float crowded, out ivec4 tiles) {
    // No splat's radius is under this many pixels, so a small one fades rather than twinkles.
    const float LEAST_RADIUS = 2.0;
    // It fades out between these multiples of its radius from the eye, and these shares of the viewport from its middle.
    const vec2 NEAREST = vec2(0.6, 1.8), OUTERMOST = vec2(0.8, 1.0);
    // It fades out under twice this optical depth, or less if its radius is under this many pixels.
    const float FAINTEST = 0.005, CHEAP_RADIUS = 16.0;
    const float DENSEST = 2.5, MOST_THICKENING = 5.0, THINNING = 0.3;
    // Drops show once their cells are this many pixels wide, and while a pixel is less than this many metres.
    const vec2 DROP_CELLS = vec2(2.5, 5.0), DROP_PIXELS = vec2(0.02, 0.06);
    // The mist at which drops have given way to white water, and from which that turns smooth.
    const vec2 KINDS = vec2(0.45, 0.55);
    const float RAGGEDNESS_OF_MIST = 0.6, FOAM_TEXELS = 512.0;
    // Between these mips the noise is averaged away, and would only wear a splat down.
    const vec2 FLAT_LEVELS = vec2(4.0, 6.5);

    TwView view = tw_water.view;
    vec3 point = tw_bent(cloud.centre);
    vec4 projected = view.pixel_from_local * vec4(point, 1.0);
    if (cloud.cover <= 0.0 || projected.w <= 0.0) return false;
    vec2 pixel = projected.xy / projected.w, centre = pixel - vec2(view.corner), from_middle = abs(centre / vec2(view.size) - 0.5);
    TwRay ray = tw_ray(view, pixel);
    float eye_depth = dot(point - ray.origin, ray.direction) / dot(ray.direction, ray.direction), reach = length(ray.direction);
    float shown = smoothstep(NEAREST.x, NEAREST.y, (eye_depth - tw_eye_depth(view, ray, view.near_depth)) / cloud.radii.x)
                * (1.0 - smoothstep(OUTERMOST.x, OUTERMOST.y, max(from_middle.x, from_middle.y)));
    if (!tw_is_finite(shown) || shown <= 0.0) return false;

    // The ellipsoid's axes on the screen, and from them the ellipse's covariance (Zwicker and others 2001).
    mat4 rows = transpose(view.pixel_from_local);
    vec3 right = (rows[0].xyz - pixel.x * rows[3].xyz) / projected.w, down = (rows[1].xyz - pixel.y * rows[3].xyz) / projected.w;
    vec4 xs = vec4(right * cloud.radii.xyx, dot(right, cloud.streak)), ys = vec4(down * cloud.radii.xyx, dot(down, cloud.streak));
    vec2 variances = vec2(dot(xs, xs), dot(ys, ys)) + LEAST_RADIUS * LEAST_RADIUS, extent = sqrt(variances);
    float shear = dot(xs, ys) / variances.y, across = sqrt(max(variances.x - shear * shear * variances.y, LEAST_RADIUS * LEAST_RADIUS));
    if (any(lessThan(vec4(centre + extent, vec2(view.size) - centre + extent), vec4(0.0)))) return false;

    vec4 random = randoms(cloud.hash, 9);
    float kept = tw_square(min(crowded * float(view.size.y) * inversesqrt(across * extent.y), 1.0)), width = tw_pixel_width(view, eye_depth);
    shown *= tw_sat((1.0 + THINNING - random.z / kept) / THINNING);
    // Spray is laid over what is fogged already, so fog thins it instead. Water thins bubbles, and so leaves its shafts before them.
    float clearness = cloud.depth > 0.0 ? exp(-tw_water.material.medium.extinction.g * eye_depth * reach)
                    : tw_fog_transmittance(tw_water.fog, ray.origin.y, cloud.centre.y, eye_depth * reach) * tw_sat(tw_fog_volume_at(pixel, eye_depth).a);
    shown *= clearness;
    vec3 direction = ray.direction / reach;
    // Foam lies flat, so from a slant there is less of it to see.
    float cover = cloud.cover * min(1.0 / kept, MOST_THICKENING) * mix(1.0, abs(direction.y), cloud.settled);
    float optical_depth = shown * min(cover / (TW_SPLAT_MEAN * TW_PI * across * extent.y * width * width), DENSEST);
    optical_depth *= tw_sat(optical_depth / (FAINTEST * min(extent.y / CHEAP_RADIUS, 1.0)) - 1.0);
    if (!tw_is_finite(optical_depth) || optical_depth <= 0.0) return false;

    // Foam is wholly in front of the water that it lies on.
    float thickness = length(direction * cloud.radii.xyx) / reach + 1e-3;
    float front = eye_depth - thickness * mix(0.7, 1.5, cloud.settled), share_a_metre = mix(0.7, 1.5, cloud.settled) / thickness;
    TwSplatShape shape = TwSplatShape(centre, vec3(1.0 / across, -shear / across, 1.0 / extent.y), front, cloud.depth > 0.0 ? -share_a_metre : share_a_metre);

    vec4 light = light_of(cloud, point, direction, eye_depth * reach, clearness);
    float narrowest = min(across, extent.y), mist = cloud.mist;
    float drops = tw_sat(1.0 - mist / KINDS.x) * (1.0 - cloud.settled) * smoothstep(DROP_CELLS.x, DROP_CELLS.y, narrowest / TW_SPLAT_CELLS)
                * (1.0 - smoothstep(DROP_PIXELS.x, DROP_PIXELS.y, width));
    float level = log2(TW_SPLAT_TEXTURE_RADIUS * FOAM_TEXELS * inversesqrt(narrowest * sqrt(across * extent.y)));
    float raggedness = mix(1.0, RAGGEDNESS_OF_MIST, smoothstep(KINDS.y, 1.0, mist)) * (1.0 - smoothstep(FLAT_LEVELS.x, FLAT_LEVELS.y, level));
    ivec2 texel = tw_splat_texel(splat);
    imageStore(tw_spray, texel, tw_pack_splat_shape(shape, view));
    imageStore(tw_spray, texel + ivec2(1, 0), tw_pack_splat_look(TwSplatLook(light.rgb, light.a, optical_depth, level, random.xy, raggedness, drops)));
    tiles = ivec4(clamp(vec4(centre - extent, centre + extent), vec4(0.0), vec4(view.size.xyxy - 1))) >> tw_water.spray.tile_bits.xyxy;
    return true;
}

const uint LINES = TW_SPRAY_COLUMNS + TW_SPRAY_ROWS;
shared uint masks[4 * LINES];

// Every thread of the workgroup calls it.
void draw(Cloud cloud, float crowded) {
    uint thread = gl_LocalInvocationIndex, group = air.first_group + gl_WorkGroupID.x, word = thread / 32, bit = 1u << thread % 32;
    for (uint index = thread; index < 4 * LINES; index += TW_SPRAY_GROUP) masks[index] = 0;
    if (TW_HAS(TW_WITH_LIGHTS)) find_nearby_lights(tw_bent(cloud.centre), cloud.cover > 0.0);
    barrier();
    ivec4 tiles;
    if (write_splat(cloud, group * TW_SPRAY_GROUP + thread, crowded, tiles)) {
        for (int column = tiles.x; column <= tiles.z; column++) atomicOr(masks[4 * column + word], bit);
        for (int row = tiles.y; row <= tiles.w; row++) atomicOr(masks[4 * (TW_SPRAY_COLUMNS + row) + word], bit);
    }
    barrier();
    for (uint line = thread; line < LINES; line += TW_SPRAY_GROUP) {
        imageStore(tw_spray, tw_spray_mask_texel(line, group), uvec4(masks[4 * line], masks[4 * line + 1], masks[4 * line + 2], masks[4 * line + 3]));
    }
}
