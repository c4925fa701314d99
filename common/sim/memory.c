/* Allocations. They lie far apart in one huge reserved range, and no address is used twice, so a
   stray pointer still shows which array it came from, even after that was freed. */
#include "sim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* The linker's marks: code and constants from the first to the second, then variables. */
extern char __executable_start[], __data_start[], _end[]; /* NOLINT(*reserved*,cert-dcl*) */

static const size_t arena_bytes = (size_t)1 << 42;
static const size_t gap_bytes = 16 << 20;
enum { PAGE_BYTES = 4096, GARBAGE = 0xFF };

static char *arena, *arena_next;
static struct region **regions; /* in the order of their addresses */
static size_t region_count;
static size_t device_bytes_used;

static size_t regions_up_to(const void *address)
{
    size_t low = 0;
    for (size_t high = region_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (regions[middle]->start <= (const char *)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct region *add_region(char *start, size_t bytes, enum space space)
{
    struct region *const region = resize(NULL, 1, sizeof *region);
    *region = (struct region){.start = start, .bytes = bytes, .space = space, .made = call.where};
    const size_t place = regions_up_to(start);
    APPEND(regions, region_count, region);
    memmove(regions + place + 1, regions + place, (region_count - 1 - place) * sizeof *regions);
    return regions[place] = region;
}

__attribute__((constructor(101))) static void reserve_arena(void)
{
    arena = mmap(NULL, arena_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    arena_next = arena + gap_bytes;
    add_region(__data_start, (size_t)(_end - __data_start), IN_VARIABLES);
}

bool is_simulated_memory(const void *address)
{
    return (uintptr_t)address - (uintptr_t)arena < arena_bytes;
}

bool is_in_program(const void *address)
{
    return (const char *)address >= __executable_start && (const char *)address < _end;
}

bool region_holds(const struct region *region, const void *address, size_t bytes)
{
    const size_t offset = (uintptr_t)address - (uintptr_t)region->start;
    return offset <= region->bytes && bytes <= region->bytes - offset && !region->freed;
}

struct region *region_near(const void *address)
{
    const size_t after = regions_up_to(address);
    const uintptr_t at = (uintptr_t)address;
    const size_t slack = is_simulated_memory(address) ? gap_bytes / 2 : 0;
    if (after > 0 && at - (uintptr_t)regions[after - 1]->start < regions[after - 1]->bytes + slack)
        return regions[after - 1];
    if (after < region_count && (uintptr_t)regions[after]->start - at <= slack)
        return regions[after];
    return NULL;
}

struct words region_words(const struct region *region)
{
    static const char *const spaces[] = {[IN_DEVICE] = "device",
                                         [IN_MANAGED] = "managed",
                                         [IN_PINNED] = "pinned",
                                         [IN_REGISTERED] = "pinned"};
    if (region->space == IN_VARIABLES)
        return words("a global variable");
    if (region->space == IN_SHARED)
        return region->name
                   ? words("the shared variable %s (%zu bytes)", region->name, region->bytes)
                   : words("the dynamic shared memory (%zu bytes, the third number in <<<...>>>)",
                           region->bytes);
    return words("the %s array allocated at %s (%zu bytes)", spaces[region->space],
                 source_line(region->made).text, region->bytes);
}

/* A GPU often hands out zeros, which hides a missing initialisation. This is NaN, or -1. */
static struct region *carve(size_t bytes, enum space space)
{
    if (arena == MAP_FAILED || bytes > arena_bytes / 4 ||
        (size_t)(arena_next - arena) + bytes + 2 * gap_bytes > arena_bytes ||
        mprotect(arena_next, bytes, PROT_READ | PROT_WRITE) != 0)
        return NULL;
    struct region *const region = add_region(memset(arena_next, GARBAGE, bytes), bytes, space);
    arena_next += (bytes / PAGE_BYTES + 1) * PAGE_BYTES + gap_bytes;
    return region;
}

static size_t device_bytes_left(void)
{
    return ((machine()->memory_mib - machine()->taken_mib) << 20) - device_bytes_used;
}

static cudaError_t allocate(void **pointer, size_t bytes, enum space space)
{
    *pointer = NULL;
    if (bytes == 0)
        return cudaSuccess;
    const bool refused = space == IN_PINNED
                             ? machine()->refuses_pinning || bytes > machine()->memory_mib << 20
                             : bytes > device_bytes_left();
    const struct region *const region = refused ? NULL : carve(bytes, space);
    if (!region)
        return refuse(cudaErrorMemoryAllocation);
    device_bytes_used += space == IN_PINNED ? 0 : bytes;
    *pointer = region->start;
    return cudaSuccess;
}

static void release(struct region *region, site where)
{
    region->freed = where;
    history_forget(region);
    if (region->space == IN_REGISTERED) { /* the address is the program's, and may come again */
        const size_t place = regions_up_to(region->start) - 1;
        memmove(regions + place, regions + place + 1, (--region_count - place) * sizeof *regions);
        return;
    }
    madvise(region->start, region->bytes, MADV_DONTNEED);
    mprotect(region->start, region->bytes, PROT_NONE);
    device_bytes_used -= region->space == IN_PINNED ? 0 : region->bytes;
}

static struct region *region_to_free(const void *pointer, enum space space, const char *maker)
{
    struct region *const region = region_near(pointer);
    if (!region || region->start != pointer ||
        (region->space == IN_MANAGED ? IN_DEVICE : region->space) != space)
        fault(call.where, "%s was given a pointer that did not come from %s.", call.name, maker);
    if (region->freed)
        fault(call.where, "%s frees %s, which was already freed at %s.", call.name,
              region_words(region).text, source_line(region->freed).text);
    return region;
}

/* Freeing waits for the whole device. */
static cudaError_t free_now(const void *pointer, enum space space, const char *maker)
{
    if (pointer) {
        run_everything();
        release(region_to_free(pointer, space, maker), call.where);
    }
    return cudaSuccess;
}

static void free_in_turn(void *details)
{
    struct region *const region = *(struct region **)details;
    if (region->freed)
        fault(running_task->where, "This frees %s for the second time.", region_words(region).text);
    history_add(region, region->start, region->bytes, WRITE, running_task->where);
    release(region, running_task->where);
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    BEGIN_CALL();
    *available = device_bytes_left();
    *total = machine()->memory_mib << 20;
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    BEGIN_CALL();
    return allocate(pointer, bytes, IN_DEVICE);
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
{
    BEGIN_CALL();
    stream_named(stream);
    return allocate(pointer, bytes, IN_DEVICE);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    BEGIN_CALL();
    (void)flags;
    return allocate(pointer, bytes, IN_MANAGED);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    BEGIN_CALL();
    return allocate(pointer, bytes, IN_PINNED);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    BEGIN_CALL();
    (void)flags;
    return allocate(pointer, bytes, IN_PINNED);
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    BEGIN_CALL();
    (void)flags;
    if (machine()->refuses_pinning)
        return refuse(cudaErrorMemoryAllocation);
    if (is_in_program(pointer))
        unsupported(call.where, "pinning a global array");
    if (!pointer || !bytes || region_near(pointer) || region_near((char *)pointer + bytes - 1))
        return refuse(cudaErrorInvalidValue);
    add_region(pointer, bytes, IN_REGISTERED);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    BEGIN_CALL();
    const struct region *const region = region_near(on_host);
    if (!region || (region->space != IN_PINNED && region->space != IN_REGISTERED) || flags)
        return refuse(cudaErrorInvalidValue);
    *on_device = on_host;
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer)
{
    BEGIN_CALL();
    return free_now(pointer, IN_DEVICE, "cudaMalloc");
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    BEGIN_CALL();
    if (!pointer)
        return cudaSuccess;
    struct region **const details = resize(NULL, 1, sizeof *details);
    *details = region_to_free(pointer, IN_DEVICE, "cudaMallocAsync");
    enqueue(stream, (struct task){.run = free_in_turn, .details = details}, NULL);
    return cudaSuccess;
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

/* Blocks run one after another, so one copy of each shared variable serves them all. */
static struct region *new_shared(const char *name, size_t bytes)
{
    struct region *const region = carve(bytes, IN_SHARED);
    if (!region)
        unsupported(call.where, "this much memory");
    region->name = name;
    return region;
}

static struct region *dynamic_shared(void)
{
    static struct region *region;
    return region ? region : (region = new_shared(NULL, MOST_SHARED_BYTES));
}

void set_dynamic_shared_bytes(size_t bytes)
{
    history_forget(dynamic_shared());
    dynamic_shared()->bytes = bytes;
}

void *shared_memory(const char *name, size_t bytes)
{
    return (bytes ? new_shared(name, bytes) : dynamic_shared())->start;
}
