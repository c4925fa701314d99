/* From the name of an instruction, such as add.rn.ftz.f32, to the handler that carries it out. */
#ifndef GPULAB_SIM_FORM_H
#define GPULAB_SIM_FORM_H

#include "instruction.h"

enum type {
    NO_TYPE,
    PRED,
    B8,
    U8,
    S8,
    B16,
    U16,
    S16,
    F16,
    BF16,
    B32,
    U32,
    S32,
    F32,
    F16X2,
    BF16X2,
    TF32,
    B64,
    U64,
    S64,
    F64,
    /* These are not PTX's. The first is written [a+8], and is 64 bits; the handler adds
       instruction->offset. The second is for an instruction with several addresses, and is generic
       as it stands. The third is the carry flag, a predicate that is never written out. */
    ADDRESS,
    SHARED_ADDRESS,
    CARRY
};

unsigned type_bits(enum type type);
bool type_is_signed(enum type type); /* S8 to S64 */
bool type_is_float(enum type type);  /* F16, BF16, F32, their pairs, TF32 and F64 */
enum type type_named(const char *name);

enum { MAX_MODIFIERS = 16, MAX_GROUPS = 10 };

struct form {
    const char *name;   /* "add" */
    bool is_for_hopper; /* its module is, so it may be a form of compute capability 9.0 */

    /* The rest, in order and without dots. Types are apart, and a state space is already taken. */
    const char *modifiers[MAX_MODIFIERS];
    enum type types[MAX_MODIFIERS];
    unsigned modifier_count, type_count;
    bool names_cluster, has_shared_source; /* .shared::cluster; and .shared as a second space */
    unsigned taken; /* a bit for each modifier; one that nobody takes is not supported */

    /* The operands between commas, and how many each holds: {a, b} and a|p hold two. A texture's
       [t, {x, y}] counts as two groups. */
    unsigned group_count, group_sizes[MAX_GROUPS];
};

bool form_is(const struct form *form, const char *name);

/* Whether it has this modifier, which then counts as understood. */
bool form_take(struct form *form, const char *modifier);

/* Takes the first modifier that is among these words, such as "rn rz rm rp", and returns its place
   among them; or -1. */
int form_take_one_of(struct form *form, const char *choices);

enum effect {
    ONLY_RESULTS,  /* so it may be worked out in advance, or left out if they are not used */
    USES_MEMORY,   /* or may fail: it always runs */
    IN_BACKGROUND, /* the same, for a bulk copy */
    WHOLE_WARP     /* .sync.aligned: it always runs, and with all 32 lanes active */
};

struct operation {
    handler *run;
    uint32_t mode;
    enum effect effect;
    uint8_t kind; /* see code.h; 0 for one that only computes */
    unsigned result_count, source_count;
    enum type types[MAX_OPERANDS]; /* results, then sources, in the order in which PTX has them */
};

/* A decoder returns false if the instruction is not one of its own, or is a form that it lacks.
   A register that is wider than its type, as cvt allows, is dealt with around the handler: a result
   of a signed type is sign-extended, and any other zero-extended. */
typedef bool decoder(struct form *form, struct operation *operation);

#endif
