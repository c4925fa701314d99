#include "lab/energy.h"

#include "device/power.h"
#include "lab/timing.h"
#include "lab/trial.h"

#include <math.h>
#include <stdlib.h>

/* Kernels are queued for about this long at a time, so that the GPU seldom waits for the host. */
enum { BATCH_MS = 5, MAX_BATCH = 256 };

struct batch {
    const struct stopwatch *stopwatch;
    const struct measurement *measurement;
    int runs;
};

static void run_batch(const void *context)
{
    const struct batch *const batch = context;
    const struct measurement *const m = batch->measurement;
    for (int i = 1; i < batch->runs; i++)
        m->variant->run(&m->work);
    time_plain(batch->stopwatch, m); /* the last run, which waits for them all */
}

static void measure_variant(struct run *run, struct workspace *workspace,
                            const struct stopwatch *stopwatch, const struct power_meter *meter,
                            struct measurement *m)
{
    /* A copy is set up afresh, as the timed variant has been torn down. */
    struct measurement again = *m;
    again.work = (struct work){0};
    again.known_route = m->work.route;
    const bool ready = !trial_begin(run, workspace, stopwatch->stream, &again);
    run->current = m;
    if (ready) {
        const double runs = fmin(ceil(BATCH_MS / m->statistics.median), MAX_BATCH);
        const struct batch batch = {stopwatch, &again, m->timer == TIMER_EVENTS ? (int)runs : 1};
        const struct power_reading reading = power_measure(meter, run_batch, &batch);
        m->watts = reading.watts;
        m->loaded_clock_mhz = reading.clock_mhz;
        m->joules = reading.joules / batch.runs;
        trial_end(run, &again);
    }
    run->current = NULL;
    free(again.work.host);
    free(again.work.device);
}

/* A reading takes some tenths of a second, so only an experiment's first input gets one. */
static bool has_reading(const struct run *run, const struct experiment *experiment)
{
    for (const struct measurement *m = run->measurements; m < run->measurements + run->count; m++)
        if (m->experiment == experiment && m->watts > 0)
            return true;
    return false;
}

void measure_energy(struct run *run, struct group group, struct workspace *workspace,
                    const struct stopwatch *stopwatch)
{
    const struct measurement *const fastest = group_fastest(group, ROLE_GPU);
    const struct measurement *const original = group_find(group, "original");
    struct power_meter meter;
    /* After a wrong result the arrays were made afresh, and may not hold the inputs. */
    if (!fastest || fastest->reduced || run->status != STATUS_OK || run->options.sweeping ||
        has_reading(run, fastest->experiment) ||
        (fastest->timer != TIMER_EVENTS && fastest->timer != TIMER_TO_RESULT) ||
        !power_meter_open(&meter, run->gpu))
        return;

    /* Arithmetic runs into the power limit, so its race with the library is one of watts too. */
    const struct measurement *const library =
        fastest->cost.operations > 0 ? group_find(group, "cublas") : NULL;
    const struct measurement *const tuned = library ? group_find(group, "tuned") : NULL;
    for (struct measurement *m = group.first; m < group.end; m++)
        if (m->variant->role == ROLE_GPU &&
            (m == fastest || m == original || m == library || m == tuned))
            measure_variant(run, workspace, stopwatch, &meter, m);
}
