/* Generic addresses. As on a GPU, each kind of memory has a window in one range of 64 bits, and
   global memory has what is left. Unlike a GPU's, an address also says which variable it came from,
   so that running off one array never lands in the next. */
#ifndef GPULAB_SIM_ADDRESSES_H
#define GPULAB_SIM_ADDRESSES_H

#include "code.h"
#include "ptx/module.h"

enum memory { GLOBAL_MEMORY, SHARED_MEMORY, PARAMETER_MEMORY, CODE_MEMORY, LOCAL_MEMORY };
enum { WINDOW_SHIFT = 60 };

static inline uint64_t window_of(enum memory memory)
{
    return (uint64_t)memory << WINDOW_SHIFT;
}

/* A shared address has 32 bits. Each variable starts in the middle of a MiB of its own. */
enum { SHARED_SHIFT = 20, MAX_SHARED_VARIABLES = 3072 };

/* The numbers above those stand for another block's variables: so many for each rank. */
enum { MOST_MAPPED = 64, LARGEST_CLUSTER = 16 };
enum { DYNAMIC_SHARED = 1, RESERVED_SHARED, RESERVED_SHARED_BYTES = 1024 };

static inline uint32_t shared_start(unsigned variable)
{
    return (2 * variable + 1) << (SHARED_SHIFT - 1);
}

static inline bool is_mapped_address(uint64_t address)
{
    return address >> WINDOW_SHIFT == SHARED_MEMORY &&
           (uint32_t)address >> SHARED_SHIFT >= MAX_SHARED_VARIABLES;
}

/* A local address is a variable's number, where it is in the thread's stack, and a place in it. */
enum { LOCAL_PLACE_BITS = 22, LOCAL_STACK_BITS = 20, LOCAL_VARIABLE_BITS = 18 };
enum { LOCAL_START = 1 << (LOCAL_PLACE_BITS - 1) };

static inline uint64_t local_start(unsigned variable, size_t in_stack)
{
    /* The place keeps the lowest bits, which say whether it is aligned. */
    return window_of(LOCAL_MEMORY) | (uint64_t)variable << (LOCAL_PLACE_BITS + LOCAL_STACK_BITS) |
           (uint64_t)(in_stack / 4 * 4) << LOCAL_PLACE_BITS | (LOCAL_START + in_stack % 4);
}

/* Where a local address leads in its thread's stack, without a look at its variable's bounds. */
static inline size_t place_in_stack(uint64_t address)
{
    return (address >> LOCAL_PLACE_BITS) % (1 << LOCAL_STACK_BITS) +
           address % (1 << LOCAL_PLACE_BITS) - LOCAL_START;
}

struct variable {
    size_t bytes;
    unsigned misalignment;         /* of a local one's start */
    const struct ptx_shape *shape; /* NULL if the source has no name for it */
    size_t alignment;              /* that a shared one asks for */
    size_t declared_at;            /* and where, in its PTX */
};

struct variable_list {
    struct variable *all;
    size_t count;
};

extern struct variable_list shared_variables, local_variables;

/* Each returns its number. */
unsigned add_shared_variable(struct variable variable);
unsigned add_local_variable(struct variable variable);

uint64_t function_address(const struct function *function);
const struct function *function_at(uint64_t address); /* or NULL */

#endif
