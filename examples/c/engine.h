// What every engine already has: a device, a queue, images and a command buffer. It knows nothing of Tidewater.
#ifndef ENGINE_H
#define ENGINE_H

#include <vulkan/vulkan.h>

enum { WIDTH = 640, HEIGHT = 360 };

typedef struct {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} Engine;

typedef struct {
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
    VkFormat format;
    VkImageUsageFlags usage;
    VkImageSubresourceRange range;
} Image;

_Noreturn void fail(const char *what, const char *why);
void check_vulkan(VkResult result, const char *call);
#define VK(call) check_vulkan(call, #call)

// Headless, and under synchronization validation: any message ends the program.
Engine engine_create(void);
void engine_destroy(const Engine *engine);
void engine_begin(const Engine *engine);
// Submits the commands and waits for them.
void engine_finish(const Engine *engine);

Image image_create(const Engine *engine, VkFormat format, VkImageUsageFlags usage);
void image_destroy(const Engine *engine, const Image *image);
// Copies out an RGBA32F image that is ready to be the source of a transfer.
void image_read(const Engine *engine, const Image *image, float pixels[HEIGHT][WIDTH][4]);

#endif
