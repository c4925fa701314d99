#include "launches.h"

#include "capture.h"
#include "children.h"
#include "cluster_limits.h"
#include "entry.h"
#include "machine.h"
#include "occupancy.h"

cudaError_t launch_command(struct command **made, const struct launch_request *request)
{
    return kernel_command(made, request, run_family);
}

const struct launch_request *request_of(const struct command *command)
{
    return command->run == run_family ? &((const struct kernel_run *)command)->request : NULL;
}

static cudaError_t launch(struct launch_request request, cudaStream_t stream)
{
    struct command *command = NULL;
    TRY(launch_command(&command, &request));
    return submit(stream, command);
}

/* ---- kernel<<<grid, block>>>(arguments) ----

   The compiler turns this into a push of the numbers, and a call of the kernel's stand-in. That
   pops them and launches. Only the push is made from the program's own line. An argument may itself
   launch a kernel, so there is a stack. */

static _Thread_local struct configuration {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    site where;
} configurations[16];
static _Thread_local size_t configuration_count;
static _Thread_local site popped_at;

/* NOLINTBEGIN(*reserved-identifier,cert-dcl*) */

HOOK(unsigned, __cudaPushCallConfiguration, dim3 grid, dim3 block, size_t shared_bytes,
     cudaStream_t stream)
{
    configurations[configuration_count++ % COUNT_OF(configurations)] =
        (struct configuration){grid, block, shared_bytes, stream, host_site()};
    return 0;
}

HOOK(cudaError_t, __cudaPopCallConfiguration, dim3 *grid, dim3 *block, size_t *shared_bytes,
     cudaStream_t *stream)
{
    if (configuration_count == 0)
        fault(host_site(), "A kernel is called like a function. Launch it with <<<grid, block>>>.");
    const struct configuration *const top =
        &configurations[--configuration_count % COUNT_OF(configurations)];
    *grid = top->grid;
    *block = top->block;
    *shared_bytes = top->shared_bytes;
    *stream = top->stream;
    popped_at = top->where;
    return cudaSuccess;
}

/* A kernel's handle is simply the address of its stand-in. */
HOOK(cudaError_t, __cudaGetKernel, cudaKernel_t *handle, const void *kernel)
{
    *handle = (cudaKernel_t)kernel;
    return cudaSuccess;
}

EXPORTED __typeof__(cudaLaunchKernel) __cudaLaunchKernel __attribute__((alias("cudaLaunchKernel")));

/* NOLINTEND(*reserved-identifier,cert-dcl*) */

cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel)
{
    BEGIN_CALL();
    struct kernel_entry *entry = NULL;
    TRY(find_kernel(&entry, kernel));
    return __cudaGetKernel(handle, kernel);
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes, cudaStream_t stream)
{
    const site brackets = popped_at; /* NOLINT(misc-misplaced-const) */
    popped_at = NULL;
    BEGIN_CALL_AS(brackets ? "a launch" : __func__, brackets);
    const cudaError_t error = launch(
        (struct launch_request){kernel, grid, block, arguments, .shared_bytes = shared_bytes},
        stream);
    if (error && brackets)
        expect_error_check(brackets);
    return error;
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared_bytes, cudaStream_t stream)
{
    BEGIN_CALL();
    return launch(
        (struct launch_request){kernel, grid, block, arguments, shared_bytes, .cooperative = true},
        stream);
}

/* Attributes that are not read here, such as a priority, bear on speed alone. */
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments)
{
    BEGIN_CALL();
    REQUIRE(config);
    struct launch_request request = {kernel,
                                     config->gridDim,
                                     config->blockDim,
                                     arguments,
                                     .shared_bytes = config->dynamicSmemBytes,
                                     .cluster = cluster_in(config)};
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttributeValue *const value = &config->attrs[i].val;
        if (config->attrs[i].id == cudaLaunchAttributeCooperative)
            request.cooperative = value->cooperative;
        if (config->attrs[i].id == cudaLaunchAttributeProgrammaticStreamSerialization)
            request.may_overlap =
                value->programmaticStreamSerializationAllowed && capability() >= 90;
    }
    return launch(request, config->stream);
}
