/* An exercise whose problem.h has the line "#define EXERCISE_NEEDS_HOPPER" runs only on a GPU of
   compute capability 9.0, or in a simulator that compiles with nvcc. */
#ifndef GPULAB_NEEDS_H
#define GPULAB_NEEDS_H

#include "toolchain/kit.h"

/* Like find_gpu(), but a GPU that cannot run the exercise has a name and no target. */
struct found_gpu find_gpu_for(const char *exercise);

/* Ends with STATUS_NO_GPU if the simulator's compiler cannot build the exercise. */
void require_compiler_for(const char *exercise);

#endif
