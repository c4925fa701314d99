#include "kernel_run.h"

#include "base/arena.h"
#include "cluster_limits.h"
#include "devices.h"
#include "entry.h"
#include "fast.h"
#include "fast_mode.h"
#include "forecast.h"
#include "host_access.h"
#include "host_clock.h"
#include "machine.h"
#include "occupancy.h"
#include "properties.h"
#include "queue.h"
#include "registry.h"
#include "rehearsal.h"
#include "sim/profile/profile.h"
#include "sim/profile/profile_file.h"
#include "sim/support/images.h"
#include "tally.h"
#include "timeline.h"

#include <limits.h>
#include <string.h>

static uint64_t volume(dim3 extent)
{
    return (uint64_t)extent.x * extent.y * extent.z;
}

static cudaError_t refuse_launch(const struct kernel_entry *entry,
                                 const struct launch_request *request, cudaError_t error,
                                 struct words why)
{
    const dim3 grid = request->grid, block = request->block;
    const struct words refusal =
        words("%s does not run, with grid (%u,%u,%u) and block (%u,%u,%u): %s", entry->kernel->name,
              grid.x, grid.y, grid.z, block.x, block.y, block.z, why.text);
    warn(call_site(), "Kernel %s.", refusal.text);

    /* A rehearsal has no inputs, which could explain a size of 0; and a GPU has more SMs. */
    const bool on_any_gpu =
        volume(grid) && volume(block) && error != cudaErrorCooperativeLaunchTooLarge;
    rehearsal_refuse(on_any_gpu ? refusal.text : NULL);
    return refuse(error);
}

static const char *wrong_shape(dim3 grid, dim3 block)
{
    if (!grid.x || !grid.y || !grid.z || !block.x || !block.y || !block.z)
        return "no dimension may be 0";
    if (block.x > MAX_BLOCK_THREADS || block.y > MAX_BLOCK_THREADS ||
        volume(block) > MAX_BLOCK_THREADS)
        return "a block can have at most 1024 threads";
    if (block.z > MAX_BLOCK_DEPTH)
        return "a block can be at most 64 threads deep";
    if (grid.x > INT_MAX || grid.y > MAX_GRID_HEIGHT || grid.z > MAX_GRID_HEIGHT)
        return "a grid can be at most 2147483647 blocks wide, and 65535 high and deep";
    return NULL;
}

static struct words too_much_shared(const struct kernel_entry *entry, size_t dynamic)
{
    const size_t fixed = entry->kernel->shared_bytes;
    if (is_stream(dynamic))
        return words("the third number in <<<...>>> is the bytes of shared memory, but a stream "
                     "was given there. The stream comes fourth: <<<grid, block, 0, stream>>>");
    if (dynamic > most_shared_bytes() - fixed)
        return words("it asks for %zu bytes of dynamic shared memory beside %zu of static, and no "
                     "block can have more than %zu in all",
                     dynamic, fixed, most_shared_bytes());
    return words("it asks for %zu bytes of dynamic shared memory beside %zu of static, and can "
                 "have at most %zu bytes of shared memory in all. For more, call "
                 "cudaFuncSetAttribute with cudaFuncAttributeMaxDynamicSharedMemorySize first%s",
                 dynamic, fixed, fixed + entry->max_dynamic_shared,
                 device_count() > 1 ? ", on each device" : "");
}

static cudaError_t check_limits(const struct kernel_entry *entry,
                                const struct launch_request *request)
{
    const char *const shape = wrong_shape(request->grid, request->block);
    if (shape)
        return refuse_launch(entry, request,
                             built_with_cuda_12() ? cudaErrorInvalidConfiguration
                                                  : cudaErrorInvalidValue,
                             words("%s", shape));
    const unsigned threads = (unsigned)volume(request->block);
    const unsigned bound = entry->kernel->max_threads;
    if (bound && threads > bound)
        return refuse_launch(entry, request, cudaErrorInvalidValue,
                             words("its __launch_bounds__ allow at most %u threads", bound));
    if (request->shared_bytes > entry->max_dynamic_shared)
        return refuse_launch(entry, request, cudaErrorInvalidValue,
                             too_much_shared(entry, request->shared_bytes));
    if (threads > threads_that_fit(entry))
        return refuse_launch(
            entry, request, cudaErrorLaunchOutOfResources,
            words("each thread needs %u registers, so an SM has enough for only %u threads. Use a "
                  "smaller block, or give the kernel __launch_bounds__(%u)",
                  entry->registers, threads_that_fit(entry), threads));
    const struct cluster_choice cluster = choose_cluster(entry, request->cluster, request->grid);
    if (cluster.error)
        return refuse_launch(entry, request, cluster.error, cluster.why);
    const unsigned resident = sm_count() * blocks_per_sm(entry, threads, request->shared_bytes);
    if (request->cooperative && volume(request->grid) > resident)
        return refuse_launch(
            entry, request, cudaErrorCooperativeLaunchTooLarge,
            words("a cooperative launch needs all its blocks resident at once, and this GPU holds "
                  "%u. Size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor",
                  resident));
    return cudaSuccess;
}

/* PTX does not say which parameters are pointers. But a program that is linked to run at any
   address lies so high in memory that no count or size looks like one of its addresses. */
static void check_argument(const struct kernel *kernel, const void *argument)
{
    const char *pointer = NULL;
    memcpy(&pointer, argument, sizeof pointer);
    if (image_part_at(pointer) <= PROGRAM_CODE || (uintptr_t)pointer <= UINT32_MAX ||
        region_of(pointer))
        return;
    const struct region *const variable = variable_behind(pointer);
    if (variable)
        fault(call_site(),
              "A host pointer is given to kernel %s: on the host, the name of %s is not its device "
              "address. Use the variable by its name in the kernel, or pass what "
              "cudaGetSymbolAddress gives.",
              kernel->name, region_words(variable).text);
    fault(call_site(),
          "A host pointer is given to kernel %s: the address of a global array, which a GPU cannot "
          "reach. Allocate with cudaMalloc, copy the data there, and pass that pointer.",
          kernel->name);
}

void run_kernel(const struct command *command, const struct work *work)
{
    struct launch launch = ((const struct kernel_run *)command)->launch;
    launch.seed = next_random();
    launch.starts_at_0 = blocks_start_at_0();
    launch.reach = work->reach;
    launch.has_peer_kernel = has_kernel_beyond(command->device);
    host_clock_sees_kernel();
    const struct launch_request *const request = &((const struct kernel_run *)command)->request;
    const struct kernel_entry *const entry = kernel_for(request->kernel, command->device);
    if (is_profiling()) {
        const struct residency residency = residency_of(
            architecture(), entry, (unsigned)volume(request->block), request->shared_bytes);
        const struct launch_summary summary = run_profiled(&launch, &residency, estimated_card());
        timeline_compute(work, summary.seconds);
        tally.cycles += summary.cycles;
        tally.kernel_bytes += (uint64_t)summary.distinct_bytes;
        tally.is_rough |= summary.is_rough;
        if (summary.strayed_at)
            name_work(tally.strayed, command, summary.strayed_at);
        return;
    }
    timeline_compute(work, forecast(entry, &launch));
    if (fast_mode()) {
        run_fast(entry, &launch, work);
        return;
    }
    const struct activity activity = run_checked(&launch, work);
    tally.kernel_bytes += activity.global_bytes;
    tally.looped |= activity.looped;
}

cudaError_t kernel_command(struct command **made, const struct launch_request *request,
                           command_runner *runner)
{
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, request->kernel));
    TRY(check_limits(entry, request));
    const struct kernel *const kernel = entry->kernel;
    const size_t count = kernel->parameter_count;
    REQUIRE(request->arguments || count == 0);

    struct kernel_run *const run =
        command_create(sizeof *run + count * sizeof(void *) + kernel->parameter_bytes,
                       cudaGraphNodeTypeKernel, runner);
    char *const values = (char *)(run->arguments + count);
    for (size_t i = 0; i < count; i++) {
        const struct kernel_parameter parameter = kernel->parameters[i];
        run->arguments[i] =
            memcpy(values + parameter.offset, request->arguments[i], parameter.bytes);
        if (parameter.bytes == sizeof(void *))
            check_argument(kernel, run->arguments[i]);
    }

    const dim3 grid = request->grid, block = request->block;
    tally.threads += volume(grid) * volume(block);
    run->command.name = device_count() > 1
                            ? words("kernel %s on device %u", kernel->name, run->command.device)
                            : words("kernel %s", kernel->name);
    run->command.may_overlap = request->may_overlap;
    const struct cluster_choice cluster = choose_cluster(entry, request->cluster, grid);
    run->request = *request;
    run->request.arguments = run->arguments;
    run->launch = (struct launch){
        .kernel = kernel,
        .grid = {grid.x, grid.y, grid.z},
        .block = {block.x, block.y, block.z},
        .cluster = cluster.shape,
        .names_cluster = cluster.is_named,
        .dynamic_shared_bytes = request->shared_bytes,
        .parameters = values,
        .cooperative = request->cooperative,
        .sm_count = sm_count(),
        .blocks_per_sm = blocks_per_sm(entry, (unsigned)volume(block), request->shared_bytes),
        .stack_bytes = current_device()->settings.limits[cudaLimitStackSize],
        .heap_bytes = current_device()->settings.limits[cudaLimitMallocHeapSize],
        .attribute = device_attribute,
        .where = call_site()};
    *made = &run->command;
    return cudaSuccess;
}
