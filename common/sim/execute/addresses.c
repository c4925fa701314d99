#include "addresses.h"

#include "sim/support/report.h"

enum { FUNCTION_SPACING = 16 };

struct variable_list shared_variables, local_variables;

static const struct function **functions;
static size_t function_count;

/* Shared variable 0 is what a null pointer reaches. Local variable 0 is any part of the stack. */
__attribute__((constructor(101))) static void add_fixed_variables(void)
{
    static const struct ptx_shape reserved = {.name = "that CUDA reserves"};
    add_shared_variable((struct variable){0});
    add_shared_variable((struct variable){.alignment = 16, .declared_at = SIZE_MAX});
    add_shared_variable((struct variable){RESERVED_SHARED_BYTES, .shape = &reserved});
    add_local_variable((struct variable){.bytes = PTX_MAX_FRAME_BYTES});
}

unsigned add_shared_variable(struct variable variable)
{
    if (shared_variables.count == MAX_SHARED_VARIABLES)
        refuse_input("the program has more shared variables than the simulator's limit of %d.",
                     MAX_SHARED_VARIABLES);
    APPEND(shared_variables.all, shared_variables.count, variable);
    return (unsigned)shared_variables.count - 1;
}

unsigned add_local_variable(struct variable variable)
{
    if (local_variables.count == 1 << LOCAL_VARIABLE_BITS)
        return 0;
    APPEND(local_variables.all, local_variables.count, variable);
    return (unsigned)local_variables.count - 1;
}

uint64_t function_address(const struct function *function)
{
    size_t index = 0;
    while (index < function_count && functions[index] != function)
        index++;
    if (index == function_count)
        APPEND(functions, function_count, function);
    return window_of(CODE_MEMORY) + index * FUNCTION_SPACING;
}

const struct function *function_at(uint64_t address)
{
    const uint64_t index = (address - window_of(CODE_MEMORY)) / FUNCTION_SPACING;
    return index < function_count && address % FUNCTION_SPACING == 0 ? functions[index] : NULL;
}
