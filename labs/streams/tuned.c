/* Which route wins depends on the host's chipset and memory, of which CUDA tells nothing. So this
   variant does as FFT libraries do: it tries each plan beforehand, and keeps the quickest. */
#include "variants.h"

#include <math.h>

static const struct route routes[] = {
    {zero_copy, 1, 8, "zero-copy with 8 blocks"},
    {zero_copy, 1, 16, "zero-copy with 16 blocks"},
    {zero_copy, 1, 64, "zero-copy with 64 blocks"},
    {relay, 8, 0, "relay with 8 chunks"},
    {relay, 16, 0, "relay with 16 chunks"},
    {relay, 32, 0, "relay with 32 chunks"},
    {write_through, 16, 4, "write-through with 16 chunks and 4 blocks"},
    {write_through, 32, 4, "write-through with 32 chunks and 4 blocks"},
    {write_through, 32, 2, "write-through with 32 chunks and 2 blocks"},
};

enum { HEATS = 4 };

const char *race_routes(struct work *work)
{
    create_three_streams(work);
    struct queues *const queues = work->state;
    double best_ms = INFINITY;
    for (int heat = 0; heat < HEATS; heat++) {
        for (const struct route *route = routes; route < routes + COUNT_OF(routes); route++) {
            const double start = now_ms();
            route->run(work, route);
            const double ms = now_ms() - start;
            if (ms < best_ms) {
                best_ms = ms;
                queues->route = route;
            }
        }
    }
    work->choice = queues->route->description;
    return NULL;
}

void run_fastest_route(const struct work *work)
{
    const struct queues *const queues = work->state;
    queues->route->run(work, queues->route);
}
