#include "lab/gpu_reference.h"

#include "lab/lab.h"
#include "problem/instance.h"
#include "problem/task.h"

#include <stdlib.h>

/* A tenth of a second for a few cores. Smaller cases keep the CPU's reference, so --check holds
   every variant to both. */
static const double fewest_operations = 5e8;

static bool is_allowed;

void gpu_reference_allow(const struct gpu *gpu)
{
    is_allowed = gpu && !gpu->simulated;
}

size_t gpu_reference_bytes(const struct gpulab_task *task)
{
    size_t bytes = 0;
    bool has_doubles = false;
    for (const struct gpulab_array *array = task->arrays; array < task->arrays + task->array_count;
         array++) {
        bytes += array->use == GPULAB_SCRATCH ? 0 : instance_room_bytes(array);
        has_doubles |= array->reference_in_doubles;
    }
    return is_allowed && has_doubles && task->operations >= fewest_operations ? bytes : 0;
}

static void compute_there(const struct gpulab_task *task, const struct gpulab_settings *settings,
                          void *const arrays[],
                          void (*compute)(const struct gpulab_settings *settings,
                                          void *const device[]))
{
    struct buffer *const copies = allocate(task->array_count, sizeof *copies);
    void **const device = allocate(task->array_count, sizeof *device);
    for (size_t i = 0; i < task->array_count; i++) {
        if (!arrays[i])
            continue;
        buffer_create(&copies[i], ON_DEVICE, instance_room_bytes(&task->arrays[i]));
        device[i] = copies[i].data;
        if (array_is_read(&task->arrays[i]))
            buffer_load(&copies[i], arrays[i]);
        else
            buffer_poison(&copies[i]);
    }
    compute(settings, device);
    for (size_t i = 0; i < task->array_count; i++) {
        if (arrays[i] && array_is_result(&task->arrays[i]))
            buffer_read(&copies[i], arrays[i]);
        buffer_destroy(&copies[i]);
    }
    free(device);
    free(copies);
}

bool reference_on_gpu(const struct gpulab_problem *problem, const struct gpulab_settings *settings,
                      void *const arrays[],
                      void (*compute)(const struct gpulab_settings *settings, void *const device[]))
{
    struct gpulab_task task = task_describe(problem, settings);
    const bool is_for_gpu = gpu_reference_bytes(&task) > 0;
    if (is_for_gpu)
        compute_there(&task, settings, arrays, compute);
    task_free(&task);
    return is_for_gpu;
}
