/* For scripts: prints the architecture to compile for and the name of the GPU that a lab would
   use, as in "sm_90 NVIDIA H200", or says why there is none and exits with 77. */
#include "base/program.h"
#include "gpu.h"

#include <stdio.h>

int main(void)
{
    program_start();
    struct gpu gpu;
    char reason[MESSAGE_SIZE];
    if (!gpu_open(&gpu, 0, reason)) {
        fprintf(stderr, "%s\n", reason);
        return STATUS_NO_GPU;
    }
    printf("sm_%d %s\n", gpu.code, gpu.name);
    return STATUS_OK;
}
