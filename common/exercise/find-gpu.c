/* For gpulab, which links no CUDA: prints the architecture to compile for and the name of the GPU
   that a lab would use, as in "sm_90 NVIDIA H200", or says why there is none and exits with 77.
   With --all it prints the doctor's findings instead, a line each: STATE|TOPIC|TEXT.
   With --card [PRECISION] it prints what the judge needs to know; see exercise/card.h. */
#include "base/number.h"
#include "base/program.h"
#include "device/gpu.h"
#include "device/peaks.h"
#include "device/stopwatch.h"
#include "exercise/card.h"

#include <stdio.h>
#include <string.h>

static void describe_driver(const struct gpu *gpu)
{
    const int version = gpu->driver_version;
    if (version == 0)
        puts("lacking|driver|none was found");
    else
        printf("%s|driver|for CUDA up to %d.%d\n",
               version / 1000 < gpu->runtime_version / 1000 ? "lacking" : "ok", version / 1000,
               version % 1000 / 10);
}

/* The handouts' predictions start from these numbers. */
static void describe_gpu(const struct gpu *gpu)
{
    printf("ok|GPU %d|%s, compute capability %d.%d, running %s for sm_%d. ", gpu->index, gpu->name,
           gpu->major, gpu->minor, gpu->code_from_ptx ? "PTX" : "code", gpu->code);
    printf("%d SMs of %d threads at %.0f MHz; %s of L2; %s of memory", gpu->sm_count,
           gpu->threads_per_sm, gpu->clock_mhz, bytes_label((double)gpu->l2_bytes).text,
           bytes_label((double)gpu->memory_bytes).text);
    if (gpu->memory_peak_gbs > 0)
        printf(" with a peak bandwidth of %.0f GB/s", gpu->memory_peak_gbs);
    putchar('\n');
}

static void describe_all(void)
{
    struct gpu gpu = {.visible_count = 1};
    for (int index = 0; index < gpu.visible_count; index++) {
        char reason[MESSAGE_SIZE];
        const bool usable = gpu_open(&gpu, index, reason);
        if (index == 0)
            describe_driver(&gpu);
        if (usable)
            describe_gpu(&gpu);
        else
            printf("lacking|GPU %d|%s\n", index, reason);
    }
}

static void print_card(const struct gpu *gpu, const char *precision)
{
    struct cost cost = {0};
    for (enum gpulab_precision each = 0; precision && (int)each < PRECISION_COUNT; each++)
        if (strcmp(precision, precision_name(each)) == 0)
            cost = (struct cost){.operations = 1, .precision = each};
    struct card card = {.free_bytes = stopwatch_free_bytes(gpu),
                        .integrated = gpu->integrated,
                        .peaks = gpu_peaks(gpu, &cost)};
    snprintf(card.name, sizeof card.name, "%s", gpu->name);
    card_write(&card, stdout);
}

int main(int argc, char **argv)
{
    program_start();
    if (argc == 2 && strcmp(argv[1], "--all") == 0) {
        describe_all();
        return STATUS_OK;
    }
    struct gpu gpu;
    char reason[MESSAGE_SIZE];
    if (!gpu_open(&gpu, 0, reason)) {
        fprintf(stderr, "%s\n", reason);
        return STATUS_NO_GPU;
    }
    if (argc >= 2 && strcmp(argv[1], "--card") == 0)
        print_card(&gpu, argv[2]);
    else /* code for sm_90 has Hopper's own instructions, which no later GPU can run */
        printf("%s_%d %s\n", gpu.code == 90 && gpu.major != 9 ? "compute" : "sm", gpu.code,
               gpu.name);
    return STATUS_OK;
}
