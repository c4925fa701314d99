#include "lab/memory.h"

#include "device/stopwatch.h"
#include "lab/gpu_reference.h"
#include "lab/workspace.h"

#include <stdlib.h>

static bool any_needs_copy(const struct memory_users *users, const struct gpulab_array *array,
                           enum place place)
{
    const struct run *const run = users->run;
    const struct lab *const lab = run->lab;
    for (const struct experiment *experiment = lab->experiments; experiment->name; experiment++)
        for (const struct variant *variant = lab->variants; variant->name; variant++)
            if (problem_of(lab, experiment) == users->problem &&
                options_select(&run->options, lab, experiment, variant) &&
                (run->gpu || variant->role == ROLE_CPU) && array_needs_copy(array, variant, place))
                return true;
    return false;
}

static struct room room_needed(const struct gpulab_task *task, const void *context)
{
    const struct memory_users *const users = context;
    const struct run *const run = users->run;
    struct room needed = {.host = instance_bytes(users->problem, task),
                          .device = gpu_reference_bytes(task)};
    for (size_t i = 0; i < task->array_count; i++)
        for (enum place place = 0; place < PLACE_COUNT; place++)
            if (any_needs_copy(users, &task->arrays[i], place))
                *(place == ON_DEVICE ? &needed.device : &needed.host) +=
                    array_bytes(&task->arrays[i]);
    if (run->gpu && run->gpu->integrated)
        needed.host += needed.device; /* it has no memory of its own */
    return needed;
}

struct fitting run_fitting(const struct memory_users *users)
{
    const struct gpu *const gpu = users->run->gpu;
    gpu_reference_allow(gpu);
    return (struct fitting){room_available(gpu ? stopwatch_free_bytes(gpu) : 0), room_needed,
                            users};
}

void fit_run(struct run *run, const char *size_argument)
{
    struct selection *selection = NULL;
    for (size_t n = 0; (selection = nth_selection(run, n)); n++) {
        const struct memory_users users = {run, selection->problem};
        const struct fitting fitting = run_fitting(&users);
        char *const warning = fit_sizes(&fitting, selection, size_argument);
        if (warning)
            run_warn(run, "%s", warning);
        free(warning);
    }
}
