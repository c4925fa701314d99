#include "race_words.h"

#include "describe.h"
#include "sim/support/report.h"

static uint64_t block_of(const struct grid *grid, record made)
{
    return made >> ((const struct launch_notes *)grid->notes)->block_shift;
}

/* In such a kernel, what a thread has acquired is seldom from a flag. */
static bool has_meetings_of_its_own(const struct grid *grid)
{
    const struct function *const kernel = grid->launch->kernel->function;
    return kernel->has_gathering || kernel->has_background_work;
}

static const char *remedy_for(const struct grid *grid, const struct race *race)
{
    const record earlier = race->earlier, later = race->later;
    const bool same_block = block_of(grid, earlier) == block_of(grid, later);
    const bool same_warp = thread_of(earlier) / WARP_SIZE == thread_of(later) / WARP_SIZE;
    if (kind_of(earlier) == PENDING_WRITE)
        return "That copy is asynchronous, and nothing has waited for it. Commit it and wait for "
               "its group, and then call __syncthreads() if other threads use the data.";
    if (kind_of(later) == PENDING_WRITE && !kind_writes(kind_of(earlier)))
        return "This copy refills a stage that the other thread may still be reading. Call "
               "__syncthreads() between the last use of a stage and the copy that refills it.";
    if (kind_is_strong(kind_of(earlier)) && kind_is_strong(kind_of(later)))
        return "An atomic function that ends in _block is atomic only within its own block.";
    if (race->has_seen_flag && !has_meetings_of_its_own(grid))
        return "To hand data over, write it, call __threadfence(), and set a flag; the other "
               "thread "
               "reads the flag, calls __threadfence(), and then reads the data. A lock needs a "
               "fence after it is taken, and another before it is released.";
    if (!same_block && race->array.shared)
        return "__syncthreads() does not reach the cluster's other blocks. Is a cluster.sync() "
               "missing? If several blocks add to one place, use an atomic function.";
    if (!same_block)
        return "Blocks run in any order, and __syncthreads() does not reach across them. Use an "
               "atomic function, a separate output array, or a second kernel. A flag hands data "
               "over only with a __threadfence() on each side.";
    if (same_warp)
        return "No barrier lies between the two, so either may come first: the threads of a warp "
               "need not run in step, even with volatile. Is a __syncthreads() missing, or a "
               "__syncwarp()? If several threads add to one place, use an atomic function.";
    return "No barrier lies between the two, so either may come first. Is a __syncthreads() "
           "missing? If several threads add to one place, use an atomic function.";
}

static site site_of(const struct grid *grid, record made)
{
    return site_in_grid(grid, source_line_numbered(line_number_of(made)));
}

static struct long_words race_words(const struct grid *grid, const struct race *race)
{
    const uint64_t block = block_of(grid, race->earlier);
    const struct words thread = thread_words(grid, thread_of(race->earlier));
    const struct words who =
        is_of_ended_block(race->earlier) ? words("a thread of another block")
        : block == block_of(grid, race->later)
            ? words("thread %s of this block", thread.text)
            : words("thread %s of block %s", thread.text, block_words(grid, block).text);
    return long_words("this thread %s %s, which %s %s at %s.", race->verb,
                      place_words(&race->array, race->offset).text, who.text,
                      kind_writes(kind_of(race->earlier)) ? "writes" : "reads",
                      source_line(site_of(grid, race->earlier)).text);
}

void report_race(const struct grid *grid, const struct race *race)
{
    if (!is_new_fault(site_of(grid, race->later), "race"))
        return;
    blame_line(grid, block_of(grid, race->later), thread_of(race->later),
               source_line_numbered(line_number_of(race->later)),
               long_words("A race: %s %s%s", race_words(grid, race).text,
                          is_volatile(race->earlier) || is_volatile(race->later)
                              ? "volatile orders nothing. "
                              : "",
                          remedy_for(grid, race))
                   .text);
}

void warn_of_race(const struct grid *grid, const struct race *race)
{
    if (is_new_warning(site_of(grid, race->later)))
        warn_in_thread(site_of(grid, race->later),
                       who_words(grid, block_of(grid, race->later), thread_of(race->later)).text,
                       long_words("Either may come first: %s The volatile value only decides a "
                                  "branch, so check that the program is right both ways.",
                                  race_words(grid, race).text)
                           .text);
}
