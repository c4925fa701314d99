#include "toolchain/lacking.h"

#include "base/patterns.h"
#include "ptx/library_files.h"
#include "toolchain/kit.h"
#include "toolchain/libraries.h"

#include <string.h>

/* Those that a simulated program can use, but that only the toolkit has. */
static const char toolkit_headers[] =
    "^((cub|thrust|cuda|nv|crt|cooperative_groups|nvtx3)/.*|curand_[a-z0-9_]*\\.h|nvfunctional|"
    "nvToolsExt\\.h|cuda_(fp[468]|awbarrier[a-z_]*|occupancy)\\.h|"
    "(cublas_v2|cublasLt|curand|cufft|cusparse)\\.h)$";

/* What our headers leave out because the simulator could not run it. */
#define GPU_ONLY_NAMES                                                                            \
    "surf([12]DLayered|[123]D|Cubemap)(read|write)|texCubemap(Layered)?|cudaIpc[A-Za-z_]*|"       \
    "cuda(Create|Destroy)SurfaceObject|cudaSurfaceObject_t|"                                      \
    "CU(device|deviceptr|context|module|function|result)|cuInit|cu(blas|fft|rand|sparse)[A-Z][A-" \
    "Za-z0-9_]*"

#define HOPPER_NAMES                                                                               \
    "__cluster[A-Za-z_]*|this_cluster|cluster_group|CUtensorMap[A-Za-z0-9]*|cuTensorMap[A-Za-z]*|" \
    "cudaGridDependencySynchronize|cudaTriggerProgrammaticLaunchCompletion|"                       \
    "cp_async_bulk[a-z0-9_]*"

static void add_refusal(struct compiled *compiled, const char *text)
{
    compiled->status = STATUS_NO_GPU;
    compiled->messages = keep_text("%ssimulator: %s\n", compiled->messages, text);
}

void needs_gpu(struct compiled *compiled, const char *source, const char *what)
{
    add_refusal(compiled, keep_text("%s: %s is not supported by the simulator; this needs a GPU.",
                                    source, what));
}

static const char *remedy_for_toolkit(void)
{
    if (simulator_uses_nvcc())
        return "The toolkit that is installed lacks this part.";
    return strstr(setting("SIM_COMPILERS"), "nvcc")
               ? "Set GPULAB_SIM_COMPILER=nvcc."
               : "gpulab doctor says how to install it without root.";
}

static bool refuse_header(struct compiled *compiled, const char *source, const char *name)
{
    if (is_closed_header(name))
        needs_gpu(compiled, source, keep_text("the library of <%s>", name));
    else if (has_match(name, toolkit_headers))
        add_refusal(compiled, keep_text("%s uses <%s>, which needs the CUDA toolkit, not a GPU. %s",
                                        source, name, remedy_for_toolkit()));
    else
        return false;
    compiled->lacking_header = name;
    return true;
}

bool lacks_header(struct compiled *compiled, const char *source)
{
    const char *const name = first_match(
        compiled->messages, "fatal error: '?([^:']*)(: No such file|' file not found)", 1);
    return name && refuse_header(compiled, source, name);
}

bool reads_toolkit_header(struct compiled *compiled, const char *source)
{
    FOR_EACH (const char, path, compiled->headers) {
        const char *const name =
            strstr(path, "/cu") || strstr(path, "/n") || strstr(path, "/thrust")
                ? first_match(path, "^.*/include/(cccl/)?(.*)$", 2)
                : NULL;
        if (name && is_library_file(path) && !strstr(path, "/sim/include/") &&
            refuse_header(compiled, source, name))
            return true;
    }
    return false;
}

bool launches_from_kernel(struct compiled *compiled, const char *source)
{
    if (!has_match(compiled->messages,
                   "error: (reference to __global__ function .* in "
                   "__(global|device)__|use of undeclared identifier cudaLaunchDevice)"))
        return false;
    add_refusal(
        compiled,
        keep_text("%s has a launch from a kernel, which needs the CUDA toolkit, not a GPU. %s",
                  source, remedy_for_toolkit()));
    return true;
}

bool names_hopper(const char *messages)
{
    return has_match(messages, "error.*(" HOPPER_NAMES "|sm_90|wgmma|setmaxnreg)");
}

bool uses_name_that_we_lack(struct compiled *compiled, const char *source)
{
    const char *const hoppers = first_match(
        compiled->messages, "error.*(identifier|type name|named) '(" HOPPER_NAMES ")'", 2);
    if (hoppers) {
        add_refusal(compiled, keep_text("%s uses Hopper's %s, which needs the CUDA toolkit, not a "
                                        "GPU. %s",
                                        source, hoppers, remedy_for_toolkit()));
        return true;
    }
    const char *const name = first_match(
        compiled->messages, "error.*(identifier|type name|named) '(" GPU_ONLY_NAMES ")'", 2);
    if (name)
        needs_gpu(compiled, source, name);
    return name != NULL;
}
