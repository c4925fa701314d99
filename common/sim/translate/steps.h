/* A function on its way from PTX to instructions. Steps are instructions whose registers are still
   numbers, of which there may be any amount.

   statements -> lower.c -> declare.c -> optimise.c -> inline.c -> analyse.c -> assemble.c ->
   instructions */
#ifndef GPULAB_SIM_STEPS_H
#define GPULAB_SIM_STEPS_H

#include "base/arena.h"
#include "sim/execute/code.h"
#include "sim/execute/numbers.h"

struct value {
    bool is_constant;
    uint8_t bytes; /* as in an operand */
    uint64_t id;   /* a register's number, or a constant's bits */
};

/* What the optimiser needs to know of an instruction. */
enum role {
    NO_ROLE,
    COPIES,
    NEGATES,    /* a predicate */
    MULTIPLIES, /* these three are floating point with no rounding named, so they may be fused */
    ADDS,
    SUBTRACTS,
    WIDENS_SIGNED,
    WIDENS_UNSIGNED,
    SHIFTS_WIDE,
    ADDS_WIDE,
    LOADS, /* these three have their ordering in the lowest byte of the mode */
    STORES,
    UPDATES
};

struct step {
    handler *run;
    uint32_t mode;
    uint64_t offset;
    enum instruction_kind kind;
    enum role role;
    int space; /* as in an opcode; see decode.h */
    bool is_pure, is_labelled, is_removed;
    bool loads_volatile, is_in_wait, tests_loop; /* see analyse.h */
    bool uses_mbarrier, is_in_background;
    bool commutes; /* an atomic that leaves the same in any order */
    struct number_types numbers;
    bool is_guarded, guard_is_negated;
    unsigned result_count, source_count;
    struct value *values; /* results, sources, and room for the guard */
    size_t target;        /* of a branch: a step's index */
    const struct source_line *line;
    const void *details;
    struct workload workload;
};

struct steps {
    struct step *all;
    size_t count, register_count;
    struct pool *pool;
};

static inline struct value constant(uint64_t bits, unsigned bytes)
{
    return (struct value){true, (uint8_t)bytes, bits};
}

static inline struct value new_register(struct steps *steps, unsigned bytes)
{
    return (struct value){false, (uint8_t)bytes, steps->register_count++};
}

static inline struct value *guard_of(const struct step *step)
{
    return &step->values[step->result_count + step->source_count];
}

/* Sources and the guard end here. */
static inline unsigned value_count(const struct step *step)
{
    return step->result_count + step->source_count + step->is_guarded;
}

/* Returns how many steps can come after step i. */
unsigned next_steps(const struct steps *steps, size_t i, size_t next[2]);

/* Copies the values. The pointer is good until the next step is added. */
struct step *add_step(struct steps *steps, struct step step, const struct value *values);

struct step copy_step(unsigned bytes, const struct source_line *line);

/* Makes each branch's target new_index[target], and marks the steps that are targets. */
void move_targets(struct steps *steps, const size_t *new_index);
void drop_removed_steps(struct steps *steps);

#endif
