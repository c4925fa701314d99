/* The program that an exercise and an answer are linked into. */
#ifndef GPULAB_EXERCISE_CHECKER_H
#define GPULAB_EXERCISE_CHECKER_H

#include "lab.h"

#include "exercise/exercise.h"
#include "measure/stopwatch.h"
#include "verify/workspace.h"

/* ---- attempt.c: running the answer ---- */

struct attempt {
    const struct gpu *gpu;
    bool guards;
    struct settings settings;
    struct workspace workspace;
    struct stopwatch stopwatch;
    struct exercise_call call;
};

struct speed {
    size_t size;
    struct statistics statistics; /* in milliseconds, or in cycles */
    double gbs;
    double ceiling_share; /* 0 if this GPU has no ceiling to show */
};

struct attempt attempt_begin(const struct gpu *gpu, bool guards);

/* Each ends the program with status 1 if a result is wrong. */
void attempt_check(struct attempt *attempt, size_t size, uint64_t seed);
struct speed attempt_time(struct attempt *attempt, size_t size, uint64_t seed);

/* The exercise's timed size, or less if that does not fit. A size that was given must fit. */
size_t attempt_fit(const struct gpu *gpu, size_t given);

/* ---- verdict.c: speaking to the grader ---- */

/* Whether the grader started us; if so, *seed is its choice. */
bool verdict_wanted(uint64_t *seed);

/* `speed` may be NULL. Does nothing unless the grader is listening. */
void verdict_give(const char *verdict, const char *reason, const struct speed *speed);

#endif
