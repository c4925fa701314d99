/* wgmma.mma_async, which has more operands than an operation can describe. */
#ifndef GPULAB_SIM_LOWER_PRODUCT_H
#define GPULAB_SIM_LOWER_PRODUCT_H

#include "operands.h"

/* Returns false if the statement is anything else, or is a form that the simulator lacks. */
bool lower_product(const struct lowering *lowering);

#endif
