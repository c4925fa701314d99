/* Finds who carries out an instruction. */
#ifndef GPULAB_SIM_DECODE_H
#define GPULAB_SIM_DECODE_H

#include "ptx/module.h"
#include "sim/execute/form.h"

enum { NO_SPACE = -1, LONGEST_OPCODE = 256 };

struct opcode {
    struct form form; /* which points into the text */
    int space;        /* the first that it names: an enum ptx_space */
    char text[LONGEST_OPCODE];
};

/* Returns false if it has more parts than any instruction. */
bool split_opcode(const char *name, const struct ptx_operand *operands, size_t count,
                  struct opcode *opcode);

bool decode(const struct form *form, struct operation *operation);

/* Tells a slip in inline PTX from a form that the simulator lacks. */
bool decodes_with_other_operands(const struct form *form);

bool decodes_for_hopper(struct form form);

/* For an instruction that we make up ourselves, and whose operands are single. */
struct operation operation_named(const char *name, unsigned operand_count);

/* Whether PTX has instructions of this name, whether or not the simulator does. */
bool is_ptx_instruction(const struct form *form);

#endif
