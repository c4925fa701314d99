#include "stops.h"

#include "availability.h"
#include "hangs.h"
#include "sim/execute/paths.h"
#include "sim/execute/stop.h"
#include "sim/support/report.h"

#include <inttypes.h>
#include <sanitizer/asan_interface.h>
#include <string.h>

static struct words launch_line(const struct warp *warp)
{
    return source_line(warp->block->core->grid->launch->where);
}

static bool is_host_memory(uint64_t address, const char *kinds)
{
    char name[1];
    void *start = NULL;
    size_t bytes = 0;
    void *const pointer = (void *)(uintptr_t)address; /* NOLINT(*int-to-ptr) */
    return address >> WINDOW_SHIFT == GLOBAL_MEMORY &&
           strstr(kinds, __asan_locate_address(pointer, name, sizeof name, &start, &bytes));
}

static struct long_words explain_stray(struct warp *warp, const struct stop *stop)
{
    const char *const verb = verb_for(stop->access);
    const uint64_t shared = stop->value >> SHARED_SHIFT;
    if (shared < shared_variables.count && warp->block->shared[shared] &&
        stop->value - shared_start((unsigned)shared) < warp->block->shared[shared]->bytes)
        return long_words(
            "This thread %s at an offset in shared memory, as __cvta_generic_to_shared "
            "gives, but the instruction takes a generic address. Add .shared to the "
            "instruction, or give it the pointer itself.",
            verb);
    if (stop->value < 1 << 20)
        return long_words("This thread %s through a null pointer. Was the array allocated?", verb);
    if (stop->value > -((uint64_t)1 << 20))
        return long_words("This thread %s through a pointer that was never set.", verb);
    if (is_host_memory(stop->value, "heap stack global"))
        return long_words(
            "This thread %s host memory, which a GPU cannot reach: a host pointer was given to the "
            "kernel at %s.%s Allocate with cudaMalloc, copy the data there, and pass that pointer.",
            verb, launch_line(warp).text,
            is_host_memory(stop->value, "stack")
                ? " A parameter that is a reference is such a pointer too."
                : "");
    if (stop->value >> WINDOW_SHIFT != GLOBAL_MEMORY)
        return long_words(
            "Out of bounds: this thread %s far outside a %s array. An unsigned index, such as "
            "threadIdx.x - 1, wraps around to 4294967295 where it would be -1.",
            verb, stop->value >> WINDOW_SHIFT == SHARED_MEMORY ? "shared" : "local");
    return long_words(
        "This thread %s memory that belongs to no device array: either a host pointer was given "
        "to the kernel at %s, or an index is far out of bounds, as an unsigned one is when it "
        "goes below 0.",
        verb, launch_line(warp).text);
}

/* The array that the address would be in if its index had not lost 2^32, or NULL. */
static const struct region *has_wrapped(const struct stop *stop)
{
    for (uint64_t element = 1; element <= stop->access->bytes; element *= 2) {
        const uint64_t meant = stop->value + (element << 32);
        const struct region *const region = region_near(meant);
        if (region && region_holds(region, meant, 1) && meant - region->start >= element << 31)
            return region;
    }
    return NULL;
}

static const char *hint_for_background(const struct access *access)
{
    if (access->work->kind == WARPGROUP_PRODUCT)
        return "Are the descriptor's start and its two offsets right, in units of 16 bytes?";
    if (!access->work->swizzle)
        return "Is the copy's size right? Only a tensor copy stops at an edge.";
    return access->array.shared ? "Does the array have room for the tensor map's whole box?"
                                : "Do the tensor map's sizes and strides fit the array? A store "
                                  "fills each row up to "
                                  "a multiple of 16 bytes.";
}

static struct long_words explain_outside(struct warp *warp, const struct stop *stop)
{
    if (stop->text)
        return long_words("%s", stop->text);
    const struct access *const access = stop->access;
    const struct array *const array = &access->array;
    const struct reach reach = warp->block->core->grid->launch->reach;
    if (array->region && !is_within_reach(array->region, reach))
        return out_of_reach_words(words("This thread %s", verb_for(access)).text, array->region,
                                  reach.device);
    if (has_wrapped(stop))
        return long_words("Out of bounds: this thread %s far before the start of %s. That is where "
                          "an index lands "
                          "if it overflows an int, which holds at most 2147483647. Work it out in "
                          "size_t, with the "
                          "cast before the product.",
                          verb_for(access), region_words(has_wrapped(stop)).text);
    if (!array->start)
        return explain_stray(warp, stop);
    const bool is_dynamic = array->shared && array->shared->variable == DYNAMIC_SHARED;
    const char *const hint = access->ordering & IS_BULK ? hint_for_background(access)
                             : array->region && !array->shape
                                 ? "Is there a check on the index, and was the size given in bytes?"
                             : is_dynamic
                                 ? "Does the launch ask for enough, and in bytes?"
                                 : "Is the array as large as its loops and the block need?";
    return outside_words(array, stop->value, access->bytes,
                         words("this thread %s", verb_for(access)).text, hint);
}

static struct long_words explain_wait(struct warp *warp, const struct stop *stop)
{
    const struct grid *const grid = warp->block->core->grid;
    const struct words other =
        thread_words(grid, stop->other_warp->index * WARP_SIZE + stop->other_lane);
    if (stop->reason == BARRIER_SKIPPED)
        return long_words(
            "This thread waits at a barrier, but thread %s went around it, into code that this "
            "thread will also run, and has ended without reaching it. The barrier is inside an if "
            "or a loop that only some threads enter: move it out, so that all threads reach it.",
            other.text);

    const struct path *const path = path_of_lane(stop->other_warp, stop->other_lane);
    const struct words there =
        source_line(site_of_line(warp, line_in(path->frame, path->next - 1)));
    if (stop->instruction->kind == BARRIER)
        return long_words(
            "This thread waits at a barrier, but thread %s waits at %s instead. Every thread of a "
            "block must reach the same __syncthreads(): move it out of the condition.",
            other.text, there.text);
    const uint32_t mask = warp->meeting.mask[stop->lane];
    if (path->state == AT_MEETING && path->next - 1 == stop->instruction)
        return long_words(
            "This thread waits at a warp function with the mask 0x%08x, but thread %s gave it "
            "0x%08x. All the lanes in a mask must give that same mask.",
            mask, other.text, stop->other_warp->meeting.mask[stop->other_lane]);
    return long_words(
        "This thread waits at a warp function, but thread %s waits at %s instead. The mask 0x%08x "
        "names that lane, although a condition keeps it from this call. Move the call out of the "
        "condition, or get the mask from __ballot_sync() before it.",
        other.text, there.text, mask);
}

static struct long_words explain_endless_wait(struct warp *warp, const struct stop *stop)
{
    const struct grid *const grid = warp->block->core->grid;
    if (grid->launch->has_peer_kernel)
        unsupported(site_of_line(warp, line_in(warp->frame, stop->instruction)),
                    "a kernel that waits in a loop for a kernel on another device");
    if (stop->value < grid->block_count && grid->clusters_started < grid->cluster_count)
        return long_words(
            "This thread waits in a loop for ever, as do all %" PRIu64
            " blocks that are resident. The other blocks cannot start until one of these ends, so "
            "a block may wait only for one that is already running. Let blocks take their numbers "
            "from an atomic counter, or use a second kernel.",
            stop->value);
    return long_words(
        "This thread waits in a loop for ever: every thread that is left is waiting too, so "
        "nothing will change what it reads. Is a flag never set, or a lock never released? A "
        "kernel cannot count on another kernel, or on the host, running at the same time.");
}

static struct long_words explanation(struct warp *warp, const struct stop *stop)
{
    const struct launch *const launch = warp->block->core->grid->launch;
    switch (stop->reason) {
    case OUTSIDE_ARRAY:
        return explain_outside(warp, stop);
    case MISALIGNED:
        return long_words(
            "Misaligned: this access needs an address that is a multiple of %u, and this one is "
            "%" PRIu64 " past one. Cast a pointer to a wider type only where the offset allows it.",
            stop->access->bytes, stop->value % stop->access->bytes);
    case READ_ONLY:
        return long_words("This thread %s %s, which a kernel may only read.%s",
                          verb_for(stop->access), array_words(&stop->access->array).text,
                          stop->access->array.region
                              ? " The host sets constant memory, with cudaMemcpyToSymbol."
                              : "");
    case NOT_A_FUNCTION:
        return long_words(
            "This thread calls through a pointer that is %s. A function's address that was taken "
            "on the host, as by an object with virtual functions that was made there, is of no "
            "use in a kernel: take it in device code.",
            stop->value ? "not that of a device function of this type" : "null");
    case STACK_OVERFLOW:
        return long_words(
            "The stack overflows: this call is %" PRIu64
            " deep, and a thread's stack has %zu bytes. Does the recursion end? If it must go so "
            "deep, use a loop, or call cudaDeviceSetLimit with cudaLimitStackSize.",
            stop->value, launch->stack_bytes);
    case NOT_IN_MASK:
        return long_words("This thread is lane %u, which the mask 0x%08" PRIx64
                          " leaves out. A lane may call a warp function only if it is in the mask.",
                          stop->lane, stop->value);
    case BARRIER_SKIPPED:
    case WAITS_ELSEWHERE:
        return explain_wait(warp, stop);
    case TOO_FEW_ARRIVE:
        return long_words("This thread waits at a barrier for %" PRIu64
                          " threads, but no more will come.",
                          stop->value);
    case ENDLESS_LOOP:
        return long_words(
            "This loop never ends: the block is in a state that it was in before, and memory has "
            "not changed. Can the loop's condition ever be false? A flag that another thread sets "
            "must be volatile or atomic.");
    case WAITS_FOR_EVER:
        return explain_endless_wait(warp, stop);
    case TRAPPED:
        return long_words(
            "This thread stopped the kernel with a trap.%s",
            stop->instruction->line->user == stop->instruction->line || launch->cooperative
                ? ""
                : " If this is grid.sync(), launch the kernel with cudaLaunchCooperativeKernel.");
    case LACKS_INSTRUCTION:
        if (stop->instruction->mode == ONLY_ON_HOPPER)
            needs_toolkit(site_of_line(warp, line_in(warp->frame, stop->instruction)), stop->text);
        unsupported(site_of_line(warp, line_in(warp->frame, stop->instruction)), stop->text);
    default:
        return long_words("%s", stop->text);
    }
}

void explain_stop(struct warp *warp, const struct stop *stop)
{
    const struct source_line *const line = line_in(warp->frame, stop->instruction);
    if (stop->reason == WAITS_AT_MBARRIER)
        explain_hang(warp->block);
    else if (is_new_fault(site_of_line(warp, line), words("stop %d", stop->reason).text))
        blame_trail(warp->block->core->grid, warp->block->number,
                    warp->index * WARP_SIZE + stop->lane, trail_to(warp->frame, line),
                    explanation(warp, stop).text);
}
