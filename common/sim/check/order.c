#include "order.h"

#include <stdlib.h>
#include <string.h>

static const record tick = (record)1 << TIME_SHIFT;

/* A block's, in order. They outlive it if any was for other blocks. */
struct publications {
    struct publication *all;
    size_t count, room;
    bool is_kept;
};

static bool is_last_time(const struct block_notes *notes, record time)
{
    return !in_same_block(notes, time, time + tick);
}

static void advance(struct block_notes *notes)
{
    notes->now += is_last_time(notes, notes->now) ? 0 : tick;
}

static struct warp_notes *used_notes(struct warp *warp)
{
    struct warp_notes *const notes = warp->notes;
    notes->is_used = true;
    return notes;
}

void order_starts(struct block *block)
{
    struct block_notes *const notes = block->notes;
    const uint64_t last = notes->start >> notes->block_shift;
    if (notes->now && !(notes->publications && notes->publications->is_kept))
        launch_notes_of(block->warps)->ended_blocks[last / 64] |= (uint64_t)1 << last % 64;
    notes->start = block->number << notes->block_shift;
    notes->barrier = notes->now = notes->start + tick;
    notes->uses_fences = false;
    notes->arrivals = 0;
    if (notes->publications && notes->publications->is_kept)
        notes->publications = NULL;
    if (notes->publications)
        notes->publications->count = 0;
    for (unsigned i = 0; i < block->warp_count; i++) {
        struct warp_notes *const warp = block->warps[i].notes;
        if (warp->is_used)
            *warp = (struct warp_notes){
                .heard = warp->heard, .following = warp->following, .held_sums = warp->held_sums};
    }
}

static struct publication *new_publication(struct block_notes *notes)
{
    struct pool *const pool = &notes->core->pool;
    if (!notes->publications)
        notes->publications = pool_take(pool, sizeof *notes->publications);
    struct publications *const list = notes->publications;
    if (list->count == list->room) {
        const struct publication *const old = list->all;
        list->room = 2 * list->room + 1;
        list->all = pool_take(pool, list->room * sizeof *old);
        for (size_t i = 0; i < list->count; i++)
            list->all[i] = old[i];
    }
    return &list->all[list->count++];
}

static void learn(const struct warp *warp, knowledge *known, knowledge more)
{
    /* NOLINTNEXTLINE(*NullDereference): callers pass a lane's or a block's own */
    if (more && more != *known)
        *known = join_knowledge(&block_notes_of(warp)->core->graph, *known, more);
}

struct publication order_so_far(struct warp *warp, lane_mask lanes)
{
    struct block_notes *const block = block_notes_of(warp);
    const struct warp_notes *const notes = warp->notes;
    advance(block);
    knowledge known = 0, last = 0;
    EACH_LANE_IN (lane, lanes) {
        if (notes->lanes[lane].acquired != last)
            learn(warp, &known, last = notes->lanes[lane].acquired);
    }
    return (struct publication){block->now, block->barrier, notes->any_synced,
                                known,      warp->index,    lanes};
}

static knowledge publish(struct warp *warp, lane_mask lanes, enum scope scope)
{
    struct block_notes *const block = block_notes_of(warp);
    struct warp_notes *const notes = used_notes(warp);
    block->uses_fences = true;
    struct publication *const fence = new_publication(block);
    *fence = order_so_far(warp, lanes);
    const knowledge node = fence->node = new_knowledge(&block->core->graph, fence->node);
    EACH_LANE_IN (lane, lanes)
        notes->lanes[lane].fenced[IN_BLOCK] = notes->lanes[lane].fenced[scope] = node;
    if (scope == IN_GRID && !block->publications->is_kept) {
        block->publications->is_kept = true;
        *table_slot(&block->core->published, &warp->block->number, sizeof warp->block->number) =
            block->publications;
    }
    return node;
}

/* Lanes that knew the same before know the same after, which keeps the graph small. */
static void acquire(struct warp *warp, lane_mask lanes, enum scope scope)
{
    struct lane_knowledge before = {0};
    knowledge after = 0;
    EACH_LANE_IN (lane, lanes) {
        struct lane_knowledge *const own = &used_notes(warp)->lanes[lane];
        if (memcmp(own, &before, sizeof before) != 0) {
            before = *own;
            after = own->acquired;
            learn(warp, &after, own->seen[IN_BLOCK]);
            learn(warp, &after, own->seen[scope]);
        }
        own->acquired = after;
        own->seen[IN_BLOCK] = own->seen[scope] = 0;
    }
}

void order_at_fence(struct warp *warp, lane_mask lanes, bool block_scope)
{
    acquire(warp, lanes, block_scope ? IN_BLOCK : IN_GRID);
    publish(warp, lanes, block_scope ? IN_BLOCK : IN_GRID);
}

static enum scope scope_of_cluster(const struct warp *warp)
{
    return warp->block->core->grid->cluster_size > 1 ? IN_GRID : IN_BLOCK;
}

knowledge order_at_release(struct warp *warp, lane_mask lanes)
{
    return publish(warp, lanes, scope_of_cluster(warp));
}

void order_at_acquire(struct warp *warp, lane_mask lanes, knowledge released)
{
    block_notes_of(warp)->uses_fences = true;
    EACH_LANE_IN (lane, lanes)
        learn(warp, &used_notes(warp)->lanes[lane].seen[IN_BLOCK], released);
    acquire(warp, lanes, scope_of_cluster(warp));
}

struct vantage order_at_launch(struct warp *warp, unsigned lane)
{
    struct block_notes *const block = block_notes_of(warp);
    const struct warp_notes *const notes = warp->notes;
    const struct lane_knowledge *const own = &notes->lanes[lane];
    advance(block);
    return (struct vantage){block->now,
                            block->barrier,
                            notes->any_synced,
                            block->block_shift,
                            warp->index * WARP_SIZE + lane,
                            own->acquired || own->seen[IN_BLOCK] || own->seen[IN_GRID]};
}

bool is_behind(const struct vantage *vantage, record made)
{
    const bool is_own_block = (made ^ vantage->at) >> vantage->block_shift == 0;
    if (is_own_block && thread_of(made) == vantage->thread)
        return made < vantage->at;
    const bool is_own_warp = thread_of(made) / WARP_SIZE == vantage->thread / WARP_SIZE;
    return vantage->has_acquired || is_of_ended_block(made) ||
           (is_own_block && (made < vantage->barrier || (is_own_warp && made < vantage->synced)));
}

/* Threads that meet learn what each of them knows. */
struct pooled {
    struct lane_knowledge all, last;
};

static void collect(struct pooled *pooled, const struct warp *warp, lane_mask lanes)
{
    EACH_LANE_IN (lane, lanes) {
        const struct lane_knowledge *const own =
            &((const struct warp_notes *)warp->notes)->lanes[lane];
        if (memcmp(own, &pooled->last, sizeof *own) == 0)
            continue;
        pooled->last = *own;
        learn(warp, &pooled->all.acquired, own->acquired);
        for (unsigned scope = 0; scope < SCOPES; scope++) {
            learn(warp, &pooled->all.seen[scope], own->seen[scope]);
            learn(warp, &pooled->all.fenced[scope], own->fenced[scope]);
        }
    }
}

static void share(const struct pooled *pooled, struct warp *warp, lane_mask lanes)
{
    EACH_LANE_IN (lane, lanes)
        used_notes(warp)->lanes[lane] = pooled->all;
}

VECTORISED static void sync_some_lanes(const struct block_notes *block, struct warp_notes *notes,
                                       lane_mask lanes)
{
    if (!notes->heard)
        notes->heard = pool_take(&block->core->pool, WARP_SIZE * sizeof *notes->heard);
    if (notes->any_synced == notes->all_synced)
        memset(notes->heard, 0, WARP_SIZE * sizeof *notes->heard);
    record all[WARP_SIZE];
    EACH_LANE (other)
        all[other] = lanes & lane_bits[other] ? block->now : 0;
    EACH_LANE_IN (lane, lanes)
        EACH_LANE (other)
            all[other] =
                notes->heard[lane][other] > all[other] ? notes->heard[lane][other] : all[other];
    EACH_LANE_IN (lane, lanes)
        memcpy(notes->heard[lane], all, sizeof all);
}

/* A shuffle or a vote orders no memory, but can tell the others that a flag has been seen. */
void order_among_lanes(struct warp *warp, lane_mask lanes, bool orders_memory)
{
    struct block_notes *const block = block_notes_of(warp);
    if (block->uses_fences) {
        struct pooled pooled = {0};
        collect(&pooled, warp, lanes);
        share(&pooled, warp, lanes);
    }
    if (!orders_memory)
        return;
    struct warp_notes *const notes = used_notes(warp);
    advance(block);
    if (lanes == warp->live)
        notes->all_synced = block->now;
    else
        sync_some_lanes(block, notes, lanes);
    notes->any_synced = block->now;
}

void order_in_block(struct block *block)
{
    struct block_notes *const notes = block->notes;
    advance(notes);
    notes->barrier = notes->now;
    if (!notes->uses_fences)
        return;
    struct pooled pooled = {0};
    for (unsigned i = 0; i < block->warp_count; i++)
        collect(&pooled, &block->warps[i], ALL_LANES);
    for (unsigned i = 0; i < block->warp_count; i++)
        share(&pooled, &block->warps[i], ALL_LANES);
}

void order_at_arrival(struct warp *warp)
{
    learn(warp, &block_notes_of(warp)->arrivals, publish(warp, warp->registers.active, IN_BLOCK));
}

void order_at_leaving(struct warp *warp)
{
    order_at_acquire(warp, ALL_LANES, block_notes_of(warp)->arrivals);
}

/* Two patterns lack a fence that the memory model asks for, and NVIDIA relies on both. In its
   guide, the last block to count with an atomic reads the others' results. And in CUB, a block
   overwrites its input once the earlier blocks have said how much they found. A lock is not among
   them, so a compare-and-swap acquires nothing. */
static unsigned ordering_in_practice(const struct access *access)
{
    const bool counts = access->action == UPDATE && !(access->ordering & COMPARES);
    if (access->instruction->line->is_in_cub)
        return access->ordering | (access->action == LOAD ? ACQUIRES : RELEASES);
    return access->ordering | (counts ? ACQUIRES : 0);
}

/* What has been left at a lane's address, for the threads of that scope. */
static knowledge *left_at(const struct warp *warp, const struct access *access, unsigned lane,
                          enum scope scope, bool makes_room)
{
    struct core_notes *const core = block_notes_of(warp)->core;
    const struct shared_array *const shared = access->array.shared;
    const uint64_t key[] = {
        (shared ? shared->start : access->array.start) + access->base + access->offsets[lane],
        scope == IN_BLOCK ? warp->block->number : UINT64_MAX, shared ? shared->block->number : 0};
    knowledge *const left = table_find(&core->released, key, sizeof key);
    if (left || !makes_room)
        return left;
    return *table_slot(&core->released, key, sizeof key) = pool_take(&core->pool, sizeof *left);
}

void order_at_strong_access(struct warp *warp, const struct access *access)
{
    struct block_notes *const block = block_notes_of(warp);
    const unsigned ordering = ordering_in_practice(access);
    const enum scope widest = ordering & BLOCK_SCOPE ? IN_BLOCK : IN_GRID;
    const enum scope reach = access->array.shared && widest ? scope_of_cluster(warp) : widest;
    if (ordering & RELEASES)
        publish(warp, access->lanes, widest);
    if (!block->core->released.count && !block->uses_fences)
        return;

    block->uses_fences = true;
    EACH_LANE_IN (lane, access->lanes) {
        struct lane_knowledge *const own = &used_notes(warp)->lanes[lane];
        for (enum scope scope = IN_BLOCK; scope <= reach; scope++) {
            const bool leaves = access->action != LOAD && own->fenced[scope];
            knowledge *const left = left_at(warp, access, lane, scope, leaves);
            if (left && access->action != STORE)
                learn(warp, &own->seen[scope], *left);
            if (leaves)
                learn(warp, left, own->fenced[scope]);
        }
    }
    if (ordering & ACQUIRES)
        acquire(warp, access->lanes, widest);
}

/* A block's publications that may cover an access. */
struct search {
    const struct publication *first, *end;
    record earlier;
};

static bool covers(const struct publication *fence, record earlier)
{
    const unsigned thread = thread_of(earlier);
    return earlier < fence->barrier ||
           (fence->warp == thread / WARP_SIZE &&
            (fence->lanes & lane_bit(thread % WARP_SIZE) || earlier < fence->synced));
}

static int compare_nodes(const void *key, const void *publication)
{
    const knowledge a = *(const knowledge *)key;
    const knowledge b = ((const struct publication *)publication)->node;
    return (a > b) - (a < b);
}

static bool node_covers(knowledge node, const void *context)
{
    const struct search *const search = context;
    const struct publication *const fence = bsearch(
        &node, search->first, (size_t)(search->end - search->first), sizeof *fence, compare_nodes);
    return fence && covers(fence, search->earlier);
}

size_t first_after(const struct publication *all, size_t count, record earlier)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (all[middle].at <= earlier)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct search search_for(const struct publications *list, record earlier)
{
    size_t low = first_after(list->all, list->count, earlier);
    while (low < list->count && !covers(&list->all[low], earlier))
        low++;
    return (struct search){list->all + low, list->all + list->count, earlier};
}

static bool is_known(struct core_notes *core, const struct search *search, knowledge known)
{
    if (search->first == search->end || known < search->first->node)
        return false;
    struct finding *const last =
        &core->findings[hash_word(known, search->first->node) % COUNT_OF(core->findings)];
    if (last->known != known || !node_covers(last->found, search))
        *last = (struct finding){
            known, find_known(&core->graph, known, search->first->node, node_covers, search)};
    return last->found;
}

static bool is_node(knowledge node, const void *wanted)
{
    return node == *(const knowledge *)wanted;
}

bool has_acquired(const struct warp *warp, unsigned lane, knowledge node)
{
    const struct warp_notes *const notes = warp->notes;
    return find_known(&block_notes_of(warp)->core->graph, notes->lanes[lane].acquired, node,
                      is_node, &node);
}

bool is_part_of(const struct block_notes *notes, const struct publication *so_far, record earlier)
{
    if (earlier >= so_far->at || covers(so_far, earlier) || !notes->publications)
        return earlier < so_far->at && covers(so_far, earlier);
    const struct search search = search_for(notes->publications, earlier);
    return is_known(notes->core, &search, so_far->node);
}

bool synchronised_first(const struct warp *warp, record earlier, record now)
{
    const struct block_notes *const block = block_notes_of(warp);
    const struct warp_notes *const notes = warp->notes;
    const unsigned lane = thread_of(now) % WARP_SIZE;
    const bool same_block = in_same_block(block, earlier, now);
    if (kind_of(earlier) == PENDING_WRITE || is_of_ended_block(earlier))
        return false;
    if (same_block && thread_of(earlier) / WARP_SIZE == warp->index &&
        (earlier < notes->all_synced ||
         (earlier < notes->any_synced &&
          earlier < notes->heard[lane][thread_of(earlier) % WARP_SIZE]) ||
         (kind_of(earlier) == WARP_WRITE && !kind_writes(kind_of(now)))))
        return true;
    /* A block that has run out of times can no longer tell, and raises no alarm. */
    if (is_last_time(block, earlier))
        return true;

    const uint64_t number = earlier >> block->block_shift;
    const struct publications *const list =
        same_block ? block->publications
                   : table_find(&block->core->published, &number, sizeof number);
    if (!list)
        return false;
    /* An atomic goes to memory, and so needs no fence to see what the flag has shown. */
    const struct search search = search_for(list, earlier);
    const struct lane_knowledge *const own = &notes->lanes[lane];
    return is_known(block->core, &search, own->acquired) ||
           (kind_is_strong(kind_of(now)) && (is_known(block->core, &search, own->seen[IN_BLOCK]) ||
                                             is_known(block->core, &search, own->seen[IN_GRID])));
}
