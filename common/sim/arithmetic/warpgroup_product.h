/* wgmma: D = A * B + D, for 64 rows, by four warps that have 16 each. B is in shared memory, and A
   is there or in registers. Whatever their type, a row of A and a column of B take 32 bytes. */
#ifndef GPULAB_SIM_WARPGROUP_PRODUCT_H
#define GPULAB_SIM_WARPGROUP_PRODUCT_H

#include "sim/execute/instruction.h"

/* In the order of PRODUCT_TYPES. */
enum product_type { OF_F16, OF_BF16, OF_TF32, OF_E4M3, OF_E5M2, OF_S8, OF_U8, OF_F32, OF_S32 };
#define PRODUCT_TYPES "f16 bf16 tf32 e4m3 e5m2 s8 u8 f32 s32"

union product_mode {
    uint32_t all;
    struct {
        unsigned columns : 9, sums : 4, left : 4, right : 4;
        bool negates : 1, turns_left : 1, turns_right : 1, saturates : 1, has_left : 1;
    };
};

/* Its results are the sums. Its sources are these, and then the sums as they were. A is a
   descriptor or, with has_left, four registers. */
enum { RIGHT_SOURCE, ADDS_SOURCE, LEFT_SOURCE };
handler multiply_in_warpgroup;

/* The operand that holds the earlier value of sum n. */
static inline unsigned earlier_sum(const struct instruction *instruction, unsigned n)
{
    return instruction->source_count + n;
}

#endif
