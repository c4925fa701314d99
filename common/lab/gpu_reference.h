/* What the rest of a run must know of reference_on_gpu(), which is in lab.h. */
#ifndef GPULAB_GPU_REFERENCE_H
#define GPULAB_GPU_REFERENCE_H

#include "device/gpu.h"
#include "problem/model.h"

/* Says which GPU the run has, or NULL. */
void gpu_reference_allow(const struct gpu *gpu);

/* The device memory that it takes for a while; 0 for a task that is left to the CPU. */
size_t gpu_reference_bytes(const struct gpulab_task *task);

#endif
