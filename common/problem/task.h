/* A task: the arrays that some settings ask for, and what it costs to work through them. */
#ifndef GPULAB_TASK_H
#define GPULAB_TASK_H

#include "problem/model.h"

/* An array's count stops here, far beyond any memory, so that sums of bytes cannot overflow. */
#define MOST_ELEMENTS ((size_t)1 << 48)

enum { PRECISION_COUNT = GPULAB_TENSOR_INT8 + 1 };

/* Calls the problem's describe(), refuses its mistakes, and gives every array its count. */
struct gpulab_task task_describe(const struct gpulab_problem *problem,
                                 const struct gpulab_settings *settings);
void task_free(struct gpulab_task *task);

/* Whether memory that was made for one task's arrays suits the other's. */
bool same_arrays(const struct gpulab_task *a, const struct gpulab_task *b);

struct cost {
    size_t bytes;     /* the least traffic that does the job */
    size_t footprint; /* the size of the data, without scratch arrays */
    size_t written;   /* the outputs' part of that */
    double operations;
    enum gpulab_precision precision;
};

struct cost task_cost(const struct gpulab_task *task);

size_t array_bytes(const struct gpulab_array *array);
/* The array as the reference has it. */
struct gpulab_array as_expected(const struct gpulab_array *array);

bool array_is_read(const struct gpulab_array *array);   /* it starts with inputs */
bool array_is_result(const struct gpulab_array *array); /* it ends with outputs */

/* Whether the problem's reference() gives the array's expected values. */
bool array_has_expected(const struct gpulab_array *array, const struct gpulab_problem *problem);

struct element_name {
    char text[160];
};

/* "c[3][13]", by the array's shape. Outside the array, only the first index is out of range. */
struct element_name element_name(const struct gpulab_array *array, ptrdiff_t index);

#endif
