#include "clusters.h"

#include "lane_memory.h"
#include "memory.h"

static struct array shared_array_at(struct warp *warp, const struct instruction *instruction,
                                    unsigned lane, uint64_t address)
{
    const struct array array = array_at(warp, instruction, address);
    if (!array.shared)
        misuse(&warp->registers, instruction, lane,
               words("This thread maps an address to another block of its cluster, but it is not "
                     "one in shared memory."));
    return array;
}

uint64_t address_in_rank(struct warp *warp, const struct instruction *instruction, unsigned lane,
                         uint64_t address, uint32_t rank)
{
    struct block *const first = first_in_cluster(warp->block);
    const unsigned size = first->core->grid->cluster_size;
    if (rank >= size)
        misuse(&warp->registers, instruction, lane,
               words("This thread names the block of rank %u, but its cluster has %u block%s. A "
                     "rank counts from 0 in each cluster. __cluster_dims__, or an attribute of the "
                     "launch, sets the size.",
                     rank, size, size == 1 ? "" : "s"));
    const unsigned variable = shared_array_at(warp, instruction, lane, address).shared->variable;
    unsigned index = 0;
    while (index < first->mapped_count && first->mapped[index] != variable)
        index++;
    if (index == MOST_MAPPED)
        misuse(&warp->registers, instruction, lane,
               words("The simulator maps at most %d shared variables in a cluster.", MOST_MAPPED));
    if (index == first->mapped_count)
        first->mapped[first->mapped_count++] = (uint16_t)variable;
    const uint64_t number =
        rank == warp->block->rank ? variable : MAX_SHARED_VARIABLES + rank * MOST_MAPPED + index;
    return window_of(SHARED_MEMORY) + (number << SHARED_SHIFT) + address % (1 << SHARED_SHIFT);
}

void placed_address(struct registers *registers, const struct instruction *instruction)
{
    const struct kernel *const kernel = warp_of(registers)->block->core->grid->launch->kernel;
    const uint64_t address =
        shared_start(instruction->mode) + shared_place(kernel, instruction->mode);
    uint64_t *const result = OPERAND(uint64_t, 0);
    EACH_LANE (lane)
        result[lane] = address;
}

uint64_t address_of_place(const struct launch *launch, uint32_t place)
{
    for (size_t i = 0; i < launch->kernel->place_count; i++) {
        const struct shared_place one = launch->kernel->places[i];
        const size_t bytes = one.variable == DYNAMIC_SHARED
                                 ? launch->dynamic_shared_bytes
                                 : shared_variables.all[one.variable].bytes;
        if (place - one.place < bytes)
            return window_of(SHARED_MEMORY) + shared_start(one.variable) + place;
    }
    return 0;
}

/* In these two, the offset turns the address that is given into a generic one. */
static void map_address(struct registers *registers, const struct instruction *instruction)
{
    uint64_t addresses[WARP_SIZE];
    lane_addresses(registers, instruction, 1, addresses);
    EACH_LANE_IN (lane, registers->active) {
        const uint64_t there = address_in_rank(warp_of(registers), instruction, lane,
                                               addresses[lane], OPERAND(uint32_t, 2)[lane]);
        if (instruction->operands[0].bytes == 8)
            OPERAND(uint64_t, 0)[lane] = instruction->mode ? (uint32_t)there : there;
        else
            OPERAND(uint32_t, 0)[lane] = (uint32_t)there;
    }
}

static void rank_of_address(struct registers *registers, const struct instruction *instruction)
{
    uint64_t addresses[WARP_SIZE];
    lane_addresses(registers, instruction, 1, addresses);
    EACH_LANE_IN (lane, registers->active)
        OPERAND(uint32_t, 0)
    [lane] =
        shared_array_at(warp_of(registers), instruction, lane, addresses[lane]).shared->block->rank;
}

bool decode_cluster_address(struct form *form, struct operation *operation)
{
    if (form_is(form, "mapa"))
        *operation = (struct operation){map_address,       form->names_cluster,
                                        USES_MEMORY,       .result_count = 1,
                                        .source_count = 2, .types = {form->types[0], ADDRESS, U32}};
    else if (form_is(form, "getctarank"))
        *operation = (struct operation){rank_of_address, .effect = USES_MEMORY, .result_count = 1,
                                        .source_count = 1, .types = {U32, ADDRESS}};
    else
        return false;
    return form->is_for_hopper && form->type_count == 1;
}
