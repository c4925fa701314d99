/* gpulab env: another project's own build, with the simulator in the place of the CUDA toolkit. */
#include "base/text.h"
#include "commands.h"
#include "toolchain/tool.h"
#include "toolchain/toolkit.h"

#include <argp.h>
#include <stdlib.h>
#include <string.h>

static const struct variable {
    const char *name, *within_toolkit;
    const char *separator; /* if it is a list, to whose front this is added */
    bool is_search_path;   /* of the host's compiler */
} variables[] = {{"PATH", "/bin", ":", false},
                 {"CUDA_HOME", "", NULL, false},
                 {"CUDA_PATH", "", NULL, false},
                 {"CUDA_ROOT", "", NULL, false},
                 {"CUDAToolkit_ROOT", "", NULL, false},
                 {"CUDACXX", "/bin/nvcc", NULL, false},
                 {"MAKEFILES", "/" TOOLKIT_MAKEFILE, " ", false},
                 {"C_INCLUDE_PATH", "/include", ":", true},
                 {"CPLUS_INCLUDE_PATH", "/include", ":", true},
                 {"LIBRARY_PATH", "/lib", ":", true},
                 {"CMAKE_LIBRARY_PATH", "/lib", ":", false}};

static const char *value_of(const struct variable *variable, const char *toolkit)
{
    const char *const ours = keep_text("%s%s", toolkit, variable->within_toolkit);
    const char *const old = getenv(variable->name);
    if (!variable->separator || !old || !*old)
        return ours;
    return strstr(old, ours) == old ? old : keep_text("%s%s%s", ours, variable->separator, old);
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    (void)text;
    if (key != ARGP_KEY_ARGS)
        return ARGP_ERR_UNKNOWN;
    for (int i = state->next; i < state->argc; i++)
        list_add(state->input, state->argv[i]);
    return 0;
}

enum status env_command(int argc, char **argv)
{
    static const struct argp argp = {
        .parser = parse_option,
        .args_doc = "[COMMAND [ARGUMENT...]]",
        .doc =
            "Runs a command where nvcc, CUDA_HOME and CUDA's libraries are the simulator's. A "
            "project's own build then makes programs that run with no GPU, and with the checks "
            "on. With no command, it prints the same settings for a shell.\vExamples:\n"
            "  gpulab env make && ./program\n"
            "  gpulab env cmake -B build && cmake --build build\n"
            "  gpulab env nvcc -o mine mine.cu && gpulab profile ./mine\n"
            "  eval \"$(gpulab env)\"\n\n"
            "GPULAB_SIM_COMPILER=nvcc or clang chooses the real compiler, where there are both.\n\n"
            "Exit status: the command's own; 2 there is no such command; 77 this build has no "
            "simulator."};
    struct list command = {0};
    argp_parse(&argp, argc, argv, ARGP_IN_ORDER, NULL, &command);
    const char *const toolkit = toolkit_folder();

    /* CMake would leave those folders out of the build, which then would work only under us. */
    const bool is_cmake = command.count && strcmp(basename(command.items[0]), "cmake") == 0;
    for (const struct variable *each = variables; each < variables + COUNT_OF(variables); each++) {
        const char *const value = value_of(each, toolkit);
        if (!command.count)
            printf("export %s=%s\n", each->name, keep_string(shell_word(value)));
        else if (!is_cmake || !each->is_search_path)
            setenv(each->name, value, true);
    }
    if (command.count)
        become_program(command);
    return STATUS_OK;
}
