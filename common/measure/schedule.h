/* Which measurements a command line asks for, and taking them in order. */
#ifndef GPULAB_SCHEDULE_H
#define GPULAB_SCHEDULE_H

#include "run.h"

/* Fills the run's list: experiment by experiment, and in a sweep value by value within each. */
void schedule_plan(struct run *run);

/* Takes the pending measurements, and prints each experiment as it ends. */
void schedule_measure(struct run *run);

#endif
