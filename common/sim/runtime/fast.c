#include "fast.h"

#include "base/hash_table.h"
#include "checked_sample.h"
#include "fast_mode.h"
#include "sim/check/progress.h"
#include "sim/execute/grid.h"
#include "sim/native/compiler.h"
#include "sim/native/run.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_SAMPLES = 3, COST_OF_CHECKS = 4 };

/* Rough times in seconds: after which a look in the cache costs little, of compiling, and of
   starting a thread. */
static const double lookup_time = 0.03, compile_time = 0.1, compile_time_a_step = 0.001;
static const double thread_time = 0.0002;

/* What is known of a kernel with one form of block. */
struct experience {
    unsigned samples;
    double spent, seconds_a_thread; /* on one core */
    struct plan *plan;
};

static uint64_t launches, samples, whole_samples;

static void *entry_for(struct hash_table *table, const uint64_t key[], size_t key_bytes,
                       size_t bytes)
{
    void **const slot = table_slot(table, key, key_bytes);
    return *slot ? *slot : (*slot = pool_take(&table->keys, bytes));
}

static struct experience *experience_for(const struct launch *launch)
{
    static struct hash_table all;
    const struct block_form form = form_of_block(launch->block);
    const uint64_t key[] = {(uintptr_t)launch->kernel->function, form.row_lanes, form.plane_lanes};
    return entry_for(&all, key, sizeof key, sizeof(struct experience));
}

static bool is_new_shape(const struct launch *launch)
{
    static struct hash_table shapes;
    const struct triple block = launch->block;
    const uint64_t key[] = {(uintptr_t)launch->kernel->function, volume_of(launch->grid), block.x,
                            block.y, block.z};
    bool *const was_seen = entry_for(&shapes, key, sizeof key, sizeof *was_seen);
    return !*was_seen && (*was_seen = true);
}

static double threads_of(const struct launch *launch)
{
    return (double)volume_of(launch->grid) * (double)volume_of(launch->block);
}

static void take_sample(struct experience *known, const struct kernel_entry *entry,
                        const struct launch *launch, const struct work *work)
{
    const struct checked_sample sample = check_sample(entry, launch, work);
    const double half_a_block = 0.5 / (double)volume_of(launch->grid);
    known->samples++;
    samples += sample.seconds > 0;
    whole_samples += sample.share == 1;
    if (!known->plan || !known->plan->run)
        known->seconds_a_thread = sample.seconds /
                                  (sample.share > 0 ? sample.share : half_a_block) /
                                  COST_OF_CHECKS / threads_of(launch);
}

/* As one who rents until the rent has come to the price, this loses at most half of its time. */
static void compile_if_worth_it(struct experience *known, const struct launch *launch,
                                unsigned cores)
{
    const size_t steps = steps_to_compile(launch->kernel);
    const double rent = (known->spent + known->seconds_a_thread * threads_of(launch)) / cores;
    const bool may_compile =
        fast_mode() == ALWAYS_NATIVE || rent > compile_time + compile_time_a_step * (double)steps;
    const bool may_look = !known->plan && rent > lookup_time;
    if (!steps || volume_of(launch->cluster) > 1 || (known->plan && known->plan->run) ||
        (!may_compile && !may_look))
        return;
    if (!known->plan)
        known->plan = make_plan(launch->kernel, form_of_block(launch->block));
    load_native_code(known->plan, may_compile);
}

void run_fast(const struct kernel_entry *entry, const struct launch *launch,
              const struct work *work)
{
    struct experience *const known = experience_for(launch);
    launches++;
    if (known->samples < MOST_SAMPLES && is_new_shape(launch))
        take_sample(known, entry, launch, work);

    const bool is_brief = known->seconds_a_thread * threads_of(launch) < thread_time;
    const unsigned cores = is_brief || launch->cooperative ? 1 : cores_for(launch);
    compile_if_worth_it(known, launch, cores);
    const double started = seconds_now();
    const bool is_native = known->plan && known->plan->run && volume_of(launch->cluster) == 1;
    run_unchecked(*launch, is_native ? known->plan : NULL, cores);
    const double taken = seconds_now() - started;
    const double work_done = cores > 1 ? (taken - thread_time / 2) * cores : taken;
    known->spent += work_done;
    known->seconds_a_thread = work_done / threads_of(launch);
}

void say_what_was_not_checked(void)
{
    fflush(stdout);
    if (launches)
        fprintf(stderr,
                "simulator: --fast checked the bounds of every access. Of %" PRIu64
                " launch%s, it checked\n  %" PRIu64 " in full and the start of %" PRIu64
                ". It did not look for races, undefined values or\n"
                "  NaNs elsewhere, nor follow them from one launch to the next.\n",
                launches, launches == 1 ? "" : "es", whole_samples, samples - whole_samples);
    launches = 0;
}
