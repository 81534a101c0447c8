// The engine's opaque scene: an island on a sandy bed, under a plain sky.
#ifndef ISLAND_H
#define ISLAND_H

#include "engine.h"

typedef struct {
    float view_from_world[16], clip_from_view[16];
} Camera;

typedef struct {
    Image colour, depth;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} Island;

extern const Camera CAMERA;
extern const VkViewport VIEWPORT;
extern const float SKY[3];

Island island_create(const Engine *engine);
// Leaves the colour and the depth as attachments. The last frame has finished.
void island_draw(const Engine *engine, const Island *island);
void island_destroy(const Engine *engine, const Island *island);

#endif
