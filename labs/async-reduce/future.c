#include "future.h"

#include "base/program.h"

#include <string.h>

static void *fulfil(void *argument)
{
    struct future *const future = argument;
    future->value = future->task(future->argument);
    return NULL;
}

void future_start(struct future *future, future_task *task, const void *argument)
{
    *future = (struct future){.task = task, .argument = argument};
    const int error = pthread_create(&future->thread, NULL, fulfil, future);
    if (error)
        fail(STATUS_SYSTEM, "cannot start a thread: %s", strerror(error));
}

/* Joining also makes the other thread's write of the value visible to this one. */
uint32_t future_get(struct future *future)
{
    const int error = pthread_join(future->thread, NULL);
    if (error)
        fail(STATUS_SYSTEM, "cannot wait for a thread: %s", strerror(error));
    return future->value;
}
