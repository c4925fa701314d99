/* From PTX's operands to values. A handler sees only registers and constants of the width that it
   expects, so anything else takes a step of its own, before or after. */
#ifndef GPULAB_SIM_OPERANDS_H
#define GPULAB_SIM_OPERANDS_H

#include "decode.h"
#include "locals.h"
#include "sim/execute/stop.h"

/* The statement that is being turned into steps. */
struct lowering {
    struct routine *routine;
    struct steps *steps;
    struct locals locals;
    const struct ptx_statement *statement;
    struct opcode opcode;
    const struct source_line *line;
    struct value guard, carry;
    size_t vector_ends[2]; /* of stores and of loads: the statement after the last piece */
};

_Noreturn void wrong_statement(const struct lowering *lowering, const char *why);

/* Both return the step, which has the statement's line. The second has its guard too. */
struct step *add_helper(const struct lowering *lowering, struct step step,
                        const struct value *values);
struct step *add_guarded(const struct lowering *lowering, struct step step,
                         const struct value *values);

/* What comes before an instruction that needs all 32 lanes at once. */
void gather_warp(const struct lowering *lowering);

struct step step_of(const struct operation *operation);
void add_unsupported(const struct lowering *lowering, struct words what, enum lack why);

unsigned register_bytes(enum type type);

/* With NO_TYPE, it is as wide as it was declared. */
struct value source_value(const struct lowering *lowering, const struct ptx_operand *operand,
                          enum type type);

/* The generic address is the value plus *offset. */
struct value address_value(const struct lowering *lowering, const struct ptx_operand *operand,
                           uint64_t *offset);
struct value shared_address_value(const struct lowering *lowering,
                                  const struct ptx_operand *operand);
struct value local_address_value(const struct lowering *lowering, uint64_t address);
struct value sum_value(const struct lowering *lowering, struct value wide, uint64_t offset);

/* Where a step is to put a result; and after it, the step that widens that, if one is needed. */
struct value result_value(const struct lowering *lowering, const struct ptx_operand *operand,
                          enum type type);
void finish_result(const struct lowering *lowering, const struct ptx_operand *operand,
                   enum type type, struct value result);

#endif
