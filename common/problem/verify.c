#include "problem/verify.h"

#include "base/pages.h"
#include "problem/compare.h"
#include "problem/elements.h"
#include "problem/mistakes.h"
#include "problem/task.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void refuse_bad_reference(const struct instance *instance)
{
    char fault[MESSAGE_SIZE];
    if (!instance_guards_intact(instance, fault))
        problem_mistake("in reference(), %s.", fault);
    for (size_t i = 0; i < instance->task.array_count; i++) {
        const struct gpulab_array *const array = &instance->task.arrays[i];
        if (!instance->expected[i] || !is_floating(array->type))
            continue;
        const struct gpulab_array expected = as_expected(array);
        const size_t index = first_nan(&expected, instance->expected[i]);
        if (index < array->count)
            problem_mistake("reference() makes %s NaN, which no answer can match.",
                            element_name(array, (ptrdiff_t)index).text);
    }
}

void compute_reference(struct instance *instance)
{
    if (!instance->problem->reference || instance->has_expected)
        return;
    instance->has_expected = true;
    void **const arrays = allocate(instance->task.array_count, sizeof *arrays);
    for (size_t i = 0; i < instance->task.array_count; i++) {
        const struct gpulab_array *const array = &instance->task.arrays[i];
        arrays[i] = instance->inputs[i];
        if (!array_has_expected(array, instance->problem))
            continue;
        const bool is_fresh = !instance->expected[i]; /* and so holds zeros already */
        arrays[i] = instance_room(instance, instance->expected, i);
        if (array_is_read(array))
            pages_copy(arrays[i], instance->inputs[i], array_bytes(array));
        else if (!is_fresh)
            pages_fill(arrays[i], 0, instance_room_bytes(array));
    }
    problem_enter("reference()");
    instance->problem->reference(&instance->settings, arrays);
    problem_enter(NULL);
    free(arrays);
    refuse_bad_reference(instance);
}

/* ---- For check(), which may call these from several threads ---- */

static const void *output_at(const struct gpulab_result *result, size_t array, size_t index)
{
    if (array >= result->task->array_count || !result->outputs[array])
        problem_mistake("check() asks about array %zu, which is not an output.", array);
    const struct gpulab_array *const about = &result->task->arrays[array];
    if (index >= about->count)
        problem_mistake("check() asks about %s, which is past the end of the array.",
                        element_name(about, (ptrdiff_t)index).text);
    return (const char *)result->outputs[array] + index * element_size(about->type);
}

static void record(struct gpulab_result *result, const char *fault)
{
#pragma omp critical(record_fault)
    if (!*result->fault)
        snprintf(result->fault, MESSAGE_SIZE, "%s", fault);
}

bool gpulab_expect(struct gpulab_result *result, size_t array, size_t index, double expected)
{
    const void *const actual = output_at(result, array, index);
    const struct gpulab_array *const about = &result->task->arrays[array];
    if (!is_floating(about->type) && fabs(expected) > 0x1p53)
        problem_mistake("a double cannot hold what %s should be. Use gpulab_expect_integer().",
                        about->name);
    if (within_tolerance(about, element_value(about->type, actual), expected))
        return true;
    struct label wanted;
    const bool short_float = is_floating(about->type) && about->type != GPULAB_DOUBLE;
    snprintf(wanted.text, sizeof wanted.text, "%.*g", short_float ? 9 : 17, expected);
    char fault[MESSAGE_SIZE];
    describe_mismatch(fault, about, index, actual, wanted.text);
    record(result, fault);
    return false;
}

bool gpulab_expect_integer(struct gpulab_result *result, size_t array, size_t index,
                           uint64_t expected)
{
    const void *const actual = output_at(result, array, index);
    const struct gpulab_array *const about = &result->task->arrays[array];
    if (is_floating(about->type))
        problem_mistake("%s does not hold integers. Use gpulab_expect().", about->name);
    if (integer_bits(about->type, actual) == expected)
        return true;
    const enum gpulab_type wide = is_signed_integer(about->type) ? GPULAB_INT64 : GPULAB_UINT64;
    gpulab_reject(result, array, index, "but should be %s", element_label(wide, &expected).text);
    return false;
}

void gpulab_reject(struct gpulab_result *result, size_t array, size_t index, const char *format,
                   ...)
{
    const void *const actual = output_at(result, array, index);
    const struct gpulab_array *const about = &result->task->arrays[array];
    char fault[MESSAGE_SIZE];
    const int lead =
        snprintf(fault, sizeof fault, "%s is %s, ", element_name(about, (ptrdiff_t)index).text,
                 element_label(about->type, actual).text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault + lead, sizeof fault - (size_t)lead, format, arguments);
    va_end(arguments);
    record(result, fault);
}

/* Most checks that people write let NaN through, as every comparison with it is false. */
static void reject_nan(struct gpulab_result *result, size_t n)
{
    const struct gpulab_array *const array = &result->task->arrays[n];
    if (array->use == GPULAB_CHECKED_OUTPUT || !is_floating(array->type))
        return;
    const size_t index = first_nan(array, result->outputs[n]);
    if (index < array->count)
        gpulab_reject(result, n, index, "which is never right. It may never have been written");
}

bool passes_check(const struct instance *instance, output_reader *read_output, const void *context,
                  char *reason)
{
    const struct gpulab_task *const task = &instance->task;
    for (size_t i = 0; i < task->array_count && !instance->problem->check; i++)
        if (task->arrays[i].use == GPULAB_CHECKED_OUTPUT)
            problem_mistake("%s is a GPULAB_CHECKED_OUTPUT, and there is no check().",
                            task->arrays[i].name);
    if (!instance->problem->check)
        return true;
    void **const outputs = allocate(task->array_count, sizeof *outputs);
    struct gpulab_result result = {&instance->settings, task, (const void *const *)instance->inputs,
                                   (const void *const *)outputs, reason};
    *reason = '\0';
    for (size_t i = 0; i < task->array_count; i++) {
        if (!array_is_result(&task->arrays[i]))
            continue;
        outputs[i] = pages_map(array_bytes(&task->arrays[i]));
        read_output(outputs[i], i, context);
        reject_nan(&result, i);
    }
    if (!*reason) {
        problem_enter("check()");
        instance->problem->check(&result);
        problem_enter(NULL);
    }
    for (size_t i = 0; i < task->array_count; i++)
        if (outputs[i])
            pages_unmap(outputs[i], array_bytes(&task->arrays[i]));
    free(outputs);
    return !*reason;
}
