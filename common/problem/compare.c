#include "problem/compare.h"

#include "base/chunk.h"
#include "base/program.h"
#include "problem/elements.h"
#include "problem/task.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Elements compared at a time. Smaller arrays are not worth waking other threads for. */
enum { TILE = 1 << 14 };

/* Not `error > allowed`, which is false for NaN. And the relative part is subtracted, so that an
   infinite expectation allows nothing rather than everything. */
static inline bool is_close(double actual, double expected, double absolute, double relative)
{
    return fabs(actual - expected) - relative * fabs(expected) <= absolute;
}

bool within_tolerance(const struct gpulab_array *array, double actual, double expected)
{
    return actual == expected ||
           is_close(actual, expected, array->tolerance, array->relative_tolerance);
}

static bool element_matches(const struct gpulab_array *array, const void *actual,
                            const void *expected)
{
    const enum gpulab_type type = array->type;
    if (is_floating(type))
        return within_tolerance(array, element_value(type, actual), element_value(type, expected));

    /* Subtracted as integers: as doubles, 64-bit neighbours would be equal. */
    const uint64_t sign = (uint64_t)is_signed_integer(type) << 63;
    const uint64_t a = integer_bits(type, actual) ^ sign;
    const uint64_t b = integer_bits(type, expected) ^ sign;
    return (double)(a > b ? a - b : b - a) <=
           array->tolerance + array->relative_tolerance * fabs(element_value(type, expected));
}

/* Quick, vectorised looks at whole tiles. Where one finds anything, the slow loop decides. */
static bool floats_equal(const float *actual, const float *expected, size_t count)
{
    int differences = 0;
#pragma omp simd reduction(| : differences)
    for (size_t i = 0; i < count; i++)
        differences |= actual[i] != expected[i]; /* true for NaN */
    return !differences;
}

static bool floats_close(const float *actual, const float *expected, size_t count, double absolute,
                         double relative)
{
    double misses = 0;
#pragma omp simd reduction(+ : misses)
    for (size_t i = 0; i < count; i++)
        misses += is_close((double)actual[i], (double)expected[i], absolute, relative) ? 0.0 : 1.0;
    return misses == 0;
}

static bool doubles_close(const double *actual, const double *expected, size_t count,
                          double absolute, double relative)
{
    double misses = 0;
#pragma omp simd reduction(+ : misses)
    for (size_t i = 0; i < count; i++)
        misses += is_close(actual[i], expected[i], absolute, relative) ? 0.0 : 1.0;
    return misses == 0;
}

static bool surely_match(const struct gpulab_array *array, const void *actual, const void *expected,
                         size_t count)
{
    const double absolute = array->tolerance;
    const double relative = array->relative_tolerance;
    if (array->type == GPULAB_FLOAT)
        return floats_equal(actual, expected, count) ||
               floats_close(actual, expected, count, absolute, relative);
    if (array->type == GPULAB_DOUBLE)
        return doubles_close(actual, expected, count, absolute, relative);
    return !is_floating(array->type) &&
           memcmp(actual, expected, count * element_size(array->type)) == 0;
}

/* An input is compared as bits, so one that holds NaN on purpose can come back unchanged. */
static size_t first_mismatch(const struct gpulab_array *array, const char *actual,
                             const char *expected, size_t count)
{
    const size_t size = element_size(array->type);
    const bool as_bits = array->use == GPULAB_INPUT;
    size_t first = count;
#pragma omp parallel for schedule(static) reduction(min : first) if (count > TILE)
    for (size_t start = 0; start < count; start += TILE) {
        const size_t length = smaller(TILE, count - start);
        if (as_bits ? memcmp(actual + start * size, expected + start * size, length * size) == 0
                    : surely_match(array, actual + start * size, expected + start * size, length))
            continue;
        for (size_t i = start; i < start + length && i < first; i++)
            if (as_bits ? memcmp(actual + i * size, expected + i * size, size) != 0
                        : !element_matches(array, actual + i * size, expected + i * size))
                first = i;
    }
    return first;
}

size_t first_nan(const struct gpulab_array *array, const void *elements)
{
    /* Of all values, only NaN does not match itself. */
    const struct gpulab_array exact = {.use = GPULAB_OUTPUT, .type = array->type};
    return first_mismatch(&exact, elements, elements, array->count);
}

static bool is_poison(const unsigned char *element, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (element[i] != POISON)
            return false;
    return true;
}

void describe_mismatch(char *message, const struct gpulab_array *array, size_t index,
                       const void *actual, const char *expected)
{
    const size_t size = element_size(array->type);
    char remark[160] = "";
    if (array->use == GPULAB_INPUT)
        snprintf(remark, sizeof remark, "; %.60s is an input", array->name);
    else if (size > 1 && is_poison(actual, size)) /* a byte is that value too often by chance */
        snprintf(remark, sizeof remark,
                 " (it was never written, or comes from memory that never was)");
    else if (array->relative_tolerance > 0 && array->tolerance > 0)
        snprintf(remark, sizeof remark, " (the tolerance is %.2g, plus %.2g of that value)",
                 array->tolerance, array->relative_tolerance);
    else if (array->relative_tolerance > 0)
        snprintf(remark, sizeof remark, " (the tolerance is %.2g of that value)",
                 array->relative_tolerance);
    else if (array->tolerance > 0)
        snprintf(remark, sizeof remark, " (the tolerance is %.2g)", array->tolerance);
    snprintf(message, MESSAGE_SIZE, "%s is %s but should be %s%s",
             element_name(array, (ptrdiff_t)index).text, element_label(array->type, actual).text,
             expected, remark);
}

/* Returns the first element that is not within the tolerance of its double, or `count`. */
static size_t first_far_from(const struct gpulab_array *array, const char *actual,
                             const double *expected, size_t count, struct squares *squares)
{
    const size_t size = element_size(array->type);
    size_t first = count;
    double errors = 0, values = 0;
#pragma omp parallel for schedule(static) reduction(min : first) reduction(+ : errors, values) if (count > TILE)
    for (size_t i = 0; i < count; i++) {
        const double value = element_value(array->type, actual + i * size);
        if (i < first && !within_tolerance(array, value, expected[i]))
            first = i;
        errors += (value - expected[i]) * (value - expected[i]);
        values += expected[i] * expected[i];
    }
    squares->of_errors += errors;
    squares->of_values += values;
    return first;
}

bool elements_compare(const struct gpulab_array *array, size_t start, size_t count,
                      const void *actual, const void *expected, struct squares *squares,
                      char *reason)
{
    const size_t i = array->reference_in_doubles
                         ? first_far_from(array, actual, expected, count, squares)
                         : first_mismatch(array, actual, expected, count);
    if (i == count)
        return true;
    const enum gpulab_type type = as_expected(array).type;
    describe_mismatch(reason, array, start + i,
                      (const char *)actual + i * element_size(array->type),
                      element_label(type, (const char *)expected + i * element_size(type)).text);
    return false;
}

bool elements_match(const struct gpulab_array *array, size_t start, size_t count,
                    const void *actual, const void *expected, char *reason)
{
    return elements_compare(array, start, count, actual, expected, &(struct squares){0, 0}, reason);
}

void expect_equal(const char *name, enum gpulab_type type, const void *actual, const void *expected,
                  size_t count, double tolerance)
{
    const struct gpulab_array array = {name, GPULAB_OUTPUT, type, count, .tolerance = tolerance};
    char reason[MESSAGE_SIZE];
    if (!elements_match(&array, 0, count, actual, expected, reason))
        fail(STATUS_WRONG, "wrong result: %s", reason);
}
