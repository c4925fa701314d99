/* Score m questions against n documents, whose rows are long, with Hopper's TMA and wgmma.

   Each question and each document is a row of k halves. A score is the dot product of two rows, in
   float: scores[i][j] is the sum over c of questions[i][c] * documents[j][c]. All three arrays are
   on the device, stored row by row, and aligned to 32 bytes. n is even, and k is a multiple of 8.
   No size is above 32,768. Queue the work on `stream`. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

/* On any other GPU, gpulab checks the answer in the simulator. */
#define EXERCISE_NEEDS_HOPPER

struct search {
    const void *questions, *documents; /* C has no type for them, so cast these to const half * */
    float *scores;
    size_t m, n, k;
};

EXERCISE_API void score_all(struct search s, cudaStream_t stream);

#endif
