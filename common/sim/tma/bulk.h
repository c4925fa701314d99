/* The Tensor Memory Accelerator's instructions, and the stores that report to an mbarrier. */
#ifndef GPULAB_SIM_BULK_H
#define GPULAB_SIM_BULK_H

#include "sim/execute/form.h"

decoder decode_bulk;

#endif
