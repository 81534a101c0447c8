// For a host's own fragment or hit shader on the water's mesh. Bind MeshDraw's descriptor set as TW_SET.
#ifndef TW_BINDINGS_MESH_GLSL
#define TW_BINDINGS_MESH_GLSL
#define TW_ON_SCREEN TW_HAS(TW_WITH_SCENE)
#include "pixel.glsl"
#include "samples.glsl"

// A point of the mesh that a ray meets.
struct TwMeshPoint {
    // The three attributes of a vertex. The last is not interpolated.
    vec3 position;
    vec2 displacement;
    uint body;
    // Of the triangle, of any length and on either side: cross(dFdx(position), dFdy(position)).
    vec3 face_normal;
    // Where the ray starts: 0 for the frame's own view, and else such as one eye of two.
    vec3 eye;
    // ivec2(gl_FragCoord.xy), or in a hit shader any pixel.
    ivec2 pixel;
};

// Where a ray from `eye` has hit a triangle, from the weights that Vulkan gives its second and third corners. The
// frame must have no scene, with which every ray is its pixel's.
TwMeshPoint tw_mesh_point(TwMeshVertex corners[3], vec2 barycentrics, vec3 eye) {
    mat3 positions;
    mat3x2 displacements;
    for (int i = 0; i < 3; i++) {
        positions[i] = vec3(corners[i].position[0], corners[i].position[1], corners[i].position[2]);
        displacements[i] = unpackHalf2x16(corners[i].displacement);
    }
    vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    vec3 face_normal = cross(positions[1] - positions[0], positions[2] - positions[0]);
    return TwMeshPoint(positions * weights, displacements * weights, corners[0].body, face_normal, eye, ivec2(0));
}

// The height of the sea's triangles near the eye, which no smooth surface would match closely enough for a lens.
float tw_mesh_height(vec2 point, float height) {
    // From further than this, a smooth height tells the side well enough.
    const float NEAR = 0.25;
    float spacing = tw_water.mesh_lattice.z, level = tw_water.surface.sea.level;
    float smoothed = level + tw_lod_surface(tw_surface_maps, tw_water.surface, tw_water.lod, point).y;
    if (abs(height - smoothed) > NEAR) return smoothed;
    vec2 place = (point - tw_water.mesh_lattice.xy) / spacing, cell = floor(place), within = place - cell;
    // A cell is split from its least corner to its greatest.
    vec2 middle = within.x > within.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec3 shares = vec3(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));
    [[dont_unroll]] for (int corner = 0; corner < 3; corner++) {
        vec2 vertex = tw_water.mesh_lattice.xy + spacing * (cell + (corner == 1 ? middle : vec2(corner / 2)));
        level += shares[corner] * tw_lod_surface(tw_surface_maps, tw_water.surface, tw_water.lod, vertex).y;
    }
    return level;
}

// Which water a pixel's ray starts in, before it has met any.
TwHit tw_lens(inout TwPixel pixel) {
    TwHit hit = tw_no_hit(pixel.far);
    if (!TW_HAS(TW_WITH_SUBMERSION)) return hit;
    tw_start_outside_dry_volumes(pixel);
    if (pixel.near >= pixel.far) return hit;
    vec3 start = tw_along(pixel.ray, pixel.near);
    if (TW_HAS(TW_WITH_SEA) && !tw_is_dry_at(start.xz)) {
        float gap = start.y - tw_mesh_height(start.xz, start.y);
        hit.from_below = gap < 0.0;
        hit.clearance = abs(gap);
    }
    tw_immerse_inland(start, pixel.far, hit);
    return hit;
}

// Where a river runs into other water, the triangles of either may be in front, and both stand for the two together.
void tw_join_waters(vec3 position, inout TwHit hit) {
    if (tw_is_river(hit.body)) {
        TW_EACH_LAKE(lake) {
            float joining = tw_joining(position.y - TW_INLAND(lake).high);
            if (joining > 0.0 && tw_in_lake(lake, position.xz)) hit = TwHit(true, false, hit.eye_depth, hit.clearance, vec3(0.0), hit.body, lake, joining, true);
        }
        if (hit.joining == 0.0 && TW_HAS(TW_WITH_SEA)) hit.joining = tw_joining(position.y - tw_sea_height(tw_surface_maps, tw_water.surface, position.xz));
        return;
    }
    TW_EACH_RIVER(river) {
        if (!tw_within(TW_INLAND(river).bounds, position.xz)) continue;
        TwRiverPoint there = tw_river_at(river, position.xz);
        float joining = tw_joining(position.y - there.height);
        if (there.dryness <= 0.0 && joining > 0.0) hit = TwHit(true, false, hit.eye_depth, hit.clearance, vec3(0.0), river, hit.body, joining, true);
    }
}

// No hit is found in a dry volume, beyond the edge of a river or of shallow water, behind the host's scene, or on the
// underside of other water than the eye is in.
TwHit tw_mesh_hit(TwMeshPoint point, out TwPixel pixel) {
    // A ray far off the view's axis counts as at least this share of its length deep.
    const float LEAST_DEPTH = 0.5;
    // In metres. With no scene, the lens is at the eye, and the host's near plane may lie across the surface from it.
    const float IN_DOUBT = 0.5, IN_DOUBT_ON_SCREEN = 0.05;
    vec3 ray = point.position - point.eye;
    float eye_depth;
    if (TW_ON_SCREEN) {
        pixel = tw_pixel(tw_scene_depth, tw_water.view, point.pixel);
        ray = pixel.ray.direction;
        eye_depth = dot(point.position - pixel.ray.origin, ray) / dot(ray, ray);
    } else {
        eye_depth = max(max((tw_water.view.pixel_from_local * vec4(ray, 0.0)).w, LEAST_DEPTH * length(ray)), 1e-6);
        ray /= eye_depth;
        pixel = TwPixel(point.pixel, TwSubsample(0, vec2(0.5)), TwRay(point.eye, ray, vec2(0.0)), 0.0, TW_NOTHING);
    }
    TwHit hit = tw_lens(pixel);
    bool is_underside = dot(point.face_normal, ray) * point.face_normal.y > 0.0;
    if (hit.from_below ? hit.body != point.body : point.body != 0 && is_underside) return hit;
    if (point.body == 0 && tw_is_dry_at(point.position.xz)) return hit;
    // A sliver at the horizon may seem to face either way, so the face counts only where the lens is in doubt.
    bool from_below = hit.clearance < (TW_ON_SCREEN ? IN_DOUBT_ON_SCREEN : IN_DOUBT) ? is_underside : hit.from_below;
    vec3 unbent = tw_unbent(point.position);
    if (tw_is_river(point.body)) {
        TwRiverPoint river = tw_river_at(point.body, point.position.xz);
        if (!hit.from_below && river.dryness > 0.0) return hit;
        // The flow map is finer than its triangles, so one step of Newton's method brings the point nearer to it.
        float closing = ray.y - dot(river.slope, ray.xz), most = TW_INLAND(point.body).spacing / length(ray);
        if (abs(closing) > 1e-6) eye_depth += clamp((river.height - unbent.y) / closing, -most, most);
    }
    if (eye_depth < pixel.near || eye_depth >= pixel.far || tw_leave_dry_volumes(pixel.ray, eye_depth, eye_depth) > eye_depth) return hit;

    // Far triangles have no waves, and are so large that they sag under the planet's curve.
    bool has_waves = point.body == 0 && tw_lod_radius(tw_water.lod, unbent.xz) < tw_water.lod.extent;
    float height = has_waves ? unbent.y - tw_water.surface.sea.level : 0.0;
    hit = TwHit(true, from_below, eye_depth, hit.clearance, vec3(point.displacement, height).xzy, point.body, 0u, 0.0, true);
    if (!from_below) tw_join_waters(unbent, hit);
    return hit;
}

// The water at a point, for a host's own lighting. False if there is none, and the fragment is to be discarded.
bool tw_mesh_sample(TwMeshPoint point, out TwSurfaceSample here) {
    TwPixel pixel;
    TwHit hit = tw_mesh_hit(point, pixel);
    if (!hit.found) return false;
    TwBody body = tw_bare_body(pixel, hit);
    here = tw_sample(pixel, hit, body);
    return true;
}

vec4 tw_mesh_pixel(TwPixel pixel, TwHit hit) {
    TwBody body = tw_bare_body(pixel, hit);
    TwSurfaceSample here;
    if (hit.found) here = tw_sample(pixel, hit, body);
    else tw_add_medium(pixel, hit, body);
    if (tw_water.show != TW_SHOW_FINAL) return tw_shown(pixel, hit, here);
    vec3 water = hit.found ? tw_light_sample(pixel, hit, body, here, tw_sunlit(here.position)) : vec3(0.0);
    vec4 scene = TW_ON_SCREEN ? tw_own_colour(pixel.place, pixel.subsample.index) : vec4(0.0);
    vec4 colour = tw_finish_pixel(pixel, hit, body, water, scene);
    return vec4(tw_encoded(colour.rgb), colour.a);
}

// The same in the library's lighting.
bool tw_mesh_colour(TwMeshPoint point, out vec4 colour) {
    TwPixel pixel;
    TwHit hit = tw_mesh_hit(point, pixel);
    if (hit.found) colour = tw_mesh_pixel(pixel, hit);
    return hit.found;
}

// The host's scene at a pixel that the mesh does not cover: wetted, sprayed, or seen from under water. It needs the
// scene's images.
vec4 tw_background_colour(ivec2 place) {
    TwPixel pixel = tw_pixel(tw_scene_depth, tw_water.view, place);
    TwHit hit = tw_lens(pixel);
    hit.found = false;
    return tw_mesh_pixel(pixel, hit);
}

#endif
