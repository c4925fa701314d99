/* One grid: its limits are checked and its arguments copied now, though it runs later. */
#ifndef GPULAB_SIM_KERNEL_RUN_H
#define GPULAB_SIM_KERNEL_RUN_H

#include "command.h"

struct launch_request {
    const void *kernel;
    dim3 grid, block;
    void **arguments;
    size_t shared_bytes;
    bool cooperative, may_overlap;
    dim3 cluster; /* zeros if the launch names none */
};

struct kernel_run {
    struct command command;
    struct launch_request request;
    struct launch launch;
    void *arguments[]; /* and after them the values that they point to */
};

/* For the current device. The runner is run_kernel(), or something that calls it. */
cudaError_t kernel_command(struct command **made, const struct launch_request *request,
                           command_runner *runner);
command_runner run_kernel;

#endif
