/* Summaries of timing samples. They use ranks, because timings have outliers and no bell shape. */
#ifndef GPULAB_STATISTICS_H
#define GPULAB_STATISTICS_H

#include <stddef.h>

struct statistics {
    double median;
    double spread;    /* the width of the middle half of the samples, over the median */
    double low, high; /* 95% interval of the median; the whole range below six samples */
};

/* count is at least 1. The samples keep their order. */
struct statistics summarise(const double *samples, size_t count);

#endif
