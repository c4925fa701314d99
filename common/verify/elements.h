/* Arrays of numbers: filling them with seeded inputs, and comparing them with what is expected. */
#ifndef GPULAB_ELEMENTS_H
#define GPULAB_ELEMENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum element_type { ELEMENT_FLOAT, ELEMENT_DOUBLE, ELEMENT_UINT32, ELEMENT_BYTE };

/* Outputs start as this byte repeated, which is NaN as a float or a double. */
enum { POISON = 0xFF };

size_t element_size(enum element_type type);

/* Floating-point values are uniform in [-1, 1), integers over their whole range. Each (seed,
   sequence) pair gives its own values, the same on every machine and with any thread count. */
void fill_random(enum element_type type, void *data, size_t count, uint64_t seed, size_t sequence);

/* The first index at which the two differ by more than `tolerance`, or `count` if there is none.
   NaN never matches, not even NaN. */
size_t first_mismatch(enum element_type type, const void *actual, const void *expected,
                      size_t count, double tolerance);

/* Writes "c[7] is 1.5 but should be 2" into a buffer of MESSAGE_SIZE. The pointers are to the two
   elements themselves. */
void describe_mismatch(char *message, const char *name, size_t index, enum element_type type,
                       const void *actual, const void *expected);

/* Names the first mismatch and exits with status 1, if there is one. */
void expect_equal(const char *name, enum element_type type, const void *actual,
                  const void *expected, size_t count, double tolerance);

#endif
