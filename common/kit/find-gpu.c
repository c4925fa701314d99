/* For scripts: prints the name of the GPU that a lab would use, or says why there is none and
   exits with 77. */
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
    puts(gpu.name);
    return STATUS_OK;
}
