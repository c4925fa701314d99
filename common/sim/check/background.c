#include "background.h"

#include "background_words.h"
#include "describe.h"
#include "order.h"
#include "sim/tma/pieces.h"

#include <string.h>

enum { READER_SLOTS = 3, MOST_FENCES_TRIED = 256 };

struct piece_history {
    record written, read[2]; /* by threads, since the last copy */
    const struct background_use *copy, *readers[READER_SLOTS];
    bool needs_fence;
    uint8_t fenced_for; /* a bit for each warpgroup whose wgmma is known to see that write */
};

struct background_notes {
    struct background_use *awaited[MOST_WARPGROUPS + 1]; /* each one's products, then the copies */
    const struct background_use *latest[MOST_WARPGROUPS];
    struct publication *fences;
    size_t fence_count, fence_room;
};

static struct background_notes *notes_of(const struct block *block)
{
    struct block_notes *const notes = block->notes;
    if (!notes->background)
        notes->background = pool_take(&notes->core->pool, sizeof *notes->background);
    return notes->background;
}

void start_background(struct block *block)
{
    struct background_notes *const notes = ((struct block_notes *)block->notes)->background;
    if (notes)
        *notes =
            (struct background_notes){.fences = notes->fences, .fence_room = notes->fence_room};
}

/* ---- When work is over ---- */

static struct background_use **awaited_by(const struct warp *warp, enum background_kind kind)
{
    return &notes_of(warp->block)
                ->awaited[kind == BULK_COPY ? MOST_WARPGROUPS : warp->index / WARPGROUP_WARPS];
}

struct background_use *use_behind(struct warp *warp, const struct access *access)
{
    struct background_work *const work = access->work;
    if (work->notes)
        return work->notes;
    struct background_use *const use = pool_take(&block_notes_of(warp)->core->pool, sizeof *use);
    *use = (struct background_use){
        work->kind,
        record_for(warp, access) + work->lane,
        trail_to(warp->frame, line_in(warp->frame, access->instruction)),
        work->swizzle,
        .phase = work->barrier.array ? current_phase(warp, work->barrier) : NULL,
        .group = work->kind == BULK_COPY ? warp->bulk_groups[work->lane] : warp->product_groups};
    if (!use->phase || access->action == LOAD) {
        use->next_awaited = *awaited_by(warp, work->kind);
        *awaited_by(warp, work->kind) = use;
    }
    if (work->kind == WARPGROUP_PRODUCT)
        notes_of(warp->block)->latest[warp->index / WARPGROUP_WARPS] = use;
    return work->notes = use;
}

const struct background_use *latest_product(const struct warp *warp)
{
    return notes_of(warp->block)->latest[warp->index / WARPGROUP_WARPS];
}

/* Both return whether the use needs no more waits. */
static bool wait_for_copy(const struct warp *warp, struct background_use *use, uint32_t newest)
{
    const unsigned thread = thread_of(use->started), lane = thread % WARP_SIZE;
    if (!use->phase && thread / WARP_SIZE == warp->index &&
        warp->registers.active & lane_bit(lane) && warp->bulk_groups[lane] - use->group > newest)
        use->waits[0] = record_of_now(warp, lane);
    return use->waits[0];
}

/* The lanes have just gathered for the wait, and it counts from before that, for any of them. */
static bool wait_for_product(const struct warp *warp, struct background_use *use, uint32_t newest)
{
    record *const own = &use->waits[warp->index % WARPGROUP_WARPS];
    if (!*own && warp->product_groups - use->group > newest)
        *own = record_of_now(warp, 0) - ((record)1 << TIME_SHIFT);
    return use->waits[0] && use->waits[1] && use->waits[2] && use->waits[3];
}

void see_wait_for_groups(struct warp *warp, enum background_kind kind, uint32_t newest)
{
    for (struct background_use **link = awaited_by(warp, kind); *link;) {
        if (kind == BULK_COPY ? wait_for_copy(warp, *link, newest)
                              : wait_for_product(warp, *link, newest))
            *link = (*link)->next_awaited;
        else
            link = &(*link)->next_awaited;
    }
}

static bool is_over_for(const struct warp *warp, unsigned lane, const struct background_use *use)
{
    if (use->phase)
        return has_seen_end(warp, lane, use->phase);
    for (unsigned i = 0; i < WARPGROUP_WARPS; i++)
        if (use->waits[i] && comes_first(warp, use->waits[i], record_of_now(warp, lane)))
            return true;
    return false;
}

void check_copies_have_left(struct block *block)
{
    if (!((struct block_notes *)block->notes)->background)
        return;
    for (const struct background_use *use = *awaited_by(block->warps, BULK_COPY); use;
         use = use->next_awaited) {
        bool is_over = false;
        EACH_WARP_OF (warp, block)
            EACH_LANE_IN (lane, is_over || !use->phase ? 0 : warp->lanes)
                is_over = is_over || is_over_for(warp, lane, use);
        if (!is_over)
            report_unfinished_copy(block->warps, use);
    }
}

/* ---- Proxy fences ---- */

void see_proxy_fence(struct warp *warp)
{
    struct background_notes *const notes = notes_of(warp->block);
    if (notes->fence_count == notes->fence_room) {
        notes->fence_room = 2 * notes->fence_room + MAX_WARPS;
        struct publication *const more =
            pool_take(&block_notes_of(warp)->core->pool, notes->fence_room * sizeof *more);
        notes->fences =
            notes->fences ? memcpy(more, notes->fences, notes->fence_count * sizeof *more) : more;
    }
    notes->fences[notes->fence_count++] = order_so_far(warp, warp->registers.active);
}

/* The fence may be any thread's, if it comes after the write and before the background work. */
static bool has_fence_between(const struct warp *warp, record written, record now)
{
    const struct block_notes *const block = block_notes_of(warp);
    const struct background_notes *const notes = notes_of(warp->block);
    const size_t first = first_after(notes->fences, notes->fence_count, written);
    if (!in_same_block(block, written, now) || notes->fence_count - first > MOST_FENCES_TRIED)
        return true;
    for (const struct publication *fence = notes->fences + first;
         fence < notes->fences + notes->fence_count; fence++) {
        if (!is_part_of(block, fence, written))
            continue;
        EACH_LANE_IN (lane, fence->lanes)
            if (comes_first(warp, fence->at | (fence->warp * WARP_SIZE + lane), now))
                return true;
    }
    return false;
}

/* ---- Accesses ---- */

/* One lane's part of an access. Neighbouring pieces nearly always have the same history. */
struct touch {
    struct conflict conflict;
    const struct background_use *known[1 + READER_SLOTS];
    knowledge known_with;
};

static void require_over(struct touch *touch, const struct background_use *use, unsigned slot)
{
    const struct conflict *const now = &touch->conflict;
    if (!use || use == touch->known[slot] || use == now->use)
        return;
    touch->known[slot] = use;
    if (!is_over_for(now->warp, thread_of(now->made) % WARP_SIZE, use))
        report_unfinished_use(now, use, slot == 0);
}

static void require_unused(struct touch *touch, const struct piece_history *piece)
{
    for (unsigned i = 0; i < READER_SLOTS; i++)
        require_over(touch, piece->readers[i], 1 + i);
}

static void use_by_thread(struct touch *touch, struct piece_history *piece)
{
    const struct access *const access = touch->conflict.access;
    const record made = touch->conflict.made;
    if (access->action == FINISH_COPY) {
        piece->written = record_of_now(touch->conflict.warp, thread_of(made) % WARP_SIZE) |
                         (piece->written & (record)UINT16_MAX << LINE_SHIFT) | WRITE << KIND_SHIFT;
        return;
    }
    require_over(touch, piece->copy, 0);
    if (access->action == LOAD) {
        if (thread_of(piece->read[0]) / WARP_SIZE != thread_of(made) / WARP_SIZE)
            piece->read[1] = piece->read[0];
        piece->read[0] = made;
        return;
    }
    require_unused(touch, piece);
    /* CUTLASS has no fence between a cp.async and the wgmma that reads its data. */
    *piece = (struct piece_history){made, .needs_fence = !(access->ordering & IS_ASYNC)};
}

static void read_in_background(struct touch *touch, struct piece_history *piece)
{
    const struct conflict *const now = &touch->conflict;
    const unsigned warpgroup = now->warp->index / WARPGROUP_WARPS;
    const bool is_product = now->use->kind == WARPGROUP_PRODUCT;
    require_over(touch, piece->copy, 0);
    if (is_product && piece->copy && piece->copy->swizzle &&
        piece->copy->swizzle != now->access->work->swizzle)
        report_other_swizzle(now, piece->copy);
    if (piece->written && !(is_product && piece->fenced_for >> warpgroup & 1)) {
        if (!comes_first(now->warp, piece->written, now->made))
            report_unordered_thread(now, piece->written);
        else if (piece->needs_fence && !has_fence_between(now->warp, piece->written, now->made))
            report_missing_fence(now, piece->written);
        piece->fenced_for |= (uint8_t)(is_product << warpgroup);
    }
    piece->readers[warpgroup % READER_SLOTS] = now->use;
}

static void write_in_background(struct touch *touch, struct piece_history *piece)
{
    const struct conflict *const now = &touch->conflict;
    const bool is_first = !piece->copy && !piece->written;
    if (now->access->action != UPDATE)
        require_over(touch, piece->copy, 0);
    for (unsigned i = 0; is_first && i < READER_SLOTS; i++)
        if (piece->readers[i] &&
            !is_over_for(now->warp, now->access->work->lane, piece->readers[i]))
            report_early_read(now, piece->readers[i]->started, piece->readers[i]->trail);
    require_unused(touch, piece);
    const record earlier[] = {piece->written, piece->read[0], piece->read[1]};
    for (size_t i = 0; i < COUNT_OF(earlier); i++) {
        if (comes_first(now->warp, earlier[i], now->made))
            continue;
        if (is_first)
            report_early_read(now, earlier[i], trail_of(earlier[i]));
        else
            report_unordered_thread(now, earlier[i]);
    }
    *piece = (struct piece_history){.copy = now->use};
}

static size_t piece_count(const struct shared_array *array)
{
    return array->bytes / PIECE_BYTES + 2;
}

void clear_pieces(struct piece_history *history, const struct shared_array *array)
{
    memset(history, 0, piece_count(array) * sizeof *history);
}

void check_against_background(struct warp *warp, const struct access *access,
                              struct piece_history **history)
{
    const struct shared_array *const array = access->array.shared;
    const struct warp_notes *const notes = warp->notes;
    if (!*history)
        *history =
            pool_take(&block_notes_of(warp)->core->pool, piece_count(array) * sizeof **history);
    const record made = record_for(warp, access);
    const struct background_use *const use =
        access->ordering & IS_BULK ? use_behind(warp, access) : NULL;
    struct touch touch = {.conflict = {warp, access, .use = use}};
    EACH_LANE_IN (lane, access->lanes) {
        const unsigned thread = thread_in(access, lane);
        if (notes->lanes[thread].acquired != touch.known_with)
            memset(touch.known, 0, sizeof touch.known);
        touch.known_with = notes->lanes[thread].acquired;
        touch.conflict.made = made + thread;
        touch.conflict.offset = access->offsets[lane];
        struct piece_history *const piece =
            &(*history)[(array->start % PIECE_BYTES + access->offsets[lane]) / PIECE_BYTES];
        if (!use)
            use_by_thread(&touch, piece);
        else if (access->action == LOAD)
            read_in_background(&touch, piece);
        else
            write_in_background(&touch, piece);
    }
}
