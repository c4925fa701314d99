/* A register of 128 bits is kept as two of 64. So a statement of type b128 is written again, for
   those halves: ld and st move a vector, mov becomes two statements, and atom has two operands for
   each one. */
#ifndef GPULAB_SIM_WIDE_REGISTERS_H
#define GPULAB_SIM_WIDE_REGISTERS_H

#include "operands.h"

/* Returns how many statements take the place of the one that is being lowered, or 0 if it stays. */
size_t split_wide_registers(const struct lowering *lowering, struct ptx_statement parts[2]);

#endif
