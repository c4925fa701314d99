/* Stands in for CUDA's header when there is no toolkit, so that the labs compile unchanged.
   Nothing defines these functions. They are weak, so the link succeeds, and they are never
   called, because gpu_open finds no device code and every GPU variant is skipped. */
#define SIM_CALL __attribute__((weak))
#include "../sim/include/cuda_runtime_api.h"
