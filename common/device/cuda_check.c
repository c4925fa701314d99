#include "device/cuda_check.h"

#include "base/program.h"

#include <string.h>

const char pinned_memory_refused[] =
    "the system refused to pin that much host memory. Try a smaller size; WSL 2 may allow only "
    "about 500 MB.";

/* The file and its directory. The rest of the path is the user's and stays out of result files. */
static const char *short_path(const char *path)
{
    int slashes = 0;
    for (const char *at = path + strlen(path); at > path; at--)
        if (at[-1] == '/' && ++slashes == 2)
            return at;
    return path;
}

static const char *remedy(cudaError_t error)
{
    switch (error) {
    case cudaErrorMemoryAllocation:
        return "the GPU is out of memory. Try a smaller size, and see in nvidia-smi what else "
               "is using it.";
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
    case cudaErrorLaunchFailure:
        return "a kernel launched before this call made a bad access. Run the lab under "
               "compute-sanitizer with --no-guards to see the line.";
    case cudaErrorLaunchTimeout:
        return "the display's watchdog stopped a kernel. Try a smaller size.";
    case cudaErrorInvalidConfiguration:
    case cudaErrorLaunchOutOfResources:
        return "this GPU cannot launch that grid. Try another size of block, or less work.";
    default:
        return cudaGetErrorString(error);
    }
}

void cuda_check(cudaError_t error, const char *call, const char *file, int line)
{
    if (error != cudaSuccess)
        fail(STATUS_SYSTEM, "%s:%d: %s failed with %s: %s", short_path(file), line, call,
             cudaGetErrorName(error), remedy(error));
}

bool check_pinning(cudaError_t error, const char *call, const char *file, int line)
{
    /* Systems differ in how they say no. */
    if (error == cudaErrorMemoryAllocation || error == cudaErrorNotSupported ||
        error == cudaErrorOperatingSystem || error == cudaErrorInvalidValue) {
        (void)cudaGetLastError(); /* or the next launch would report the refusal as its own */
        return true;
    }
    cuda_check(error, call, file, line);
    return false;
}
