/* An instruction, ready to run on the 32 lanes of a warp at once.

   A register is an array with an element for each lane: uint64_t[32] for types of 64 bits, and
   uint32_t[32] for all narrower ones, whose unused upper bits may hold anything. A predicate is one
   lane_mask. Constants are such arrays too. A handler may compute all 32 lanes, whether they are
   active or not, as the warp puts back what inactive lanes held. So it is a plain loop, which the
   compiler turns into vector instructions, and it must survive any value in any lane. A result may
   be the same register as a source. */
#ifndef GPULAB_SIM_INSTRUCTION_H
#define GPULAB_SIM_INSTRUCTION_H

#include "sim/formulas/warp.h"

#include <stdbool.h>
#include <stddef.h>

enum { MAX_OPERANDS = 36 }; /* wgmma alone has more */

/* Where operands live: in the function's frame, among values that last only a few instructions, or
   among the constants. */
enum bank { IN_FRAME, IN_SCRATCH, IN_CONSTANTS, BANK_COUNT };

struct operand {
    uint32_t offset;
    uint8_t bank;
    uint8_t bytes; /* of a lane: 4 or 8, or 0 for a predicate */
};

struct registers {
    char *banks[BANK_COUNT];
    lane_mask active;
};

/* What an instruction does that only the profile asks about. */
enum unit {
    OTHER_UNIT,
    FLOAT_UNIT,
    DOUBLE_UNIT,
    TENSOR_UNIT,
    WARPGROUP_UNIT,
    FRAGMENT_MOVER,
    SHUFFLE_UNIT
};

struct workload {
    uint16_t operations; /* of floating point, for each lane; a multiply-add is two */
    uint8_t unit;
    uint8_t extra_instructions; /* that ptxas turns it into */
    uint8_t latency;            /* cycles until its result can be used, if that is not the usual */
    uint8_t stall;              /* cycles for which it waits for earlier results */
    bool loads_global : 1, loads_shared : 1;
    bool awaits_load : 1;  /* its address or its branch needs the global loads just before it */
    bool is_used : 1;      /* some instruction reads its result */
    bool follows_data : 1; /* its address or its branch depends on anything that was loaded */
};

struct instruction;
typedef void handler(struct registers *registers, const struct instruction *instruction);

struct instruction {
    handler *run;
    const struct operand *operands; /* results, then sources */
    uint8_t result_count, source_count;
    uint8_t kind, flags; /* see code.h */
    uint32_t mode;       /* the handler's own: rounding, saturation and the like */
    uint64_t offset;     /* to add to its address operand, which makes that a generic address */
    const struct source_line *line;
    const struct instruction *target; /* of a branch */
    const void *details;
    struct workload workload;
};

static inline void *operand_at(const struct registers *registers, struct operand operand)
{
    return registers->banks[operand.bank] + operand.offset;
}

/* In a handler: operand n as an array. The simulator is built without strict aliasing. */
#define OPERAND(type, n) ((type *)operand_at(registers, instruction->operands[n]))
#define PREDICATE(n) (*OPERAND(lane_mask, n))

/* NOLINTBEGIN(*macro-parentheses): it declares `lane` */
#define EACH_LANE_IN(lane, mask)                                               \
    for (lane_mask lane##_left = (mask), lane = 0;                             \
         lane##_left && ((lane) = (unsigned)__builtin_ctz(lane##_left), true); \
         lane##_left &= lane##_left - 1)
/* NOLINTEND(*macro-parentheses) */

/* For the functions that most of the time goes to: one copy for each width of vector, of which the
   program picks one when it starts. Every 64-bit Arm has the same vectors, and needs only one. */
#if !defined __x86_64__ || defined __clang__
#define VECTORISED
#elif __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define VECTORISED __attribute__((target_clones("avx512f", "fma", "default")))
#endif

#endif
