#include "lab/workspace.h"

#include "base/pages.h"
#include "device/instruments.h"
#include "device/simulator.h"
#include "problem/parameters.h"
#include "problem/task.h"
#include "problem/verify.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where a variant finds an array, or must leave it. */
static enum place array_home(const struct gpulab_array *array, const struct variant *variant)
{
    return array_is_read(array) ? variant->input : variant->output;
}

bool array_needs_copy(const struct gpulab_array *array, const struct variant *variant,
                      enum place place)
{
    if (place == ON_DEVICE)
        return variant->role != ROLE_CPU;
    if (place == IN_PAGEABLE && array->use == GPULAB_INPUT)
        return false; /* the instance's own serves, which saves the most memory where it is least */
    return place == array_home(array, variant);
}

void workspace_draw(struct workspace *workspace, const struct gpulab_problem *problem,
                    const struct gpulab_settings *settings, bool guards)
{
    struct gpulab_task task = task_describe(problem, settings);
    if (!same_arrays(&task, &workspace->instance.task)) {
        workspace_destroy(workspace);
        workspace->copies = allocate(task.array_count, sizeof *workspace->copies);
    }
    workspace->guards = guards;
    instance_draw(&workspace->instance, problem, settings);
    for (size_t i = 0; i < task.array_count; i++) {
        struct array_copies *const copies = &workspace->copies[i];
        memset(copies->verified, 0, sizeof copies->verified);
        copies->right_print = 0;
        if (task.arrays[i].use == GPULAB_INPUT)
            copies->checksum =
                pages_checksum(workspace->instance.inputs[i], array_bytes(&task.arrays[i]));
    }
    task_free(&task);
}

void workspace_prepare(struct workspace *workspace, const struct gpulab_problem *problem,
                       const struct gpulab_settings *settings, bool guards)
{
    workspace_draw(workspace, problem, settings, guards);
    compute_reference(&workspace->instance);
}

bool workspace_holds(const struct workspace *workspace, const struct gpulab_problem *problem,
                     const struct gpulab_settings *settings)
{
    return workspace->instance.problem == problem &&
           same_case(&workspace->instance.settings, settings);
}

void workspace_destroy(struct workspace *workspace)
{
    for (size_t i = 0; i < workspace->instance.task.array_count; i++)
        for (enum place place = 0; place < PLACE_COUNT; place++)
            buffer_destroy(&workspace->copies[i].in[place]);
    free(workspace->copies);
    workspace->copies = NULL;
    instance_destroy(&workspace->instance);
}

bool workspace_lend(struct workspace *workspace, const struct variant *variant,
                    const struct work *work)
{
    const struct gpulab_task *const task = &workspace->instance.task;
    for (size_t i = 0; i < task->array_count; i++) {
        if (array_home(&task->arrays[i], variant) == IN_PAGEABLE)
            work->host[i] = workspace->instance.inputs[i];
        for (enum place place = 0; place < PLACE_COUNT; place++) {
            struct buffer *const copy = &workspace->copies[i].in[place];
            if (!array_needs_copy(&task->arrays[i], variant, place))
                continue;
            if (!copy->data && !buffer_create_for(copy, place, task, i, workspace->guards))
                return false;
            (place == ON_DEVICE ? work->device : work->host)[i] = copy->data;
        }
    }
    return true;
}

/* What a copy holds before the run; NULL for poison. A ceiling computes nothing, so it is handed
   the right answer on the device and has only to bring it home. */
static const void *before_run(const struct instance *instance, const struct variant *variant,
                              size_t i, enum place place)
{
    if (place == array_home(&instance->task.arrays[i], variant))
        return instance->inputs[i];
    return variant->role == ROLE_CEILING ? instance->expected[i] : NULL;
}

/* What a copy must hold after the run; NULL if that is the variant's own business, or check()'s. */
static const void *after_run(const struct instance *instance, const struct variant *variant,
                             size_t i, enum place place)
{
    const struct gpulab_array *const array = &instance->task.arrays[i];
    if (place != array_home(array, variant) && variant->role != ROLE_CEILING)
        return NULL;
    return array->use == GPULAB_INPUT ? instance->inputs[i] : instance->expected[i];
}

/* Bringing a GiB to the host takes a hundred times as long as reading it where it is. So what has
   the fingerprint of something that was right is not fetched again. Small tasks gain nothing. */
static unsigned long long fingerprint_of(const struct workspace *workspace, size_t i)
{
    enum { FEWEST_BYTES = 4 << 20 };
    const struct gpulab_task *const task = &workspace->instance.task;
    const struct buffer *const copy = &workspace->copies[i].in[ON_DEVICE];
    unsigned long long print = 0;
    if (!is_simulation() && task->arrays[i].use != GPULAB_SCRATCH &&
        task_cost(task).footprint >= FEWEST_BYTES)
        CUDA_CHECK(instruments_fingerprint(copy->data, copy->bytes, &print));
    return print;
}

static bool is_known_right(const struct array_copies *copies, enum place place)
{
    return place == ON_DEVICE && copies->print && copies->print == copies->right_print;
}

static bool results_known_right(const struct workspace *workspace, enum place place)
{
    const struct gpulab_task *const task = &workspace->instance.task;
    for (size_t i = 0; i < task->array_count; i++)
        if (array_is_result(&task->arrays[i]) && !is_known_right(&workspace->copies[i], place))
            return false;
    return true;
}

void workspace_reset(struct workspace *workspace, const struct variant *variant)
{
    const struct instance *const instance = &workspace->instance;
    for (size_t i = 0; i < instance->task.array_count; i++) {
        struct array_copies *const copies = &workspace->copies[i];
        for (enum place place = 0; place < PLACE_COUNT; place++) {
            if (!array_needs_copy(&instance->task.arrays[i], variant, place))
                continue;
            const void *const contents = before_run(instance, variant, i, place);
            if (!contents)
                buffer_poison(&copies->in[place]);
            else if (!copies->verified[place])
                buffer_load(&copies->in[place], contents);
            copies->verified[place] = false;
            if (contents && place == ON_DEVICE && instance->task.arrays[i].use == GPULAB_INPUT)
                copies->right_print = fingerprint_of(workspace, i);
        }
    }
    if (variant->role != ROLE_CPU)
        CUDA_CHECK(cudaDeviceSynchronize());
}

static bool verify_copy(struct workspace *workspace, const struct variant *variant, size_t i,
                        enum place place, char *reason)
{
    const struct gpulab_task *const task = &workspace->instance.task;
    const struct gpulab_array *const array = &task->arrays[i];
    const struct buffer *const copy = &workspace->copies[i].in[place];
    const void *const contents = after_run(&workspace->instance, variant, i, place);
    const bool compares = contents && !is_known_right(&workspace->copies[i], place);
    if ((compares &&
         !buffer_matches(copy, array, contents, &workspace->copies[i].squares[place], reason)) ||
        !buffer_guards_intact(copy, task, i, reason))
        return false;
    workspace->copies[i].verified[place] =
        array->use == GPULAB_INPUT && place == array_home(array, variant);
    return true;
}

/* An input in pageable memory is lent as it is, so there is no second copy to compare it with. */
static bool verify_lent_inputs(const struct workspace *workspace, char *reason)
{
    const struct instance *const instance = &workspace->instance;
    if (!instance_guards_intact(instance, reason))
        return false;
    for (size_t i = 0; i < instance->task.array_count; i++) {
        const struct gpulab_array *const array = &instance->task.arrays[i];
        if (array->use == GPULAB_INPUT && pages_checksum(instance->inputs[i], array_bytes(array)) !=
                                              workspace->copies[i].checksum) {
            snprintf(reason, MESSAGE_SIZE, "%s was changed; %s is an input", array->name,
                     array->name);
            return false;
        }
    }
    return true;
}

struct variant_outputs {
    const struct workspace *workspace;
    const struct variant *variant;
};

static void read_output(void *target, size_t n, const void *context)
{
    const struct variant_outputs *const outputs = context;
    const struct workspace *const workspace = outputs->workspace;
    const enum place home = array_home(&workspace->instance.task.arrays[n], outputs->variant);
    buffer_read(&workspace->copies[n].in[home], target);
}

static bool verify_place(struct workspace *workspace, const struct variant *variant,
                         enum place place, char *reason)
{
    const struct gpulab_task *const task = &workspace->instance.task;
    if (place == ON_DEVICE && variant->role != ROLE_CPU) {
        CUDA_CHECK(cudaDeviceSynchronize());
        for (size_t i = 0; i < task->array_count; i++)
            workspace->copies[i].print = fingerprint_of(workspace, i);
    }
    for (size_t i = task->array_count; i-- > 0;)
        if (array_needs_copy(&task->arrays[i], variant, place) &&
            !verify_copy(workspace, variant, i, place, reason))
            return false;
    const struct variant_outputs outputs = {workspace, variant};
    if (place != variant->output || variant->role == ROLE_CEILING ||
        results_known_right(workspace, place))
        return true;
    if (!passes_check(&workspace->instance, read_output, &outputs, reason))
        return false;
    for (size_t i = 0; i < task->array_count && place == ON_DEVICE; i++)
        if (array_is_result(&task->arrays[i]))
            workspace->copies[i].right_print = workspace->copies[i].print;
    return true;
}

bool workspace_verify(struct workspace *workspace, const struct variant *variant, char *reason)
{
    /* The host's copies come first, last array first. Reading the device would wait for work that
       the variant forgot to wait for, and reading the inputs would give that work time to end. */
    for (enum place place = 0; place < PLACE_COUNT; place++)
        if (!verify_place(workspace, variant, place, reason))
            return false;
    return variant->input != IN_PAGEABLE || verify_lent_inputs(workspace, reason);
}

double workspace_error(const struct workspace *workspace, const struct variant *variant)
{
    struct squares all = {0, 0};
    for (size_t i = 0; i < workspace->instance.task.array_count; i++) {
        all.of_errors += workspace->copies[i].squares[variant->output].of_errors;
        all.of_values += workspace->copies[i].squares[variant->output].of_values;
    }
    return all.of_values > 0 ? sqrt(all.of_errors / all.of_values) : 0;
}
