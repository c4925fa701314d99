#include "repeats.h"

enum { STATES_KEPT = 2048 };

static uint64_t hash_path(uint64_t hash, const struct warp *warp, const struct path *path)
{
    hash =
        hash_word(hash_word(hash, (uintptr_t)path->next), (uint64_t)path->lanes << 8 | path->state);
    const size_t stack_bytes = path->frame->stack_at + path->frame->function->stack_bytes;
    for (const struct frame *frame = path->frame; frame; frame = frame->caller)
        hash = hash_bytes(hash_word(hash, (uintptr_t)frame->call), frame->registers,
                          frame->function->register_bytes);
    return hash_bytes(hash, warp->stack, stack_bytes * WARP_SIZE);
}

/* Turns differ in length, so a loop of n states is found after about the square root of n of them.
 */
bool block_repeats(struct block *block, uint64_t time)
{
    struct repeats *const repeats = &block->repeats;
    if (repeats->changes != block->core->changes || repeats->read_clock) {
        *repeats = (struct repeats){.changes = block->core->changes, .polled = repeats->polled};
        return false;
    }
    repeats->work += time;
    if (repeats->found || repeats->work < block->warp_count * block->warps[0].stack_bytes * 4)
        return repeats->found; /* large stacks take long to hash, so it is done less often */
    repeats->work = 0;

    uint64_t hash = 1;
    EACH_BLOCK_WITH (member, block)
        EACH_WARP_OF (warp, member)
            for (unsigned i = 0; i < warp->path_count; i++)
                hash = hash_path(hash, warp, &warp->paths[i]);
    if (!block->past_states)
        block->past_states = pool_take(&block->core->pool, STATES_KEPT * sizeof hash);
    for (size_t i = 0; i < repeats->samples && i < STATES_KEPT; i++)
        repeats->found |= block->past_states[i] == hash;
    block->past_states[repeats->samples++ % STATES_KEPT] = hash;
    return repeats->found;
}
