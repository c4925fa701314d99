/* Which route wins depends on the host's chipset and memory, of which CUDA tells nothing. So this
   variant does as FFT libraries do: it tries each plan beforehand, and keeps the quickest. */
#include "base/statistics.h"
#include "variants.h"

static const struct route routes[] = {
    {zero_copy, 1, 16, "zero-copy with 16 blocks"},
    {zero_copy, 1, 64, "zero-copy with 64 blocks"},
    {relay, 8, 0, "relay with 8 chunks"},
    {relay, 12, 0, "relay with 12 chunks"},
    {relay, 16, 0, "relay with 16 chunks"},
    {relay, 24, 0, "relay with 24 chunks"},
    {relay, 32, 0, "relay with 32 chunks"},
    {write_through, 32, 4, "write-through with 32 chunks and 4 blocks"},
};

/* The routes take turns and their medians decide, so that no lucky moment does. */
enum { HEATS = 5 };

static const struct route *race(const struct work *work)
{
    double times[COUNT_OF(routes)][HEATS];
    for (size_t heat = 0; heat < HEATS; heat++) {
        for (size_t i = 0; i < COUNT_OF(routes); i++) {
            const double start = now_ms();
            routes[i].run(work, &routes[i]);
            times[i][heat] = now_ms() - start;
        }
    }
    size_t best = 0;
    for (size_t i = 1; i < COUNT_OF(routes); i++)
        if (summarise(times[i], HEATS).median < summarise(times[best], HEATS).median)
            best = i;
    return &routes[best];
}

const char *race_routes(struct work *work)
{
    create_three_streams(work);
    struct queues *const queues = work->state;

    /* The simulator has no winner to find. There each size checks another route. */
    queues->route = work->gpu->simulated ? &routes[work->size % COUNT_OF(routes)] : race(work);
    work->choice = queues->route->description;
    return NULL;
}

void run_fastest_route(const struct work *work)
{
    const struct queues *const queues = work->state;
    queues->route->run(work, queues->route);
}
