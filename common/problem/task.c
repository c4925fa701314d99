#include "problem/task.h"

#include "problem/elements.h"
#include "problem/inputs.h"
#include "problem/mistakes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An index past this is surely a stray number, and not a list of that many arrays. */
enum { MAX_ARRAY_INDEX = 1 << 16 };

void gpulab_set_array(struct gpulab_task *task, size_t index, struct gpulab_array array)
{
    if (!array.name || !*array.name)
        problem_mistake("describe() gives array %zu no name.", index);
    if (index > MAX_ARRAY_INDEX)
        problem_mistake("describe() gives %s the index %zu. Number the arrays from 0.", array.name,
                        index);
    if (index >= task->array_count)
        task->arrays = reallocate(task->arrays, index + 1, sizeof *task->arrays);
    for (; task->array_count <= index; task->array_count++)
        task->arrays[task->array_count].name = NULL;
    if (task->arrays[index].name)
        problem_mistake("describe() gives %s and %s the same index, %zu.", task->arrays[index].name,
                        array.name, index);
    task->arrays[index] = array;
}

static size_t dimensions_of(const struct gpulab_array *array)
{
    size_t dimensions = GPULAB_MAX_DIMENSIONS;
    while (dimensions > 0 && array->shape[dimensions - 1] == 0)
        dimensions--;
    return dimensions;
}

static size_t count_of(const struct gpulab_array *array)
{
    const size_t dimensions = dimensions_of(array);
    double count = dimensions ? 1 : (double)array->count;
    for (size_t i = 0; i < dimensions; i++)
        count *= (double)array->shape[i];
    if (array->count && (double)array->count != count)
        problem_mistake("%s has a count of %zu, and a shape of %.0f elements. Give only the shape.",
                        array->name, array->count, count);
    return (size_t)fmin(count, (double)MOST_ELEMENTS);
}

static void refuse_bad_array(const struct gpulab_task *task, size_t index)
{
    const struct gpulab_array *const array = &task->arrays[index];
    if (!array->name)
        problem_mistake("describe() leaves out array %zu. Number the arrays from 0, with no gap.",
                        index);
    if ((unsigned)array->use > GPULAB_CHECKED_OUTPUT || (unsigned)array->type >= TYPE_COUNT ||
        (unsigned)array->distribution >= DISTRIBUTION_END)
        problem_mistake("%s has a use, type or distribution that does not exist. The order is: "
                        "name, use, type.",
                        array->name);
    if (!(array->tolerance >= 0 && array->relative_tolerance >= 0))
        problem_mistake("%s has a tolerance that is negative or NaN.", array->name);
    if (array->reference_in_doubles && (array->use != GPULAB_OUTPUT || !is_floating(array->type)))
        problem_mistake(
            "%s has reference_in_doubles, which is only for a floating-point GPULAB_OUTPUT.",
            array->name);
}

struct gpulab_task task_describe(const struct gpulab_problem *problem,
                                 const struct gpulab_settings *settings)
{
    struct gpulab_task task = {0};
    problem_enter("describe()");
    problem->describe(settings, &task);
    if (task.array_count == 0)
        problem_mistake("describe() gives no array.");
    for (size_t i = 0; i < task.array_count; i++) {
        refuse_bad_array(&task, i);
        task.arrays[i].count = count_of(&task.arrays[i]);
    }
    if (!isfinite(task.operations) || task.operations < 0)
        problem_mistake("describe() gives %g operations.", task.operations);
    if ((unsigned)task.precision >= PRECISION_COUNT)
        problem_mistake("describe() gives a precision that does not exist.");
    problem_enter(NULL);
    return task;
}

void task_free(struct gpulab_task *task)
{
    free(task->arrays);
    *task = (struct gpulab_task){0};
}

bool same_arrays(const struct gpulab_task *a, const struct gpulab_task *b)
{
    bool same = a->array_count == b->array_count;
    for (size_t i = 0; same && i < a->array_count; i++)
        same = a->arrays[i].use == b->arrays[i].use && a->arrays[i].type == b->arrays[i].type &&
               a->arrays[i].reference_in_doubles == b->arrays[i].reference_in_doubles &&
               array_bytes(&a->arrays[i]) == array_bytes(&b->arrays[i]);
    return same;
}

struct cost task_cost(const struct gpulab_task *task)
{
    struct cost cost = {.operations = task->operations, .precision = task->precision};
    size_t read = 0;
    for (size_t i = 0; i < task->array_count; i++) {
        const struct gpulab_array *const array = &task->arrays[i];
        read += array_is_read(array) ? array_bytes(array) : 0;
        cost.written += array_is_result(array) ? array_bytes(array) : 0;
        cost.footprint += array->use == GPULAB_SCRATCH ? 0 : array_bytes(array);
    }
    cost.bytes = task->bytes ? task->bytes : read + cost.written;
    return cost;
}

size_t array_bytes(const struct gpulab_array *array)
{
    return array->count * element_size(array->type);
}

struct gpulab_array as_expected(const struct gpulab_array *array)
{
    struct gpulab_array expected = *array;
    expected.type = array->reference_in_doubles ? GPULAB_DOUBLE : array->type;
    expected.reference_in_doubles = false;
    return expected;
}

bool array_is_read(const struct gpulab_array *array)
{
    return array->use == GPULAB_INPUT || array->use == GPULAB_UPDATED;
}

bool array_is_result(const struct gpulab_array *array)
{
    return array->use != GPULAB_INPUT && array->use != GPULAB_SCRATCH;
}

bool array_has_expected(const struct gpulab_array *array, const struct gpulab_problem *problem)
{
    return problem->reference && (array->use == GPULAB_OUTPUT || array->use == GPULAB_UPDATED);
}

struct element_name element_name(const struct gpulab_array *array, ptrdiff_t index)
{
    const size_t dimensions = array->count ? dimensions_of(array) : 0;
    ptrdiff_t indices[GPULAB_MAX_DIMENSIONS] = {0};
    for (size_t i = dimensions; i-- > 1;) {
        const ptrdiff_t length = (ptrdiff_t)array->shape[i];
        indices[i] = (index % length + length) % length;
        index = (index - indices[i]) / length;
    }
    struct element_name name;
    snprintf(name.text, sizeof name.text, "%.60s[%td]", array->name, index);
    for (size_t i = 1; i < dimensions; i++) {
        const size_t used = strlen(name.text);
        snprintf(name.text + used, sizeof name.text - used, "[%td]", indices[i]);
    }
    return name;
}
