/* For scripts: prints the architecture to compile for and the name of the GPU that a lab would
   use, as in "sm_90 NVIDIA H200", or says why there is none and exits with 77.
   With --all it prints the doctor's findings instead, a line each: STATE|TOPIC|TEXT. */
#include "base/number.h"
#include "base/program.h"
#include "gpu.h"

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
        printf(" at a pin rate of %.0f GB/s", gpu->memory_peak_gbs);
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
    printf("sm_%d %s\n", gpu.code, gpu.name);
    return STATUS_OK;
}
