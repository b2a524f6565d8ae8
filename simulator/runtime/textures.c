#include "runtime/textures.h"

#include "runtime/arrays.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/postponed.h"
#include "runtime/repeats.h"
#include "runtime/states.h"

#include <stdlib.h>

/* A handle is one more than an index, and is never used again. */
static LIST(Texture *) objects;

const Texture *textures_find(uint64_t handle) {
    return handle - 1 < objects.count ? objects.items[handle - 1] : NULL;
}

/* Describes any resource as an array. */
static cudaError_t view_as_array(const cudaResourceDesc *resource, struct cudaArray *array,
                                 const char *call) {
    if (resource->resType == cudaResourceTypeArray) {
        if (!array_is_live(resource->res.array.array, call))
            return cudaErrorInvalidResourceHandle;
        *array = *resource->res.array.array;
        return cudaSuccess;
    }
    bool is_linear = resource->resType == cudaResourceTypeLinear;
    if (!is_linear && resource->resType != cudaResourceTypePitch2D)
        return sim_fail(cudaErrorInvalidValue, call, "%d is no type of resource.",
                        resource->resType);
    const __typeof__(resource->res.pitch2D) *plane = &resource->res.pitch2D;
    size_t texel_bytes = format_texel_bytes(&plane->desc, call);
    if (!texel_bytes)
        return cudaErrorInvalidChannelDescriptor;
    *array = (struct cudaArray){
        .rows = {plane->devPtr, is_linear ? 0 : plane->pitchInBytes},
        .extent = {is_linear ? resource->res.linear.sizeInBytes / texel_bytes : plane->width,
                   is_linear ? 1 : plane->height, 1},
        .format = plane->desc};
    const Region *region = region_holding(plane->devPtr, 1);
    if (!region || !array->extent.width || !array->extent.height)
        return sim_fail(cudaErrorInvalidValue, call, "It needs some device memory to read.");
    if (((uintptr_t)plane->devPtr - region->base) % sim_device.textureAlignment ||
        array->rows.pitch % sim_device.texturePitchAlignment)
        return sim_fail(cudaErrorInvalidValue, call,
                        "A texture starts at a multiple of %zu bytes, and its pitch is one of %zu.",
                        sim_device.textureAlignment, sim_device.texturePitchAlignment);
    return cudaSuccess;
}

static cudaError_t set_sampling(Texture *texture, const cudaTextureDesc *sampling, bool is_linear,
                                const char *call) {
    bool is_real = texture->kind == CHANNEL_FLOAT;
    if (((unsigned)sampling->sRGB | (unsigned)sampling->readMode) > 1)
        return sim_fail(cudaErrorInvalidValue, call,
                        "A field of the cudaTextureDesc was never set. Start from zeros: = {}.");
    if (sampling->sRGB)
        sim_unsupported("sRGB textures");
    texture->reads_normalised = sampling->readMode == cudaReadModeNormalizedFloat;
    if (texture->reads_normalised && (is_real || texture->channel_bytes == sizeof(uint32_t)))
        return sim_fail(cudaErrorInvalidNormSetting, call,
                        "Only integers of 8 or 16 bits can be read as normalised floats.");
    if (is_linear)
        return cudaSuccess;
    texture->filters = sampling->filterMode == cudaFilterModeLinear;
    if (texture->filters && !is_real && !texture->reads_normalised)
        return sim_fail(cudaErrorInvalidFilterSetting, call,
                        "Only texels that are read as floats can be filtered.");
    texture->has_normalised_coordinates = sampling->normalizedCoords;
    for (int axis = 0; axis < 3; axis++)
        texture->edges[axis] = (EdgeMode)sampling->addressMode[axis];
    memcpy(texture->border, sampling->borderColor, sizeof texture->border);
    return cudaSuccess;
}

/* With no `sampling`, it is a surface. */
static cudaError_t create(unsigned long long *handle, const cudaResourceDesc *resource,
                          const cudaTextureDesc *sampling, const char *call) {
    REQUIRE_LIVE_CONTEXT();
    if (!handle || !resource)
        return sim_fail(cudaErrorInvalidValue, call, "A pointer is null.");
    struct cudaArray array = {0};
    cudaError_t error = view_as_array(resource, &array, call);
    if (error)
        return error;
    if (!sampling && !(array.flags & cudaArraySurfaceLoadStore))
        return sim_fail(cudaErrorInvalidValue, call,
                        "A surface needs an array with cudaArraySurfaceLoadStore.");
    Texture texture = {.base = (uintptr_t)array.rows.ptr,
                       .pitch = array.rows.pitch,
                       .extent = {(int64_t)array.extent.width, (int64_t)array.extent.height,
                                  (int64_t)array.extent.depth},
                       .channels = array.format.z   ? 4
                                   : array.format.y ? 2
                                                    : 1,
                       .channel_bytes = (unsigned)array.format.x / 8,
                       .kind = (ChannelKind)array.format.f};
    if (sampling && (error = set_sampling(&texture, sampling,
                                          resource->resType == cudaResourceTypeLinear, call)))
        return error;
    *LIST_ADD(objects) = memcpy(zeroed(1, sizeof texture), &texture, sizeof texture);
    *handle = objects.count;
    return cudaSuccess;
}

static cudaError_t destroy(uint64_t handle, const char *call) {
    REQUIRE_LIVE_CONTEXT();
    if (!handle)
        return cudaSuccess;
    if (!textures_find(handle))
        return sim_fail(cudaErrorInvalidValue, call,
                        "The object was never created, or has been destroyed already.");
    postponed_run();
    free(objects.items[handle - 1]);
    objects.items[handle - 1] = NULL;
    repeats_forget();
    return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view) {
    if (view)
        sim_unsupported("resource views");
    return create(sampling ? texture : NULL, resource, sampling, __func__);
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return destroy(texture, __func__);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const cudaResourceDesc *resource) {
    return create(surface, resource, NULL, __func__);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return destroy(surface, __func__);
}
