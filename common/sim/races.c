/* Races. Each piece of memory remembers its last write, and one read or atomic since. An access
   races with one of those if they conflict and nothing that CUDA promises puts it first: a
   barrier, a fence and an atomic, or the order of streams. The schedule does not have to be
   unlucky for that to show. */
#include "sim.h"

#include <string.h>
#include <sys/mman.h>

/* When, where in the program, and whether atomic, in one word. 0 is "never". */
typedef uint64_t record;
enum { SITE_BITS = 25 };

struct history {
    record write, other;
};

struct block {
    uint3 index;
    uint64_t started_at, fenced_at;
};

/* The running launch's blocks so far, and the running block's turns. */
static struct block *blocks;
static const struct thread **turns;
static size_t block_count, turn_count;
static uint64_t block_started_at, barrier_at;
static const void *last_atomic; /* of the running block */

struct access_now {
    const struct region *region;
    const char *address;
    size_t bytes;
    enum access access;
    site where;
};

/* Two conflicts are harmless depending on what comes next, so their verdict waits: a write of the
   value that is there already, and the read that starts a compare-and-swap loop. */
static struct {
    struct access_now now;
    record earlier; /* 0 if there is no suspect */
    char value[16];
} suspect;

static bool is_atomic(enum access access)
{
    return access == ATOMIC || access == ATOMIC_OVERWRITE;
}

static record new_record(site where, bool atomic)
{
    const uintptr_t address = (uintptr_t)where; /* small, as the program is not relocatable */
    return (step << SITE_BITS | (address >> SITE_BITS ? 0 : address)) << 1 | atomic;
}

static uint64_t step_of(record access)
{
    return access >> (SITE_BITS + 1);
}

static site site_of(record access)
{
    return (site)(uintptr_t)(access >> 1 & ((1 << SITE_BITS) - 1)); /* NOLINT(*int-to-ptr) */
}

void races_begin_launch(void)
{
    block_count = 0;
}

void races_begin_block(uint3 index)
{
    block_started_at = step + 1;
    APPEND(blocks, block_count, (struct block){index, block_started_at, 0});
    turn_count = 0;
    barrier_at = 0;
    last_atomic = NULL;
}

void races_begin_turn(const struct thread *thread)
{
    step++;
    APPEND(turns, turn_count, thread);
}

void races_pass_barrier(void)
{
    barrier_at = step;
}

void sim_fence(void)
{
    thread_here(CALLER, "__threadfence");
    blocks[block_count - 1].fenced_at = step;
}

static const struct block *block_at(uint64_t when)
{
    size_t low = 0;
    for (size_t high = block_count - 1; low < high;) {
        const size_t middle = (low + high + 1) / 2;
        if (blocks[middle].started_at <= when)
            low = middle;
        else
            high = middle - 1;
    }
    return &blocks[low];
}

static inline bool comes_first(record access)
{
    const uint64_t when = step_of(access);
    if (!running_task || when < running_task->queued_at || when == step)
        return true; /* nothing runs until the host waits for it */
    const struct task *other = NULL;
    if (when < running_task->started_at)
        return precedes_task(when, &other);
    if (when >= block_started_at) {
        const struct thread *const then = turns[when - block_started_at];
        const struct thread *const now = running_thread;
        if (then == now || when <= barrier_at ||
            (then->rank / WARP_SIZE == now->rank / WARP_SIZE && when <= then->warp_synced_at &&
             when <= now->warp_synced_at))
            return true;
    }
    /* A fence there and an atomic here is how a lock or a last-block counter hands data over. */
    return last_atomic && when <= block_at(when)->fenced_at;
}

__attribute__((noreturn)) static void report_race(const struct access_now *race, record earlier,
                                                  bool earlier_wrote)
{
    const uint64_t when = step_of(earlier);
    const struct task *other = NULL;
    struct words who = words("the host");
    const char *remedy = "The host did not wait: a launch or an asynchronous copy only queues its "
                         "work. Synchronise the stream or the device before using the memory.";
    if (running_thread && when >= block_started_at) {
        who = words("thread %s of this block", triple(turns[when - block_started_at]->index).text);
        remedy = "No barrier lies between the two, so either may come first. Is a __syncthreads() "
                 "missing? If several threads add to one place, use an atomic function.";
    } else if (when >= running_task->started_at) {
        who = words("block %s", triple(block_at(when)->index).text);
        remedy = "Blocks run in any order, and __syncthreads() does not reach across them. Use an "
                 "atomic function, a separate output array, or a second kernel.";
    } else if (!precedes_task(when, &other) && other) {
        who = words("%s, in another stream,", other->name.text);
        remedy = "Streams do not wait for each other. Put both in one stream, or record an event "
                 "after the first and call cudaStreamWaitEvent before the second.";
    }
    fault(race->where, "A race: %s %s %s%s, which %s %s at %s. %s",
          running_thread ? "this thread" : running_task->name.text,
          race->access == READ ? "reads" : "writes",
          race->region->space == IN_VARIABLES
              ? ""
              : words("offset %td of ", race->address - race->region->start).text,
          region_words(race->region).text, who.text,
          earlier_wrote ? "writes"
          : earlier & 1 ? "updates"
                        : "reads",
          source_line(site_of(earlier)).text, remedy);
}

void races_end_turn(void)
{
    const struct access_now *const now = &suspect.now;
    if (suspect.earlier &&
        (now->access == READ || memcmp(now->address, suspect.value, now->bytes) != 0))
        report_race(now, suspect.earlier, now->access == WRITE);
    suspect.earlier = 0;
}

static void conflict(struct access_now now, record earlier, bool earlier_wrote)
{
    if (suspect.earlier && suspect.now.address == now.address && suspect.now.access == now.access)
        return;
    const bool in_this_launch = running_thread && step_of(earlier) >= running_task->started_at;
    const bool after_atomic = earlier & 1;
    if (in_this_launch && now.access == WRITE && after_atomic && now.address == last_atomic)
        return; /* the last to count resets the counter */
    const bool may_be_harmless =
        now.access == WRITE ? earlier_wrote : now.access == READ && after_atomic;
    if (!in_this_launch || !may_be_harmless || now.bytes > sizeof suspect.value)
        report_race(&now, earlier, earlier_wrote);
    races_end_turn();
    suspect.now = now;
    suspect.earlier = earlier;
    memcpy(suspect.value, now.address, now.bytes);
}

static size_t history_bytes(const struct region *region, unsigned grain_bits)
{
    return ((region->bytes >> grain_bits) + 1) * sizeof(struct history);
}

void history_forget(struct region *region)
{
    if (region->history)
        munmap(region->history, history_bytes(region, region->grain_bits));
    region->history = NULL;
}

/* One history serves four bytes, until something smaller is accessed. */
static void refine(struct region *region, unsigned grain_bits)
{
    struct history *const finer = map_zeros(history_bytes(region, grain_bits));
    madvise(finer, history_bytes(region, grain_bits), MADV_HUGEPAGE); /* for speed alone */
    for (size_t i = 0; region->history && i < region->bytes; i++)
        if (region->history[i >> 2].write || region->history[i >> 2].other)
            finer[i] = region->history[i >> 2];
    history_forget(region);
    region->history = finer;
    region->grain_bits = grain_bits;
}

/* What a piece of memory remembers after the access. */
static inline struct history judge(struct history past, struct access_now now, record oldest)
{
    const record made = new_record(now.where, is_atomic(now.access));
    const bool written = past.write >= oldest;
    if (written && !(made & past.write & 1) && !comes_first(past.write))
        conflict(now, past.write, true);
    const bool other_first = past.other < oldest || comes_first(past.other);
    if (!other_first && (now.access == WRITE || (made ^ past.other) & 1))
        conflict(now, past.other, false);

    if (now.access == WRITE || (now.access == ATOMIC_OVERWRITE && !written))
        return (struct history){made, 0};
    /* Of two reads, the one to keep is that which this thread's next write would race with. */
    return (struct history){past.write, other_first ? made : past.other};
}

size_t history_add(struct region *region, const void *address, size_t bytes, enum access access,
                   site where)
{
    const size_t offset = (size_t)((const char *)address - region->start);
    const unsigned grain_bits = (offset | bytes) % 4 ? 0 : 2;
    if (!region->history || grain_bits < region->grain_bits)
        refine(region, grain_bits);

    if (is_atomic(access) && suspect.now.access == READ && suspect.now.address == address)
        suspect.earlier = 0;
    if (suspect.earlier && access != READ)
        races_end_turn(); /* by now a suspect store has been made */
    if (is_atomic(access))
        last_atomic = address;

    /* What an earlier block left in shared memory does not count. */
    const record oldest = (region->space == IN_SHARED ? block_started_at : 1) << (SITE_BITS + 1);
    struct history *history = region->history + (offset >> region->grain_bits);
    const struct history *const end = history + (bytes >> region->grain_bits);
    size_t unwritten = 0;
    while (history < end) {
        const struct history past = *history;
        const struct history next =
            judge(past, (struct access_now){region, address, bytes, access, where}, oldest);
        for (; history < end && history->write == past.write && history->other == past.other;
             history++) {
            unwritten += past.write < oldest;
            *history = next;
        }
    }
    const bool starts_as_garbage = region->space == IN_DEVICE || region->space == IN_SHARED;
    return starts_as_garbage ? unwritten << region->grain_bits : 0;
}

/* Chunks with halos overlap, so two streams upload the same values to the same place. Whichever
   comes first, the outcome is the same, and those bytes then count as older than everything. */
void history_add_copy(struct region *region, const char *target, const char *source, size_t bytes,
                      site where)
{
    const size_t offset = (size_t)(target - region->start);
    const size_t grain = (size_t)1 << region->grain_bits;
    size_t done = 0;
    for (size_t at = 0; region->history && (offset | bytes) % grain == 0 && at < bytes;
         at += grain) {
        struct history *const past = &region->history[(offset + at) >> region->grain_bits];
        if (past->write && !(comes_first(past->write) && comes_first(past->other)) &&
            memcmp(target + at, source + at, grain) == 0) {
            history_add(region, target + done, at - done, WRITE, where);
            *past = (struct history){(record)1 << (SITE_BITS + 1), 0};
            done = at + grain;
        }
    }
    history_add(region, target + done, bytes - done, WRITE, where);
}
