#include "toolchain/libraries.h"

#include "base/output.h"
#include "base/patterns.h"
#include "toolchain/kit.h"
#include "toolchain/scratch.h"
#include "toolchain/tool.h"

#include <stdlib.h>
#include <string.h>

static const struct library {
    const char *names;     /* as they follow -l */
    const char *functions; /* how their names start, as a pattern */
    const char *headers;   /* a pattern, for those that only a GPU can serve */
} libraries[] = {{"cudart cudart_static cudadevrt culibos", "_*cuda", "cuda_(gl|egl)_interop"},
                 {"cublas cublasLt", "cublas", "cublas(Xt)?"},
                 {"curand", "curand", NULL},
                 {"cufft cufftw", "cufft", "cufft(Xt|w)"},
                 {"cusparse", "cusparse", NULL},
                 {"cusolver cusolverMg", "cusolver", "cusolver(Dn|Sp|Mg|Rf)"},
                 {"cudnn", "cudnn", "cudnn"},
                 {"cutensor", "cutensor", "cutensor"},
                 {"cufile", "cuFile", "cufile"},
                 {"cupti", "cupti", "cupti"},
                 {"nccl", "nccl", "nccl"},
                 {"nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps",
                  "npp[is]?", "npp[is]?"},
                 {"nvjpeg", "nvjpeg", "nvjpeg"},
                 {"nvrtc", "nvrtc", "nvrtc"},
                 {"nvJitLink", "_*nvJitLink", "nvJitLink"},
                 {"nvvm", "nvvm", "nvvm"},
                 {"nvidia-ml", "nvml", "nvml"},
                 {"nvToolsExt", "nvtx", NULL},
                 {"cuda", "cu", NULL}};

struct list nvidia_libraries(void)
{
    struct list names = {0};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        list_extend(&names, split_at(libraries[i].names, " "));
    return names;
}

bool names_nvidia_library(const char *input)
{
    const char *name = first_match(input, "^-l([^:]+)$", 1);
    name = name ? name : first_match(input, "(^|/|^-l:)lib([^/.]+)\\.(a|so[.0-9]*)$", 2);
    const struct list names = nvidia_libraries();
    FOR_EACH (const char, known, names)
        if (name && (strcmp(name, known) == 0 || strcmp(name, keep_text("%s_static", known)) == 0))
            return true;
    return false;
}

const char *library_with(const char *symbol)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (has_match(symbol, keep_text("^%s[A-Z][A-Za-z0-9_]*$", libraries[i].functions)))
            return split_at(libraries[i].names, " ").items[0];
    return NULL;
}

bool is_closed_header(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (libraries[i].headers && has_match(name, keep_text("^%s\\.h$", libraries[i].headers)))
            return true;
    return false;
}

/* Ours come before ASan, some of whose functions they replace. They have no name of their own, so a
   program keeps their whole paths, and runs from anywhere. */
struct simulator_libraries simulator_libraries(void)
{
    struct simulator_libraries all = {WORDS(in_kit("sim/libgpulab-sim.so"), setting("SIM_ASAN")),
                                      WORDS("-lubsan", "-lgomp", "-lstdc++", "-lm")};
    const char *const mathematics = in_kit("sim/libgpulab-math.so");
    if (is_file(mathematics))
        list_add(&all.as_needed, mathematics);
    return all;
}

void build_stubs(const struct list *functions, const char *output, bool is_shared)
{
    struct draft text;
    draft_open(&text);
    fputs("void simulator_lacks(const char *name);\n", text.stream);
    FOR_EACH (const char, name, *functions)
        fprintf(text.stream, "void %s(void) { simulator_lacks(\"%s\"); }\n", name, name);
    draft_close(&text);
    const char *const source = keep_text("%s/stubs.c", scratch_folder());
    write_plainly(source, text.bytes, text.length, DEFFILEMODE);
    free(text.bytes);
    tool_require(TOOL("SIM_CXX", "-x", "c", "-O0", "-fPIC", is_shared ? "-shared" : "-c", "-o",
                      output, source));
}
