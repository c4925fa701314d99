#include "verify/fit.h"

#include "host.h"
#include "measure/stopwatch.h"
#include "verify/workspace.h"

#include <stdio.h>

/* For thread stacks, staging buffers, libraries' scratch memory and lazily loaded kernels. */
enum { RESERVE_BYTES = 192 << 20 };

static size_t less(size_t bytes, size_t reserved)
{
    return bytes > reserved ? bytes - reserved : 0;
}

struct room room_available(const struct gpu *gpu)
{
    const size_t host = host_memory_available();
    struct room room = {.host = less(host, host / 16 + RESERVE_BYTES)};
    if (gpu) {
        size_t total = 0;
        CUDA_CHECK(cudaMemGetInfo(&room.device, &total));
        room.device = less(room.device, RESERVE_BYTES + stopwatch_flush_bytes(gpu));
    }
    return room;
}

static bool any_needs_copy(const struct run *run, const struct array *array, enum place place)
{
    const struct lab *const lab = run->lab;
    for (const struct experiment *experiment = lab->experiments; experiment->name; experiment++)
        for (const struct variant *variant = lab->variants; variant->name; variant++)
            if (options_select(&run->options, lab, experiment, variant) &&
                (run->gpu || variant->role == ROLE_CPU) && array_needs_copy(array, variant, place))
                return true;
    return false;
}

static struct room room_needed(const struct run *run, const struct settings *settings)
{
    const struct problem problem = run->lab->problem(settings);
    struct room needed = {0, 0};
    for (size_t i = 0; i < problem_array_count(&problem); i++) {
        const struct array *const array = &problem.arrays[i];
        needed.host += array_master_bytes(array);
        for (enum place place = 0; place < PLACE_COUNT; place++)
            if (any_needs_copy(run, array, place))
                *(place == ON_DEVICE ? &needed.device : &needed.host) += array_bytes(array);
    }
    if (run->gpu && run->gpu->integrated)
        needed.host += needed.device; /* it has no memory of its own */
    return needed;
}

bool work_fits(const struct run *run, const struct settings *settings, struct room room,
               char *reason)
{
    const struct room needed = room_needed(run, settings);
    const bool device_short = needed.device > room.device;
    if (!device_short && needed.host <= room.host)
        return true;
    snprintf(reason, MESSAGE_SIZE, "needs %s of %s memory, and only %s can be had",
             bytes_label((double)(device_short ? needed.device : needed.host)).text,
             device_short ? "GPU" : "host",
             bytes_label((double)(device_short ? room.device : room.host)).text);
    return false;
}

void fit_size(struct run *run, const char *size_argument)
{
    struct settings *const settings = &run->options.settings;
    const struct room room = room_available(run->gpu);
    char shortfall[MESSAGE_SIZE];
    if (work_fits(run, settings, room, shortfall))
        return;

    /* Halving, not the largest size that fits, so that like machines arrive at like sizes. */
    char ignored[MESSAGE_SIZE];
    struct settings halved = *settings;
    while (halved.size > 0 && !work_fits(run, &halved, room, ignored))
        halved.size /= 2;
    if (halved.size == 0 || run->lab->parameters[PARAMETER_SIZE].choices)
        fail(STATUS_SYSTEM, "this work %s. Close other programs, or ask for less.", shortfall);
    if (run->options.given[PARAMETER_SIZE])
        fail(STATUS_SYSTEM, "%s %zu %s. Try %zu, or close other programs.", size_argument,
             settings->size, shortfall, halved.size);

    run_warn(run,
             "The default size, %zu, %s, so this run uses %zu. Compare it only with runs at "
             "--size %zu.",
             settings->size, shortfall, halved.size, halved.size);
    settings->size = halved.size;
}
