/* A record has a line for each fact, which report/student/profile/launches.c reads. */
#include "counts.h"

#include "sim/support/report.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const counter_names[COUNTER_COUNT] = {
    [INSTRUCTIONS] = "instructions",
    [ACTIVE_LANES] = "active_lanes",
    [IDLE_LANES] = "idle_lanes",
    [GLOBAL_LOAD_REQUESTS] = "global_load_requests",
    [GLOBAL_LOAD_SECTORS] = "global_load_sectors",
    [GLOBAL_LOAD_SECTORS_IDEAL] = "global_load_sectors_ideal",
    [GLOBAL_STORE_REQUESTS] = "global_store_requests",
    [GLOBAL_STORE_SECTORS] = "global_store_sectors",
    [GLOBAL_STORE_SECTORS_IDEAL] = "global_store_sectors_ideal",
    [SHARED_REQUESTS] = "shared_requests",
    [SHARED_WAVEFRONTS] = "shared_wavefronts",
    [SHARED_WAVEFRONTS_IDEAL] = "shared_wavefronts_ideal",
    [GLOBAL_ATOMIC_REQUESTS] = "global_atomic_requests",
    [SHARED_ATOMIC_REQUESTS] = "shared_atomic_requests",
    [ATOMIC_LANES] = "atomic_lanes",
    [ATOMIC_COLLISIONS] = "atomic_collisions",
    [CONSTANT_REQUESTS] = "constant_requests",
    [CONSTANT_ADDRESSES] = "constant_addresses",
    [LOCAL_REQUESTS] = "local_requests",
    [BARRIERS] = "barriers",
    [FLOAT_OPERATIONS] = "float_operations",
    [DOUBLE_OPERATIONS] = "double_operations",
    [TENSOR_OPERATIONS] = "tensor_operations",
    [BULK_COPIES] = "bulk_copies",
    [BULK_BYTES] = "bulk_bytes",
    [WARPGROUP_PRODUCTS] = "wgmma_instructions",
    [WARPGROUP_BYTES] = "wgmma_shared_bytes",
};

static void put_example(FILE *file, const char *name, const struct example *example)
{
    const struct request *const request = &example->request;
    fprintf(file, "example %s %" PRIu64 " %u %u", name, example->block, example->warp,
            request->bytes);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        fprintf(file, " %" PRId64,
                request->lanes & lane_bit(lane) ? (int64_t)request->addresses[lane] : -1);
    fputc('\n', file);
}

static void put_line(FILE *file, const struct line_counts *line, double scale)
{
    if (!line->counts[INSTRUCTIONS])
        return;
    const char *const path = line->line.path;
    fprintf(file, "line %u %.*s\n", line->line.number, (int)strcspn(path, "\n"), path);
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        fprintf(file, "count %s %.0f\n", counter_names[counter],
                (double)line->counts[counter] * scale);
        if (line->examples[counter])
            put_example(file, counter_names[counter], line->examples[counter]);
    }
}

/* In picoseconds, as the program may have chosen a locale with a decimal comma. */
static void put_estimate(FILE *file, const struct estimate *estimate)
{
    static const char *const names[BOUND_COUNT] = {"dram", "cache", "shared", "issue", "latency"};
    fprintf(file, "estimate %s %.0f %s\n", estimate->card->name, estimate->seconds * 1e12,
            names[estimate->largest]);
    for (enum bound bound = 0; bound < BOUND_COUNT; bound++)
        fprintf(file, "bound %s %.0f %s\n", names[bound], estimate->bounds[bound].seconds * 1e12,
                estimate->bounds[bound].working.text);
}

char *launch_record(const struct launch *launch, const struct residency *residency,
                    const struct launch_counts *counts, const struct conclusion *conclusion)
{
    static const char *const samples[] = {[SPREAD_BLOCKS] = "spread_blocks",
                                          [FIRST_BLOCKS] = "first_blocks",
                                          [CUT_SHORT] = "cut_short",
                                          [STOPPED] = "stopped"};
    char *record = NULL;
    size_t length = 0;
    FILE *const file = open_memstream(&record, &length);
    if (!file)
        refuse_input("GPULAB_SIM_PROFILE: %s", strerror(errno));
    const struct triple grid = launch->grid, block = launch->block;
    fprintf(file, "launch %s\n", launch->kernel->name);
    fprintf(file, "fact grid %u %u %u\nfact block %u %u %u\n", grid.x, grid.y, grid.z, block.x,
            block.y, block.z);
    fprintf(file, "fact shared_bytes %zu\n",
            launch->kernel->shared_bytes + launch->dynamic_shared_bytes);
    if (residency->registers)
        fprintf(file, "fact registers %u\nlimit registers %u\n", residency->registers,
                residency->by_registers);
    fprintf(file, "limit threads %u\nlimit shared_memory %u\nlimit blocks %u\n",
            residency->by_threads, residency->by_shared_memory, residency->by_blocks);
    fprintf(file, "fact most_warps_per_sm %u\n", residency->most_warps);
    fprintf(file, "fact distinct_bytes %.0f\n", conclusion->distinct_bytes);
    fprintf(file, "fact bytes_in_flight_per_warp %" PRIu64 "\n",
            counts->bursts ? counts->burst_bytes / counts->bursts : 0);
    if (conclusion->coverage != ALL_BLOCKS)
        fprintf(file, "sample %s %" PRIu64 "\n", samples[conclusion->coverage],
                conclusion->blocks_counted);
    put_estimate(file, &conclusion->estimate);
    for (size_t i = 0; i < counts->line_count; i++)
        put_line(file, counts->lines[i], conclusion->scale);
    fclose(file);
    return record;
}
