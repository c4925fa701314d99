#include "verify/elements.h"

#include "base/program.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Elements compared at a time. Smaller arrays are not worth waking other threads for. */
enum { TILE = 1 << 14 };

size_t element_size(enum element_type type)
{
    static const size_t sizes[] = {[ELEMENT_FLOAT] = sizeof(float),
                                   [ELEMENT_DOUBLE] = sizeof(double),
                                   [ELEMENT_UINT32] = sizeof(uint32_t),
                                   [ELEMENT_BYTE] = 1};
    return sizes[type];
}

/* The SplitMix64 generator's nth output. It needs no earlier one, so threads can share the work. */
static uint64_t random_bits(uint64_t seed, uint64_t n)
{
    uint64_t bits = seed + (n + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

void fill_random(enum element_type type, void *data, size_t count, uint64_t seed, size_t sequence)
{
    const uint64_t key = random_bits(seed, sequence);
#pragma omp parallel for schedule(static) if (count > TILE)
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = random_bits(key, i);
        switch (type) {
        case ELEMENT_FLOAT:
            ((float *)data)[i] = (float)(int32_t)(bits >> 40) * 0x1p-23F - 1;
            break;
        case ELEMENT_DOUBLE:
            ((double *)data)[i] = (double)(int64_t)(bits >> 11) * 0x1p-52 - 1;
            break;
        case ELEMENT_UINT32:
            ((uint32_t *)data)[i] = (uint32_t)bits;
            break;
        case ELEMENT_BYTE:
            ((uint8_t *)data)[i] = (uint8_t)bits;
            break;
        }
    }
}

static inline double value_at(enum element_type type, const void *data, size_t index)
{
    switch (type) {
    case ELEMENT_FLOAT:
        return (double)((const float *)data)[index];
    case ELEMENT_DOUBLE:
        return ((const double *)data)[index];
    case ELEMENT_UINT32:
        return ((const uint32_t *)data)[index];
    default:
        return ((const uint8_t *)data)[index];
    }
}

/* A quick, vectorised look at whole tiles; where it finds anything, the slow loop names it. */
static bool floats_equal(const float *actual, const float *expected, size_t count)
{
    int differences = 0;
#pragma omp simd reduction(| : differences)
    for (size_t i = 0; i < count; i++)
        differences |= actual[i] != expected[i]; /* true for NaN */
    return !differences;
}

static bool doubles_close(const double *actual, const double *expected, size_t count,
                          double tolerance)
{
    double misses = 0;
#pragma omp simd reduction(+ : misses)
    for (size_t i = 0; i < count; i++)
        misses += fabs(actual[i] - expected[i]) <= tolerance ? 0.0 : 1.0;
    return misses == 0;
}

static bool surely_match(enum element_type type, const void *actual, const void *expected,
                         size_t count, double tolerance)
{
    if (type == ELEMENT_FLOAT)
        return floats_equal(actual, expected, count);
    if (type == ELEMENT_DOUBLE)
        return doubles_close(actual, expected, count, tolerance);
    return memcmp(actual, expected, count * element_size(type)) == 0;
}

size_t first_mismatch(enum element_type type, const void *actual, const void *expected,
                      size_t count, double tolerance)
{
    size_t first = count;
#pragma omp parallel for schedule(static) reduction(min : first) if (count > TILE)
    for (size_t start = 0; start < count; start += TILE) {
        const size_t end = count - start < TILE ? count : start + TILE;
        const size_t offset = start * element_size(type);
        if (surely_match(type, (const char *)actual + offset, (const char *)expected + offset,
                         end - start, tolerance))
            continue;
        for (size_t i = start; i < end && i < first; i++) {
            const double error = fabs(value_at(type, actual, i) - value_at(type, expected, i));
            if (!(error <= tolerance)) /* not `error > tolerance`, which is false for NaN */
                first = i;
        }
    }
    return first;
}

static bool is_poison(const unsigned char *element, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (element[i] != POISON)
            return false;
    return true;
}

void describe_mismatch(char *message, const char *name, size_t index, enum element_type type,
                       const void *actual, const void *expected)
{
    const int digits = type == ELEMENT_FLOAT ? 9 : 17; /* enough to tell any two values apart */
    const bool untouched = type != ELEMENT_BYTE && is_poison(actual, element_size(type));
    snprintf(message, MESSAGE_SIZE, "%s[%zu] is %.*g but should be %.*g%s", name, index, digits,
             value_at(type, actual, 0), digits, value_at(type, expected, 0),
             untouched ? " (it was never written, or comes from memory that never was)" : "");
}

void expect_equal(const char *name, enum element_type type, const void *actual,
                  const void *expected, size_t count, double tolerance)
{
    const size_t index = first_mismatch(type, actual, expected, count, tolerance);
    if (index == count)
        return;
    const size_t offset = index * element_size(type);
    char message[MESSAGE_SIZE];
    describe_mismatch(message, name, index, type, (const char *)actual + offset,
                      (const char *)expected + offset);
    fail(STATUS_WRONG, "wrong result: %s", message);
}
