/* Lists of settings: those that --check tries, and the points of a sweep. */
#ifndef GPULAB_CASES_H
#define GPULAB_CASES_H

#include "problem/selection.h"

/* The caller frees `settings`. */
struct cases {
    struct gpulab_settings *settings;
    size_t count;
};

void cases_add(struct cases *cases, struct gpulab_settings settings);

/* Every check value of each parameter meets every one of each other parameter, and every input
   distribution, in some case. A size above `costly_size` is tried only once. What the user gave
   stays as it is; with all the sizes given, so do the other parameters. The nth case's seed is the
   selection's plus n. */
struct cases check_cases(const struct selection *selection, size_t costly_size);

/* The selection, once for each input distribution that it leaves open. */
struct cases input_cases(const struct selection *selection);

/* A parameter doubles from `from` to `to`, or goes through its choices between them. */
struct sweep_range {
    size_t parameter;
    size_t from, to;
    bool half_steps; /* also 1.5 times each value, from the second on */
    size_t step;     /* if not 0, it rises by this much and does not double */

    /* Bit n: the nth parameter takes the same values, unless the user gave it. */
    unsigned followers;
};

bool follows_sweep(const struct selection *selection, struct sweep_range range, size_t parameter);

/* From the smallest value to the default, or through all the choices. */
struct sweep_range whole_range(const struct gpulab_problem *problem, size_t parameter);

/* The points, for the selection's input. A value that the user gave takes the place of `to`. */
struct cases sweep_cases(const struct selection *selection, struct sweep_range range);

#endif
