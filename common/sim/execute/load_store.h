/* ld and st, fences, and hints about caches, of which the simulator has none. */
#ifndef GPULAB_SIM_LOAD_STORE_H
#define GPULAB_SIM_LOAD_STORE_H

#include "form.h"

/* The lowest byte of the mode of a load or a store is its ordering. */
decoder decode_load_store;
handler do_nothing;

/* Whether it is an ld or an st, whose first source is the address. */
bool is_plain_load(const struct instruction *instruction);
bool is_plain_store(const struct instruction *instruction);

enum { MOVED_TYPE_AT = 8, MOVED_BYTES_AT = 16 };

static inline enum type type_moved(uint32_t mode)
{
    return (enum type)(uint8_t)(mode >> MOVED_TYPE_AT);
}

/* By one lane, in all of its elements. */
static inline unsigned bytes_moved(uint32_t mode)
{
    return mode >> MOVED_BYTES_AT;
}

/* Takes the modifiers that only guide the caches. Returns whether they add an operand. */
bool take_cache_hints(struct form *form);

/* The mode is a number of bytes, of which a global or shared address must be a multiple. */
handler require_alignment;

#endif
