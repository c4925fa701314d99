/* The triad over matrices, with a scalar for each row:

       a[row][column] += b[row][column] + scale[row] * c[row][column]

   The matrices are on the device, stored row after row with no padding, so [row][column] is element
   row * columns + column. They can have any shape. Queue the work on `stream`. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

struct matrices {
    size_t rows, columns;
    float *a;
    const float *b, *c, *scale;
};

EXERCISE_API void matrix_triad(struct matrices m, cudaStream_t stream);

#endif
