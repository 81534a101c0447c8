#include "engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *what, const char *why) {
    fprintf(stderr, "error: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

void check_vulkan(VkResult result, const char *call) {
    if (result >= 0) return;
    char code[32];
    snprintf(code, sizeof code, "VkResult %d", result);
    fail(call, code);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                 VkDebugUtilsMessageTypeFlagsEXT type,
                                                 const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity, (void)type, (void)user;
    fprintf(stderr, "error: validation: %s\n", data->pMessage);
    _Exit(EXIT_FAILURE); // exit() would take the layer apart while it is calling.
}

#define INSTANCE_FUNCTION(instance, name) ((PFN_##name)vkGetInstanceProcAddr(instance, #name))

static void create_instance(Engine *engine) {
    VkValidationFeaturesEXT synchronization = {
        VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    VkInstanceCreateInfo instance = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        &synchronization,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = 1,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = 2,
        .ppEnabledExtensionNames =
            (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME},
    };
    VK(vkCreateInstance(&instance, NULL, &engine->instance));
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message,
    };
    VK(INSTANCE_FUNCTION(engine->instance, vkCreateDebugUtilsMessengerEXT)(engine->instance, &messenger, NULL,
                                                                           &engine->messenger));
}

// Picks the first Vulkan 1.3 adapter that can draw, and returns the family of its queue.
static uint32_t choose_adapter(Engine *engine) {
    VkPhysicalDevice adapters[16];
    uint32_t adapter_count = 16;
    VK(vkEnumeratePhysicalDevices(engine->instance, &adapter_count, adapters));
    for (uint32_t index = 0; index < adapter_count; index++) {
        engine->physical_device = adapters[index];
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(adapters[index], &properties);
        VkQueueFamilyProperties families[16];
        uint32_t family_count = 16;
        vkGetPhysicalDeviceQueueFamilyProperties(adapters[index], &family_count, families);
        VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        for (uint32_t family = 0; family < family_count; family++) {
            if (properties.apiVersion >= VK_API_VERSION_1_3 && (families[family].queueFlags & needed) == needed)
                return family;
        }
    }
    fail("device", "none has Vulkan 1.3");
}

Engine engine_create(void) {
    Engine engine = {0};
    create_instance(&engine);
    uint32_t family = choose_adapter(&engine);
    VkDeviceCreateInfo device = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        &(VkPhysicalDeviceVulkan13Features){VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                            .synchronization2 = VK_TRUE, .dynamicRendering = VK_TRUE},
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = family, .queueCount = 1,
                                                        .pQueuePriorities = &(float){1}},
    };
    VK(vkCreateDevice(engine.physical_device, &device, NULL, &engine.device));
    vkGetDeviceQueue(engine.device, family, 0, &engine.queue);
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family};
    VK(vkCreateCommandPool(engine.device, &pool, NULL, &engine.pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = engine.pool,
                                            .commandBufferCount = 1};
    VK(vkAllocateCommandBuffers(engine.device, &commands, &engine.commands));
    return engine;
}

void engine_destroy(const Engine *engine) {
    vkDestroyCommandPool(engine->device, engine->pool, NULL);
    vkDestroyDevice(engine->device, NULL);
    INSTANCE_FUNCTION(engine->instance, vkDestroyDebugUtilsMessengerEXT)(engine->instance, engine->messenger, NULL);
    vkDestroyInstance(engine->instance, NULL);
}

void engine_begin(const Engine *engine) {
    VK(vkResetCommandPool(engine->device, engine->pool, 0));
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VK(vkBeginCommandBuffer(engine->commands, &begin));
}

void engine_finish(const Engine *engine) {
    VK(vkEndCommandBuffer(engine->commands));
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &engine->commands};
    VK(vkQueueSubmit(engine->queue, 1, &submit, VK_NULL_HANDLE));
    VK(vkQueueWaitIdle(engine->queue));
}

static VkDeviceMemory allocate(const Engine *engine, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(engine->physical_device, &offered);
    for (uint32_t type = 0; type < offered.memoryTypeCount; type++) {
        if (!(needs.memoryTypeBits >> type & 1) || (offered.memoryTypes[type].propertyFlags & flags) != flags) continue;
        VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, type};
        VkDeviceMemory memory;
        VK(vkAllocateMemory(engine->device, &info, NULL, &memory));
        return memory;
    }
    fail("memory", "no type fits");
}

Image image_create(const Engine *engine, VkFormat format, VkImageUsageFlags usage) {
    VkImageAspectFlags aspect = format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    Image made = {.format = format, .usage = usage, .range = {aspect, .levelCount = 1, .layerCount = 1}};
    VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = format,
                               .extent = {WIDTH, HEIGHT, 1}, .mipLevels = 1, .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT, .usage = usage};
    VK(vkCreateImage(engine->device, &image, NULL, &made.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(engine->device, made.image, &needs);
    made.memory = allocate(engine, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    VK(vkBindImageMemory(engine->device, made.image, made.memory, 0));
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = made.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format, .subresourceRange = made.range};
    VK(vkCreateImageView(engine->device, &view, NULL, &made.view));
    return made;
}

void image_destroy(const Engine *engine, const Image *image) {
    vkDestroyImageView(engine->device, image->view, NULL);
    vkDestroyImage(engine->device, image->image, NULL);
    vkFreeMemory(engine->device, image->memory, NULL);
}

void image_read(const Engine *engine, const Image *image, float pixels[HEIGHT][WIDTH][4]) {
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = HEIGHT * sizeof *pixels,
                               .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    VK(vkCreateBuffer(engine->device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(engine->device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(engine, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    VK(vkBindBufferMemory(engine->device, buffer, memory, 0));

    engine_begin(engine);
    VkBufferImageCopy copy = {.imageSubresource = {image->range.aspectMask, .layerCount = 1},
                              .imageExtent = {WIDTH, HEIGHT, 1}};
    vkCmdCopyImageToBuffer(engine->commands, image->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &copy);
    VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(engine->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host,
                         0, NULL, 0, NULL);
    engine_finish(engine);

    void *mapped;
    VK(vkMapMemory(engine->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    memcpy(pixels, mapped, info.size);
    vkDestroyBuffer(engine->device, buffer, NULL);
    vkFreeMemory(engine->device, memory, NULL);
}
