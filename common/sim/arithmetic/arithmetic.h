/* The instructions that compute, as the PTX manual defines them. */
#ifndef GPULAB_SIM_ARITHMETIC_H
#define GPULAB_SIM_ARITHMETIC_H

#include "sim/execute/form.h"

/* Integers, bits, floating point, comparing, selecting and converting; wmma, mma, ldmatrix,
   stmatrix and movmatrix. Not mov, cvta or isspacep. */
decoder decode_arithmetic;

/* The handlers of some formulas, for those who need them by name. */
handler exp_f32, ex2_f32, log_f32, lg2_f32, settle_nan;

/* A function that clang leaves for libdevice to define, such as __nv_sinf: one result, and a source
   for each argument. */
bool decode_library_function(const char *name, struct operation *operation);

/* What atom and red store, given what memory held. `action` comes from the first function, which
   takes the modifier (add, min, max, and, or, xor, inc, dec, exch, cas; noftz) and returns -1 if
   there is no such atomic. Only cas uses c. Values are zero-extended. In code for Hopper, the
   first function also takes min and max of f16 and bf16, which only vectors and bulk copies have.
 */
int decode_atomic_action(struct form *form);
bool adds_words(int action, enum type type);
uint64_t atomic_result(int action, enum type type, uint64_t old, uint64_t b, uint64_t c,
                       bool in_shared_memory);

#endif
