/* Find how far each of m points is from each of n others, as a search for nearest neighbours does.

   A point has k coordinates, and is one row of `from` or of `to`. The distance is that along a
   city's streets: out[i][j] is the sum over c of |from[i][c] - to[j][c]|. All three arrays are on
   the device, stored row by row. Each size can be anything from 1 to 32,768. Queue the work on
   `stream`. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

struct points {
    const float *from, *to;
    float *out;
    size_t m, n, k;
};

EXERCISE_API void find_distances(struct points p, cudaStream_t stream);

#endif
