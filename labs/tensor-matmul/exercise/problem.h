/* Score m questions against n documents, as a search by meaning does.

   Each is a row of WIDTH halves, and a score is the dot product of two rows, in float: scores[i][j]
   is the sum over c of questions[i][c] * documents[j][c]. All three arrays are on the device,
   stored row by row, and aligned to 32 bytes. m and n are multiples of 32, up to 32,768. Queue the
   work on `stream`. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "exercise.h"

enum { WIDTH = 128 };

struct search {
    const void *questions, *documents; /* C has no type for them, so cast these to const half * */
    float *scores;
    size_t m, n;
};

EXERCISE_API void score_all(struct search s, cudaStream_t stream);

#endif
