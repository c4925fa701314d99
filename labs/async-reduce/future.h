/* A value that another thread is still working out: what std::async gives C++. */
#ifndef GPULAB_FUTURE_H
#define GPULAB_FUTURE_H

#include <pthread.h>
#include <stdint.h>

typedef uint32_t future_task(const void *argument);

/* It must stay where it is from future_start to future_get. */
struct future {
    pthread_t thread;
    future_task *task;
    const void *argument;
    uint32_t value;
};

/* Starts task(argument) on a new thread, and returns at once. */
void future_start(struct future *future, future_task *task, const void *argument);

/* Waits for the task and returns its value. Call it once for each start. */
uint32_t future_get(struct future *future);

#endif
