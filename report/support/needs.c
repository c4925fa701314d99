#include "support/needs.h"

#include "base/output.h"
#include "base/patterns.h"

#include <string.h>

static bool needs_hopper(const char *exercise)
{
    return has_match(bytes_at(keep_text("%s/problem.h", exercise)),
                     "^#define EXERCISE_NEEDS_HOPPER\\b");
}

struct found_gpu find_gpu_for(const char *exercise)
{
    const struct found_gpu gpu = find_gpu();
    if (!gpu.target || strcmp(gpu.target, "sm_90") == 0 || !needs_hopper(exercise))
        return gpu;
    return (struct found_gpu){
        .name = gpu.name,
        .why_not = keep_text("this exercise needs a Hopper GPU, such as an H100, and gpulab's code "
                             "for the %s is %s, not sm_90.",
                             gpu.name, gpu.target)};
}

void require_compiler_for(const char *exercise)
{
    if (needs_hopper(exercise) && !simulator_uses_nvcc())
        fail(STATUS_NO_GPU,
             "this exercise is for Hopper, so the simulator needs the CUDA toolkit, not a GPU. %s",
             strstr(setting("SIM_COMPILERS"), "nvcc")
                 ? "Set GPULAB_SIM_COMPILER=nvcc."
                 : "gpulab doctor says how to install it without root.");
}
