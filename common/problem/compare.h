/* Comparing elements with what is expected of them. NaN never matches, not even NaN. */
#ifndef GPULAB_COMPARE_H
#define GPULAB_COMPARE_H

#include "problem/model.h"

/* Compares `count` elements, of which the first is the array's element `start`. Returns true, or
   false with "c[3][13] is 1.5 but should be 2" in `reason`, a buffer of MESSAGE_SIZE. An input must
   match exactly, whatever its tolerance. */
bool elements_match(const struct gpulab_array *array, size_t start, size_t count,
                    const void *actual, const void *expected, char *reason);

/* Sums over the elements of an array whose reference is in doubles. */
struct squares {
    double of_errors, of_values;
};

/* The same as elements_match(), and adds to the sums. */
bool elements_compare(const struct gpulab_array *array, size_t start, size_t count,
                      const void *actual, const void *expected, struct squares *squares,
                      char *reason);

/* The index of the array's first NaN, or its count if it has none. */
size_t first_nan(const struct gpulab_array *array, const void *elements);

/* For a sample's own check: names the first mismatch and exits with status 1, if there is one. */
void expect_equal(const char *name, enum gpulab_type type, const void *actual, const void *expected,
                  size_t count, double tolerance);

bool within_tolerance(const struct gpulab_array *array, double actual, double expected);

/* Writes the sentence for one element that is not `expected` into a buffer of MESSAGE_SIZE. */
void describe_mismatch(char *message, const struct gpulab_array *array, size_t index,
                       const void *actual, const char *expected);

#endif
