/* For each of m queries, find the logarithm of the sum of exp(score) over n keys. That is the
   divisor of a softmax, and the loss of a classifier is made of it.

   A query or a key is a row of 4 floats, and a score is their dot product. Scores reach 200, whose
   exponential no float can hold. `scratch` has room for m x n floats, should you want it. All the
   arrays are on the device, and aligned to 16 bytes. Both sizes can be anything from 1 to 32,768.
   Queue the work on `stream`. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

struct scoring {
    const float *queries, *keys;
    float *out, *scratch;
    size_t m, n;
};

EXERCISE_API void log_sum_exp(struct scoring s, cudaStream_t stream);

#endif
