/* One timed run of one variant. doc/method.md gives the reasons for the method. */
#ifndef GPULAB_STOPWATCH_H
#define GPULAB_STOPWATCH_H

#include "run.h"

struct stopwatch {
    const struct gpu *gpu; /* NULL: only the host's clock works */
    cudaStream_t stream;
    cudaEvent_t start, stop;
    void *flush_scratch;
    long long hold_cycles;
};

struct stopwatch stopwatch_create(const struct gpu *gpu);
void stopwatch_destroy(struct stopwatch *stopwatch);
size_t stopwatch_flush_bytes(const struct gpu *gpu);

/* Keeps the GPU busy long enough to leave its idle clocks. */
void stopwatch_wake_gpu(struct stopwatch *stopwatch);

/* A run as it comes: no flush, and the launch delay inside. */
double stopwatch_plain(struct stopwatch *stopwatch, const struct measurement *measurement);

/* A sample: from a cold L2 if the measurement asks, and with the launch delay kept out. */
double stopwatch_sample(struct stopwatch *stopwatch, struct measurement *measurement);

/* The time a launch in an unbroken series of them. Only for TIMER_EVENTS. */
double stopwatch_back_to_back(struct stopwatch *stopwatch, struct measurement *measurement);

/* The rate at which the SMs are clocked right now. */
double stopwatch_sm_clock_mhz(struct stopwatch *stopwatch);

#endif
