/* Which route over the link wins depends on the host's chipset and memory, of which CUDA tells
   nothing. So a variant can do as FFT libraries do: try each plan beforehand, and keep the best. */
#include "base/statistics.h"
#include "lab/lab.h"

#include <math.h>
#include <stdlib.h>

/* The routes take turns and their medians decide, so that no lucky moment does. After the first
   heats, those that are close to the leader go on for a while, as noise could have put them in any
   order. */
enum { FIRST_HEATS = 5, MOST_HEATS = 40, FINAL_MS = 150 };
static const double close_behind = 1.1;

struct race_entry {
    double times[MOST_HEATS];
    double median;
};

/* Those whose median is above the limit stay out. Returns the leader. */
static size_t run_heat(const struct work *work, const struct route routes[],
                       struct race_entry entries[], size_t count, size_t heat, double limit)
{
    size_t leader = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].median > limit) {
            entries[i].median = HUGE_VAL;
        } else {
            const double start = now_ms();
            routes[i].run(work, &routes[i]);
            entries[i].times[heat] = now_ms() - start;
            entries[i].median = summarise(entries[i].times, heat + 1).median;
        }
        leader = entries[i].median < entries[leader].median ? i : leader;
    }
    return leader;
}

static size_t fastest(const struct work *work, const struct route routes[], size_t count)
{
    struct race_entry *const entries = allocate(count, sizeof *entries);
    size_t heat = 0, leader = 0;
    while (heat < FIRST_HEATS)
        leader = run_heat(work, routes, entries, count, heat++, HUGE_VAL);
    for (const double end = now_ms() + FINAL_MS; heat < MOST_HEATS && now_ms() < end; heat++)
        leader =
            run_heat(work, routes, entries, count, heat, close_behind * entries[leader].median);
    free(entries);
    return leader;
}

void race_routes(struct work *work, const struct route routes[], size_t count)
{
    /* The simulator has no winner to find. There each size checks another route. */
    if (!work->route)
        work->route =
            &routes[work->gpu->simulated ? work->size % count : fastest(work, routes, count)];
    work->choice = work->route->description;
}

void run_fastest_route(const struct work *work)
{
    work->route->run(work, work->route);
}
