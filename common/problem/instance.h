/* One case of a problem, in host memory: its task, its inputs, and room for what is expected. */
#ifndef GPULAB_INSTANCE_H
#define GPULAB_INSTANCE_H

#include "problem/model.h"

/* The lists are indexed as the arrays are, and hold NULL where an array has no such part. */
struct instance {
    const struct gpulab_problem *problem;
    struct gpulab_settings settings;
    struct gpulab_task task;
    void **inputs;   /* what each array holds before a run */
    void **expected; /* what it must hold after one; see verify.h */
    bool has_expected;
};

/* Describes the task and draws its inputs. An instance starts zeroed, and keeps its memory from one
   call to the next while the arrays keep their sizes. */
void instance_draw(struct instance *instance, const struct gpulab_problem *problem,
                   const struct gpulab_settings *settings);
void instance_destroy(struct instance *instance);

/* Room for the nth array between guard zones, made once and kept in `list`, one of the above. */
void *instance_room(const struct instance *instance, void **list, size_t n);
size_t instance_room_bytes(const struct gpulab_array *array);

/* Returns true, or false with the first fault in `reason`, a buffer of MESSAGE_SIZE. */
bool instance_guards_intact(const struct instance *instance, char *reason);

/* The host memory that an instance of this task takes. */
size_t instance_bytes(const struct gpulab_problem *problem, const struct gpulab_task *task);

#endif
