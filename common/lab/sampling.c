#include "lab/sampling.h"

#include "device/instruments.h"
#include "device/peaks.h"
#include "lab/energy.h"
#include "lab/timing.h"
#include "lab/trial.h"

struct budget {
    double ms;     /* for each variant */
    size_t enough; /* samples before a steady median may end it early */
    size_t max;
};

static const struct budget headline_budget = {.ms = 100, .enough = 20, .max = 100};
static const struct budget sweep_budget = {.ms = 15, .enough = 10, .max = 15};

enum { MIN_SAMPLES = 3, SAMPLES_PER_TURN = 5, TURN_MS = 5, LONGEST_SERIES_RUN_MS = 4 };

/* Steady: the median's interval is no wider than this share of it. */
static const double steady_width = 0.005;

static bool wants_samples(const struct run *run, const struct measurement *m)
{
    const struct budget *const budget = run->options.sweeping ? &sweep_budget : &headline_budget;
    if (run->options.repeat)
        return m->sample_count < run->options.repeat;
    if (m->sample_count < MIN_SAMPLES)
        return true;
    if (m->sample_count >= budget->max || m->sampling_ms >= budget->ms)
        return false;
    const struct statistics so_far = summarise(m->samples, m->sample_count);
    return m->sample_count < budget->enough ||
           so_far.high - so_far.low > steady_width * so_far.median;
}

static void begin_range(const struct run *run, const struct measurement *m)
{
    if (run->gpu)
        instruments_begin_range(m->variant->name);
}

static void end_range(const struct run *run)
{
    if (run->gpu)
        instruments_end_range();
}

static void add_sample(struct measurement *m, double sample)
{
    m->samples = reallocate(m->samples, m->sample_count + 1, sizeof *m->samples);
    m->samples[m->sample_count++] = sample;
}

/* A run that takes the whole budget on the host's clock dwarfs the costs of being first, and is
   too costly to throw away. Should it be an outlier after all, the median of three ignores it. */
static void keep_long_first_run(const struct run *run, struct measurement *m)
{
    if (m->timer == TIMER_TO_RESULT && !m->cold && m->first > headline_budget.ms &&
        !run->options.repeat)
        add_sample(m, m->first);
}

static void take_turn(struct run *run, struct stopwatch *stopwatch, struct measurement *m)
{
    run->current = m;
    begin_range(run, m);
    const double start = now_ms();

    /* Warms what the last variant left cold, unless a run is too long for that to matter. */
    const double expected = m->sample_count ? m->samples[m->sample_count - 1] : m->first;
    if (m->timer == TIMER_CYCLES || expected < TURN_MS)
        time_sample(stopwatch, m);

    for (int i = 0; i < SAMPLES_PER_TURN && wants_samples(run, m); i++) {
        add_sample(m, time_sample(stopwatch, m));
        if (now_ms() - start > TURN_MS)
            break;
    }
    m->sampling_ms += now_ms() - start;
    end_range(run);
}

static void measure_context(const struct run *run, struct stopwatch *stopwatch,
                            struct measurement *m)
{
    m->sm_clock_mhz = stopwatch_sm_clock_mhz(stopwatch);

    /* Only data far larger than L2 is as cold in a series of launches as after a flush. And the
       microseconds that a series saves would not show in a long run. */
    if (m->timer == TIMER_EVENTS && m->cold && m->cost.footprint >= 8 * run->gpu->l2_bytes &&
        m->samples[0] < LONGEST_SERIES_RUN_MS)
        m->back_to_back = time_back_to_back(stopwatch, m);

    if (m->variant->blocks_per_sm) {
        int blocks = 0;
        CUDA_CHECK(m->variant->blocks_per_sm(m->work.block, &blocks));
        const int warps = blocks * (int)((m->work.block + 31) / 32);
        m->occupancy = 32.0 * warps / run->gpu->threads_per_sm;
    }
    if (m->variant->trace && !run->options.sweeping)
        m->variant->trace(&m->work, &m->trace);
}

static void finish(struct run *run, struct stopwatch *stopwatch, struct measurement *m)
{
    if (m->variant->role != ROLE_CPU)
        measure_context(run, stopwatch, m);
    trial_end(run, m);
    m->statistics = summarise(m->samples, m->sample_count);
    m->verdict = VERDICT_OK;
}

static bool is_due(const struct measurement *m, bool on_cpu)
{
    return m->verdict == VERDICT_PENDING && (m->variant->role == ROLE_CPU) == on_cpu;
}

/* Variants take turns, so that a busy spell on the machine falls on all of them alike. */
static void measure_side(struct run *run, struct group group, struct workspace *workspace,
                         struct stopwatch *stopwatch, bool on_cpu)
{
    bool any = false;
    for (struct measurement *m = group.first; m < group.end; m++) {
        if (!is_due(m, on_cpu))
            continue;
        begin_range(run, m);
        const char *const obstacle = trial_begin(run, workspace, stopwatch->stream, m);
        if (obstacle)
            run_reject(run, m, VERDICT_SKIPPED, obstacle);
        else if (trial_verify(run, workspace, stopwatch, m))
            keep_long_first_run(run, m);
        else
            trial_end(run, m);
        any |= m->verdict == VERDICT_PENDING;
        end_range(run);
    }
    run->current = NULL;
    if (any && !on_cpu)
        stopwatch_wake_gpu(stopwatch);

    while (any) {
        any = false;
        for (struct measurement *m = group.first; m < group.end; m++) {
            if (!is_due(m, on_cpu))
                continue;
            take_turn(run, stopwatch, m);
            if (wants_samples(run, m))
                any = true;
            else
                finish(run, stopwatch, m);
        }
    }
}

/* A problem that counts no operations has no precision either; its roof is that of FP32. */
static void note_roof(struct run *run, const struct measurement *m)
{
    if (m->cost.operations > 0)
        run->peaks[m->cost.precision] = m->peaks;
    else if (m->experiment->operations_per_element > 0 && !run->options.sweeping)
        run->peaks[GPULAB_FP32] =
            gpu_peaks(run->gpu, &(struct cost){.operations = 1, .precision = GPULAB_FP32});
}

static void find_ceiling(struct run *run, struct group group, struct measurement *m)
{
    if (m->experiment->ceiling == CEILING_NONE)
        return;
    const struct measurement *const copies = group_fastest(group, ROLE_CEILING);
    m->peaks = gpu_peaks(run->gpu, &m->cost);
    m->ceiling =
        m->experiment->ceiling == CEILING_LINK
            ? round_trip_ceiling(&m->cost, &m->peaks, copies ? copies->statistics.median : 0)
            : device_ceiling(&m->cost, &m->peaks);
    note_roof(run, m);
}

void measure_group(struct run *run, struct group group, struct workspace *workspace,
                   struct stopwatch *stopwatch)
{
    /* Apart, or the GPU would drop to its idle clocks during the CPU's turns. */
    measure_side(run, group, workspace, stopwatch, false);
    measure_side(run, group, workspace, stopwatch, true);
    for (struct measurement *m = group.first; m < group.end; m++)
        if (m->verdict == VERDICT_OK && m->variant->role != ROLE_CPU)
            find_ceiling(run, group, m);
    measure_energy(run, group, workspace, stopwatch);
}
