/* Functions, as warps run them. */
#ifndef GPULAB_SIM_CODE_H
#define GPULAB_SIM_CODE_H

#include "instruction.h"
#include "ptx/module.h"
#include "sim/support/site.h"

enum instruction_kind {
    COMPUTE,
    MOVE_BITS, /* computes too, but only masks or shifts */
    SUBTRACT,
    SELECT,     /* selp */
    MEMORY,     /* uses an address, or has some other effect */
    STACK_LOAD, /* at `offset` in the function's own part of the stack */
    STACK_STORE,
    WARP_RESULT, /* what a lane takes away from the meeting before it */
    DECLARATION, /* of a variable in a register, which may be read before it is written */

    /* These decide what runs next. */
    BRANCH,
    CALL,
    RETURN,
    EXIT,
    BARRIER,
    WARP_MEETING,
    GATHERING /* of a warpgroup or a cluster; see gatherings.h */
};

enum instruction_flag {
    IS_CONTROL = 1,
    IS_GUARDED = 2, /* by a predicate, which follows the sources */
    GUARD_IS_NEGATED = 4,
    KEEPS_OTHER_LANES = 8, /* those of its results that are not active */
    IS_LABELLED = 16,      /* so lanes that went different ways may join here */
    EVERY_INSTRUCTION = 32,
    TESTS_LOOP = 64,   /* a branch that decides whether a loop goes on */
    IN_ANY_ORDER = 128 /* an atomic such as a sum of integers, whose result nothing uses */
};

struct source_line {
    site where;
    struct ptx_line in_file;
    const struct source_line *user;   /* the student's line that it stands for, or NULL */
    const struct source_line *caller; /* the student's that it was inlined into, if that is known */
    uint32_t number;                  /* among all the program's */
    bool is_in_cub;                   /* or in Thrust */
};

struct stack_range {
    size_t at, bytes;
};

struct function {
    const char *name;
    const struct instruction *code;
    size_t register_bytes;

    /* Each thread's part of the stack holds parameters, local variables and calls' arguments. */
    size_t stack_bytes, array_bytes;
    const struct stack_range *parameters;
    size_t parameter_count, parameter_bytes; /* the second is a kernel's */
    struct stack_range result, variables;
    const struct source_variable *named_variables; /* those that the debug information has */

    bool is_kernel, has_barrier, may_recurse;
    bool has_gathering, has_background_work; /* these and has_barrier include what it calls */
    uint32_t restricted; /* a bit for each of a kernel's parameters that is __restrict__ */
    bool needs_one_core; /* its blocks communicate, as a launch or its code has shown */
};

/* The details of a CALL. Without a function, its source says which. */
struct call {
    const struct function *function;
    const struct stack_range *arguments;
    size_t argument_count;
    struct stack_range result;
};

/* Each barrier, and each call that leads to one, has a bit in its `offset`. These are the details
   of a BRANCH that goes around some: first if it is not taken, then if it is. */
struct skipped_barriers {
    uint64_t into_more_work[2];
    uint64_t into_return[2]; /* which counts only if the caller has more to do */
};

enum { CALLER_HAS_MORE_WORK = 1 }; /* the mode of a CALL */

enum { SCRATCH_BYTES = 64 << 10 };

static inline lane_mask lanes_past_guard(const struct registers *registers,
                                         const struct instruction *instruction)
{
    if (!(instruction->flags & IS_GUARDED))
        return registers->active;
    const lane_mask guard = PREDICATE(instruction->result_count + instruction->source_count);
    return registers->active & (instruction->flags & GUARD_IS_NEGATED ? ~guard : guard);
}

/* Whether any of the student's functions that have been translated stores to a volatile. */
extern bool program_stores_volatile;

/* An array that holds these bits in every lane. `bytes` is as in an operand. */
struct operand constant_operand(uint64_t bits, unsigned bytes);
char *constant_bank(void);

/* `user` is the same line unless that is a library's, and has no path if there is none. */
const struct source_line *source_line_at(struct ptx_line own, struct ptx_line user,
                                         const struct source_line *caller);
const struct source_line *source_line_numbered(uint32_t number);

#endif
