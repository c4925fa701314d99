#include "following.h"

#include "origins.h"

struct following *start_following(struct warp *warp)
{
    struct warp_notes *const notes = warp->notes;
    struct pool *const pool = &block_notes_of(warp)->core->pool;
    if (!notes->following) {
        notes->following = pool_take(pool, sizeof *notes->following);
        notes->following->scratch.pool = notes->following->stack.pool = pool;
        notes->following->sent.pool = pool;
    }
    struct following *const following = notes->following;
    if (warp->watching)
        return following;
    clear_rows(&following->scratch);
    clear_rows(&following->stack);
    clear_rows(&following->sent);
    for (size_t depth = 0; depth < following->frame_count; depth++)
        clear_rows(&following->frames[depth]);
    following->tainted = following->copied = 0;
    following->in_fragment = (struct taint){0};
    following->goes_on = following->has_been_tried = false;
    warp->watching = EVERY_INSTRUCTION;
    return following;
}

struct taint_map *frame_map(const struct warp *warp)
{
    struct following *const following = following_of(warp);
    const size_t depth = warp->frame->depth;
    if (depth >= following->frame_count) {
        const size_t count = 2 * depth + 1;
        struct taint_map *const maps = pool_take(following->stack.pool, count * sizeof *maps);
        for (size_t i = 0; i < count; i++)
            maps[i] = i < following->frame_count
                          ? following->frames[i]
                          : (struct taint_map){.pool = following->stack.pool};
        following->frames = maps;
        following->frame_count = count;
    }
    return &following->frames[depth];
}

struct row row_of(const struct warp *warp, const struct instruction *instruction, unsigned n)
{
    const struct operand operand = instruction->operands[n];
    return (struct row){operand.bank == IN_FRAME     ? frame_map(warp)
                        : operand.bank == IN_SCRATCH ? &following_of(warp)->scratch
                                                     : NULL,
                        operand.offset / sizeof(lane_mask)};
}

struct taint source_taint(const struct warp *warp, const struct instruction *instruction,
                          unsigned n, unsigned lane)
{
    struct taint taint = taint_in(row_of(warp, instruction, n), lane);
    if (taint.bits && taint.origin->kind == UNREAD_VARIABLE)
        taint.origin = origin_in_kernel(warp, instruction, UNSET_VARIABLE, NULL);
    return taint;
}

void forbid(struct warp *warp, const struct instruction *instruction, unsigned lane,
            struct taint taint, const char *use)
{
    if (taint.bits && !taint.origin->is_cubs)
        report_use(warp, lane, instruction, taint, use);
}
