#include "base/statistics.h"

#include "base/program.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double quantile(const double *sorted, size_t count, double fraction)
{
    const double position = fraction * (double)(count - 1);
    const size_t below = (size_t)position;
    const size_t above = below + 1 < count ? below + 1 : below;
    return sorted[below] + (position - (double)below) * (sorted[above] - sorted[below]);
}

/* How many samples the interval leaves out at each end. Each sample falls below the true median
   like a tossed coin, so this walks up the binomial distribution until its tail passes 2.5%. */
static size_t samples_outside_interval(size_t count)
{
    const double n = (double)count;
    double log_chance = -n * log(2.0);
    double tail = exp(log_chance);
    for (size_t outside = 0;; outside++) {
        log_chance += log((n - (double)outside) / (double)(outside + 1));
        tail += exp(log_chance);
        if (tail > 0.025)
            return outside;
    }
}

struct statistics summarise(const double *samples, size_t count)
{
    double *const sorted = allocate(count, sizeof *sorted);
    memcpy(sorted, samples, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, ascending);

    const size_t outside = samples_outside_interval(count);
    const double median = quantile(sorted, count, 0.5);
    const double middle_half = quantile(sorted, count, 0.75) - quantile(sorted, count, 0.25);
    const struct statistics statistics = {
        .median = median,
        .spread = median > 0 ? middle_half / median : 0,
        .low = sorted[outside],
        .high = sorted[count - 1 - outside],
    };
    free(sorted);
    return statistics;
}
