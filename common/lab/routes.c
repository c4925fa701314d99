/* Which route over the link wins depends on the host's chipset and memory, of which CUDA tells
   nothing. So a variant can do as FFT libraries do: try each plan beforehand, and keep the best. */
#include "base/statistics.h"
#include "lab/lab.h"

#include <math.h>
#include <stdlib.h>

/* The routes take turns and their medians decide, so that no lucky moment does. A race follows the
   CPU's check of another variant, and on some hosts the copy engines are then slow for a tenth of a
   second. So all routes stay in until that has passed, and only the later half of the heats counts.
   Those that are close to the leader then go on, as noise could have put them in any order. */
enum { FEWEST_HEATS = 5, MOST_HEATS = 80, SETTLING_MS = 250, FINAL_MS = 150, SHORT_MS = 5 };
static const double close_behind = 1.1;

struct race_entry {
    double times[MOST_HEATS];
    double median;
};

static double time_once(const struct work *work, const struct route *route)
{
    const double start = now_ms();
    route->run(work, route);
    return now_ms() - start;
}

/* One route can slow the next for a few milliseconds, so a short one is timed on its second run. */
static double time_route(const struct work *work, const struct route *route)
{
    const double first = time_once(work, route);
    return first < SHORT_MS ? time_once(work, route) : first;
}

/* Those whose median is above the limit stay out. Returns the leader. */
static size_t run_heat(const struct work *work, const struct route routes[],
                       struct race_entry entries[], size_t count, size_t heat, double limit)
{
    const size_t ignored = (heat + 1) / 2;
    size_t leader = 0;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].median > limit) {
            entries[i].median = HUGE_VAL;
        } else {
            entries[i].times[heat] = time_route(work, &routes[i]);
            entries[i].median = summarise(entries[i].times + ignored, heat + 1 - ignored).median;
        }
        leader = entries[i].median < entries[leader].median ? i : leader;
    }
    return leader;
}

static size_t fastest(const struct work *work, const struct route routes[], size_t count)
{
    struct race_entry *const entries = allocate(count, sizeof *entries);
    size_t heat = 0, leader = 0;
    const double settled = now_ms() + SETTLING_MS;
    while (heat < FEWEST_HEATS || (heat < MOST_HEATS / 2 && now_ms() < settled))
        leader = run_heat(work, routes, entries, count, heat++, HUGE_VAL);
    for (const double end = now_ms() + FINAL_MS; heat < MOST_HEATS && now_ms() < end; heat++)
        leader =
            run_heat(work, routes, entries, count, heat, close_behind * entries[leader].median);
    free(entries);
    return leader;
}

void race_routes(struct work *work, const struct route routes[], size_t count)
{
    /* A check has no need of a winner. There each size tries another route. */
    if (!work->route)
        work->route = &routes[work->is_timed ? fastest(work, routes, count) : work->size % count];
    work->choice = work->route->description;
}

void run_fastest_route(const struct work *work)
{
    work->route->run(work, work->route);
}
