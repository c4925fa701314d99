/* The types that an array's elements can have. */
#ifndef GPULAB_ELEMENTS_H
#define GPULAB_ELEMENTS_H

#include "base/number.h"
#include "problem/model.h"

enum { TYPE_COUNT = GPULAB_BFLOAT16 + 1 };

/* Outputs start as this byte repeated, which is NaN in every floating-point type. */
enum { POISON = 0xFF };

size_t element_size(enum gpulab_type type);
bool is_floating(enum gpulab_type type);
bool is_signed_integer(enum gpulab_type type);

/* Exact, except for integers beyond 2^53. */
double element_value(enum gpulab_type type, const void *element);

/* An integer of any type as 64 bits, sign-extended if the type is signed. */
uint64_t integer_bits(enum gpulab_type type, const void *element);

/* The caller frees them. */
float *halves_as_floats(const uint16_t *halves, size_t count);

/* With enough digits to tell any two values of the type apart. */
struct label element_label(enum gpulab_type type, const void *element);

#endif
