#include "problem/instance.h"

#include "base/pages.h"
#include "problem/guards.h"
#include "problem/inputs.h"
#include "problem/mistakes.h"
#include "problem/task.h"

#include <stdlib.h>
#include <string.h>

/* An input is never given in doubles, so this serves both lists. */
size_t instance_room_bytes(const struct gpulab_array *array)
{
    const struct gpulab_array expected = as_expected(array);
    return array_bytes(&expected);
}

static size_t guarded_bytes(const struct gpulab_array *array)
{
    return GUARD_BYTES + instance_room_bytes(array) + GUARD_BYTES;
}

void *instance_room(const struct instance *instance, void **list, size_t n)
{
    const struct gpulab_array *const array = &instance->task.arrays[n];
    char *const data = list[n] ? list[n] : pages_map(guarded_bytes(array)) + GUARD_BYTES;
    memset(data - GUARD_BYTES, guard_value(n), GUARD_BYTES);
    memset(data + instance_room_bytes(array), guard_value(n), GUARD_BYTES);
    return list[n] = data;
}

static bool room_intact(const struct gpulab_task *task, size_t n, const char *data, char *reason)
{
    return !data || (guard_intact(task, n, GUARD_AFTER,
                                  data + instance_room_bytes(&task->arrays[n]), reason) &&
                     guard_intact(task, n, GUARD_BEFORE, data - GUARD_BYTES, reason));
}

bool instance_guards_intact(const struct instance *instance, char *reason)
{
    for (size_t i = 0; i < instance->task.array_count; i++)
        if (!room_intact(&instance->task, i, instance->inputs[i], reason) ||
            !room_intact(&instance->task, i, instance->expected[i], reason))
            return false;
    return true;
}

static void take_task(struct instance *instance, struct gpulab_task task)
{
    if (!same_arrays(&task, &instance->task)) {
        instance_destroy(instance);
        instance->inputs = allocate(task.array_count, sizeof *instance->inputs);
        instance->expected = allocate(task.array_count, sizeof *instance->expected);
    }
    task_free(&instance->task);
    instance->task = task;
}

void instance_draw(struct instance *instance, const struct gpulab_problem *problem,
                   const struct gpulab_settings *settings)
{
    take_task(instance, task_describe(problem, settings));
    instance->problem = problem;
    instance->settings = *settings;
    instance->has_expected = false;
    for (size_t i = 0; i < instance->task.array_count; i++) {
        const struct gpulab_array *const array = &instance->task.arrays[i];
        if (array_is_read(array))
            fill_inputs(array->distribution ? array->distribution : settings->input, array->type,
                        instance_room(instance, instance->inputs, i), array->count, settings->seed,
                        i);
    }
    if (!problem->shape_inputs)
        return;

    /* The seed repeats a case even if rand() shapes it. Its upper half is kept for check(). */
    struct gpulab_settings shaping = *settings;
    shaping.seed &= UINT32_MAX;
    srand((unsigned)shaping.seed);
    problem_enter("shape_inputs()");
    problem->shape_inputs(&shaping, instance->inputs);
    problem_enter(NULL);
    char fault[MESSAGE_SIZE];
    if (!instance_guards_intact(instance, fault))
        problem_mistake("in shape_inputs(), %s.", fault);
}

void instance_destroy(struct instance *instance)
{
    void **const lists[] = {instance->inputs, instance->expected};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < instance->task.array_count; i++)
            if (lists[list][i])
                pages_unmap((char *)lists[list][i] - GUARD_BYTES,
                            guarded_bytes(&instance->task.arrays[i]));
        free(lists[list]);
    }
    task_free(&instance->task);
    *instance = (struct instance){0};
}

size_t instance_bytes(const struct gpulab_problem *problem, const struct gpulab_task *task)
{
    size_t bytes = 0;
    for (size_t i = 0; i < task->array_count; i++) {
        const struct gpulab_array *const array = &task->arrays[i];
        bytes += array_is_read(array) ? array_bytes(array) : 0;
        bytes += array_has_expected(array, problem) ? instance_room_bytes(array) : 0;
        /* check() is given a copy of each output. */
        bytes += problem->check && array_is_result(array) ? array_bytes(array) : 0;
    }
    return bytes;
}
