#include "memory.h"

#include "base/arena.h"
#include "capture.h"
#include "entry.h"
#include "fast_mode.h"
#include "graph_memory.h"
#include "host_access.h"
#include "machine.h"
#include "shadow.h"
#include "sim/profile/profile_file.h"
#include "watch.h"

static struct allocation *allocations; /* those that live */
static size_t allocation_count;

static size_t device_bytes_left(const struct device *device)
{
    const size_t all = (machine()->memory_mib - machine()->taken_mib) << 20;
    const size_t used = device->bytes_used + device->graphs_use.now;
    return used < all ? all - used : 0;
}

/* Managed memory moves to a GPU as it is used, and back when that is full. So the host's memory
   adds to its limit, and it takes none away from cudaMalloc. */
static size_t most_bytes(enum space space, const struct device *device)
{
    if (space == IN_MANAGED)
        return host_bytes() + (machine()->memory_mib << 20) * device_count();
    if (space == IN_PINNED)
        return machine()->refuses_pinning ? 0 : (machine()->memory_mib << 20) * device_count();
    return device_bytes_left(device);
}

static struct allocation *allocation_of(const struct region *region)
{
    for (size_t i = allocation_count; region && i-- > 0;)
        if (allocations[i].region == region)
            return &allocations[i];
    return NULL;
}

static void add_allocation(struct region *region, struct device *device, unsigned flags)
{
    region->device = device->number;
    APPEND(allocations, allocation_count, (struct allocation){region, flags, NULL});
    device->bytes_used += region->space == IN_DEVICE ? region->bytes : 0;
    if (region->space != IN_DEVICE)
        watch_add_region(region);
}

cudaError_t allocate(void **pointer, size_t bytes, enum space space, struct device *device,
                     unsigned flags)
{
    REQUIRE(pointer);
    *pointer = NULL;
    if (bytes == 0)
        return cudaSuccess;

    /* A GPU would have got on with the frees in the queue, so their memory must not be missed. */
    if (bytes > device_bytes_left(device) && oldest_queued(cudaGraphNodeTypeMemFree))
        run_everything();
    const bool refused = bytes > most_bytes(space, device);
    regions_start_as_garbage &= !is_profiling() && !fast_mode();
    struct region *const region = refused ? NULL : region_allocate(bytes, space, call_site());
    if (!region)
        return refuse(cudaErrorMemoryAllocation);
    if (space != IN_DEVICE)
        shadow_guard(region->contents, bytes);
    add_allocation(region, device, flags);
    *pointer = region_pointer(region);
    return cudaSuccess;
}

void release(struct region *region, site where, const char *call_name)
{
    *allocation_of(region) = allocations[allocation_count - 1];
    allocation_count--;
    device_numbered(region->device)->bytes_used -= region->space == IN_DEVICE ? region->bytes : 0;
    watch_remove_region(region);
    if (region->space == IN_PINNED || region->space == IN_MANAGED)
        shadow_discard(region->contents, region->bytes);
    forget_region(region);
    region_free(region, where, call_name);
}

void release_everything(unsigned device)
{
    for (size_t i = allocation_count; i-- > 0;)
        if (allocations[i].region->device == device)
            release(allocations[i].region, call_site(), call.name);
}

size_t bytes_from_pool(const struct CUmemPoolHandle_st *pool)
{
    size_t bytes = 0;
    for (size_t i = 0; i < allocation_count; i++)
        bytes += allocations[i].pool == pool ? allocations[i].region->bytes : 0;
    return bytes;
}

struct allocation *allocation_to_free(const void *pointer, enum space space, const char *maker)
{
    const struct region *const region = region_of(pointer);
    const bool fits = region && region_pointer(region) == pointer &&
                      (region->space == IN_MANAGED ? IN_DEVICE : region->space) == space;
    if (fits && region->freed)
        fault(call_site(), "%s frees %s, which was already freed at %s by %s.%s", call.name,
              region_words(region).text, source_line(region->freed).text, region->freed_by,
              is_in_destructor(region->freed)
                  ? " A destructor freed it. An object that is passed by value, to a kernel too, "
                    "is copied, and the copy's destructor frees the array that both share."
                  : "");
    struct allocation *const allocation = fits ? allocation_of(region) : NULL;
    if (!allocation)
        fault(call_site(), "%s was given a pointer that did not come from %s.%s", call.name, maker,
              region ? words(" It points at offset %td of %s.",
                             (ptrdiff_t)((uintptr_t)pointer - region->start),
                             region_words(region).text)
                           .text
                     : "");
    return allocation;
}

static cudaError_t allocate_now(void **pointer, size_t bytes, enum space space, unsigned flags)
{
    TRY(refuse_during_capture());
    return allocate(pointer, bytes, space, current_device(), flags);
}

/* Freeing waits for every device that may use the memory. */
static cudaError_t free_now(const void *pointer, enum space space, const char *maker)
{
    if (!pointer)
        return cudaSuccess;
    TRY(refuse_during_capture());
    const struct region *const region = region_of(pointer);
    if (region && region->space == IN_DEVICE)
        run_users_of(region->device);
    else
        run_everything();
    if (space == IN_DEVICE && is_graph_array(pointer))
        free_graph_array_now(pointer);
    else
        release(allocation_to_free(pointer, space, maker)->region, call_site(), call.name);
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    BEGIN_CALL();
    if (available)
        *available = device_bytes_left(current_device());
    if (total)
        *total = machine()->memory_mib << 20;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    BEGIN_CALL();
    return allocate_now(pointer, bytes, IN_DEVICE, 0);
}

/* Each row is padded, so that all start on a boundary that suits the memory system. */
static cudaError_t allocate_rows(void **pointer, size_t *pitch, struct cudaExtent extent)
{
    REQUIRE(pitch && extent.width <= INT32_MAX);
    *pitch = (extent.width + TEXTURE_ALIGNMENT - 1) / TEXTURE_ALIGNMENT * TEXTURE_ALIGNMENT;
    size_t bytes = 0;
    if (__builtin_mul_overflow(*pitch, extent.height, &bytes) ||
        __builtin_mul_overflow(bytes, extent.depth, &bytes))
        return refuse(cudaErrorMemoryAllocation);
    return allocate_now(pointer, bytes, IN_DEVICE, 0);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    BEGIN_CALL();
    return allocate_rows(pointer, pitch, (struct cudaExtent){width, height, 1});
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent)
{
    BEGIN_CALL();
    REQUIRE(pointer);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return allocate_rows(&pointer->ptr, &pointer->pitch, extent);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    BEGIN_CALL();
    REQUIRE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    return allocate_now(pointer, bytes, IN_MANAGED, flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    BEGIN_CALL();
    return allocate_now(pointer, bytes, IN_PINNED, cudaHostAllocDefault);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    BEGIN_CALL();
    return allocate_now(pointer, bytes, IN_PINNED, flags);
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    BEGIN_CALL();
    if (machine()->refuses_pinning)
        return refuse(cudaErrorMemoryAllocation);
    REQUIRE(pointer && bytes > 0 && bytes < REGIONS_BYTES && !is_simulated_memory(pointer));
    for (size_t i = 0; i < allocation_count; i++) {
        const struct region *const other = allocations[i].region;
        if (other->start < (uintptr_t)pointer + bytes &&
            (uintptr_t)pointer < other->start + other->bytes)
            return refuse(cudaErrorHostMemoryAlreadyRegistered);
    }
    const char *const beyond = first_forbidden(pointer, bytes);
    if (beyond)
        fault(call_site(), "%s pins %zu bytes of host memory, but only %td of them are allocated.",
              call.name, bytes, beyond - (char *)pointer);
    add_allocation(region_adopt(pointer, bytes, call_site()), current_device(), flags);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer)
{
    BEGIN_CALL();
    return free_now(pointer, IN_DEVICE, "cudaMalloc");
}

cudaError_t cudaFreeHost(void *pointer)
{
    BEGIN_CALL();
    return free_now(pointer, IN_PINNED, "cudaMallocHost");
}

cudaError_t cudaHostUnregister(void *pointer)
{
    BEGIN_CALL();
    return free_now(pointer, IN_REGISTERED, "cudaHostRegister");
}

static const struct allocation *pinned_at(const void *pointer)
{
    const struct allocation *const allocation = allocation_of(region_of(pointer));
    const enum space space = allocation ? allocation->region->space : IN_DEVICE;
    return space == IN_PINNED || space == IN_REGISTERED ? allocation : NULL;
}

/* The host and the GPU share one range of addresses, so it is the same pointer. */
cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    BEGIN_CALL();
    REQUIRE(on_device && pinned_at(on_host) && flags == 0);
    *on_device = on_host;
    return cudaSuccess;
}

cudaError_t cudaHostGetFlags(unsigned *flags, void *on_host)
{
    BEGIN_CALL();
    const struct allocation *const allocation = pinned_at(on_host);
    REQUIRE(flags && allocation);
    *flags = allocation->flags;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    static const enum cudaMemoryType types[] = {[IN_DEVICE] = cudaMemoryTypeDevice,
                                                [IN_CONSTANT] = cudaMemoryTypeDevice,
                                                [IN_MANAGED] = cudaMemoryTypeManaged,
                                                [IN_PINNED] = cudaMemoryTypeHost,
                                                [IN_REGISTERED] = cudaMemoryTypeHost};
    BEGIN_CALL();
    REQUIRE(attributes);
    const struct region *const region = region_of(pointer);
    const bool known = region && region_holds(region, (uintptr_t)pointer, 1);

    /* One at a time, as CUDA 12's structure ends after these. */
    attributes->type = known ? types[region->space] : cudaMemoryTypeUnregistered;
    attributes->device = known ? (int)region->device : cudaInvalidDeviceId;
    attributes->devicePointer = known ? (void *)pointer : NULL;
    attributes->hostPointer = attributes->type == cudaMemoryTypeDevice ? NULL : (void *)pointer;
    return cudaSuccess;
}
