// Adds an ocean to a small C engine, writes the picture as a PPM file, and checks it.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tidewater.h>

#include "island.h"

#define TW(call) ((call) == TW_OK ? (void)0 : fail(#call, tw_last_error()))

static const TwAccess AS_COLOUR = {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                                   VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
static const TwAccess AS_DEPTH = {
    VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
static const TwAccess AS_SOURCE = {VK_PIPELINE_STAGE_2_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                                   VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};

static float pixels[HEIGHT][WIDTH][4];

static TwImage lend(const Image *image, TwAccess entry, TwAccess exit) {
    return (TwImage){image->image, image->view, image->format, {WIDTH, HEIGHT}, image->usage, entry, exit};
}

static void draw(const Engine *engine, const Island *island, const Image *output) {
    TwGpu *gpu;
    TW(tw_gpu_create(TW_INIT(TwGpuDesc, .get_instance_proc_addr = vkGetInstanceProcAddr, .instance = engine->instance,
                             .physical_device = engine->physical_device, .device = engine->device,
                             .frames_in_flight = 1, .synchronization2 = true, .debug_utils = true),
                     &gpu));
    TwSettings *weather;
    TwSea *sea;
    TwWaves *waves;
    TW(tw_settings_create("sea", &weather));
    TW(tw_set(weather, "wind_speed", 6));
    TW(tw_sea_create(weather, &sea));
    TW(tw_waves_create(gpu, TW_INIT(TwWavesDesc, .sea = sea), &waves));

    TwEnvironment *sky;
    TwWater *water;
    engine_begin(engine);
    TW(tw_gpu_begin_frame(gpu, 0));
    TwPanorama one_colour = {{1, 1}, (float[]){SKY[0], SKY[1], SKY[2]}};
    TW(tw_environment_from_panorama(gpu, engine->commands, &one_colour, &sky));
    TW(tw_water_create(gpu, engine->commands, &water));
    engine_finish(engine);

    TwView view = {.viewport = VIEWPORT};
    memcpy(view.view_from_world, CAMERA.view_from_world, sizeof view.view_from_world);
    memcpy(view.clip_from_view, CAMERA.clip_from_view, sizeof view.clip_from_view);
    for (uint64_t frame = 1; frame <= 3; frame++) {
        engine_begin(engine);
        TW(tw_gpu_begin_frame(gpu, frame));
        TW(tw_waves_record(waves, engine->commands, sea, frame / 60.0));
        island_draw(engine, island);
        TW(tw_water_record(water, engine->commands,
                           TW_INIT(TwWaterFrame, .sea = sea, .waves = waves, .environment = sky, .view = view,
                                   .sun = {{0.6f, 0.7f, -0.4f}, {2.6f, 2.5f, 2.3f}, 0.00465f},
                                   .scene_colour = lend(&island->colour, AS_COLOUR, AS_COLOUR),
                                   .scene_depth = lend(&island->depth, AS_DEPTH, AS_DEPTH),
                                   .output = lend(output, (TwAccess){AS_SOURCE.stage}, AS_SOURCE))));
        engine_finish(engine);
    }

    void *handles[] = {water, sky, waves, sea, weather, gpu};
    for (size_t index = 0; index < sizeof handles / sizeof *handles; index++) TW(tw_destroy(handles[index]));
}

static void write_picture(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) fail(path, "it cannot be opened for writing");
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        for (int channel = 0; channel < 3; channel++) {
            float linear = fminf(fmaxf(pixels[pixel / WIDTH][pixel % WIDTH][channel], 0), 1);
            fputc((int)(255 * powf(linear, 1 / 2.2f) + 0.5f), file);
        }
    }
    if (ferror(file) | fclose(file)) fail(path, "it could not be written");
}

static void expect(bool holds, const char *otherwise) {
    if (!holds) fail("the picture", otherwise);
}

static void check_picture(void) {
    const float *peak = pixels[HEIGHT / 2 + 10][WIDTH / 2];
    expect(peak[1] > 2 * peak[0] && peak[1] > 2 * peak[2], "the island's grass is hidden");
    int blue = 0, rippled = 0;
    for (int x = 0; x < WIDTH; x++) {
        const float *near = pixels[HEIGHT - 1][x], *further = pixels[HEIGHT - 5][x];
        expect(fabsf(pixels[0][x][2] - SKY[2]) < 0.01f, "the sky has changed");
        blue += near[2] > 1.5f * near[0];
        rippled += fabsf(near[1] - further[1]) > 0.02f * near[1];
    }
    expect(blue > 0.9 * WIDTH, "the sand in front is not under blue water");
    expect(rippled > 0.25 * WIDTH, "the water is flat");
}

int main(int count, char **arguments) {
    const char *path = count > 1 ? arguments[1] : "ocean.ppm";
    Engine engine = engine_create();
    Island island = island_create(&engine);
    Image output = image_create(&engine, VK_FORMAT_R32G32B32A32_SFLOAT,
                                VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    draw(&engine, &island, &output);
    image_read(&engine, &output, pixels);
    image_destroy(&engine, &output);
    island_destroy(&engine, &island);
    engine_destroy(&engine);

    write_picture(path);
    check_picture();
    printf("Wrote %s\n", path);
}
