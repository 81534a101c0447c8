// Stands in for the Vulkan loader, and makes a call fail once whenever a file in the current folder bears its name.
// The file holds the error's code.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void *Lookup(void *, const char *);
typedef int Acquire(void *, uint64_t, uint64_t, uint64_t, uint64_t, uint32_t *);
typedef int Present(void *, const void *);
typedef int Wait(void *, const void *, uint64_t);

static void *real(const char *name) { return dlsym(dlopen(getenv("REAL_LOADER"), RTLD_NOW), name); }

static int fault(const char *call) {
    int code = 0;
    FILE *file = fopen(call, "r");
    if (file && fscanf(file, "%d", &code) == 1) remove(call);
    if (file) fclose(file);
    return code;
}

static int acquire(void *device, uint64_t chain, uint64_t timeout, uint64_t semaphore, uint64_t fence, uint32_t *index) {
    const char *call = "vkAcquireNextImageKHR";
    int code = fault(call);
    return code ? code : ((Acquire *)real(call))(device, chain, timeout, semaphore, fence, index);
}

// A present that is refused has still waited on its semaphores.
static int present(void *queue, const void *info) {
    const char *call = "vkQueuePresentKHR";
    int result = ((Present *)real(call))(queue, info), code = fault(call);
    return code ? code : result;
}

static int wait_semaphores(void *device, const void *info, uint64_t timeout) {
    const char *call = "vkWaitSemaphores";
    int result = ((Wait *)real(call))(device, info, timeout), code = fault(call);
    return code ? code : result;
}

static void *of_device(void *device, const char *name) {
    if (!strcmp(name, "vkAcquireNextImageKHR")) return acquire;
    if (!strcmp(name, "vkQueuePresentKHR")) return present;
    if (!strcmp(name, "vkWaitSemaphores")) return wait_semaphores;
    return ((Lookup *)real("vkGetDeviceProcAddr"))(device, name);
}

void *vkGetInstanceProcAddr(void *instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") ? ((Lookup *)real("vkGetInstanceProcAddr"))(instance, name) : of_device;
}
