#include "student/run/building.h"

#include "base/cards.h"
#include "base/patterns.h"
#include "toolchain/kit.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEY_RDC = 512,
    KEY_STANDARD,
    KEY_LAMBDA,
    KEY_CONSTEXPR,
    KEY_FAST_MATH,
    KEY_ARCH,
    KEY_DEVICES
};

static const struct argp_option options[] = {
    {NULL, 0, NULL, 0, "Building, as with nvcc:", 1},
    {NULL, 'I', "DIR", 0, "look for headers in DIR too", 0},
    {NULL, 'D', "NAME[=VALUE]", 0, "define a macro", 0},
    {NULL, 'l', "LIBRARY", 0, "link with a library", 0},
    {"rdc", KEY_RDC, "true", 0, "let device code use what another file defines", 0},
    {"std", KEY_STANDARD, "c++20", 0, "use this version of C++", 0},
    {"extended-lambda", KEY_LAMBDA, NULL, 0, "allow __device__ lambdas in host code", 0},
    {"expt-relaxed-constexpr", KEY_CONSTEXPR, NULL, 0, "let kernels call constexpr host functions",
     0},
    {"use_fast_math", KEY_FAST_MATH, NULL, 0, "use the quick, approximate functions", 0},
    {"arch", KEY_ARCH, "90", 0, "use the simulator, with compute capability 7.5, 8.0 or 9.0", 0},
    {"devices", KEY_DEVICES, "N", 0, "use the simulator, with N GPUs", 0},
    {0}};

static unsigned capability_named(const char *text)
{
    const char *const digits = first_match(text, "^((sm|compute)_)?(7\\.?5|8\\.?0|9\\.?0a?)$", 3);
    if (!digits)
        fail(STATUS_USAGE, "the architecture is '%s', but the simulator has only 75, 80 and 90.",
             intern(text));
    if (*digits == '9' && !simulator_uses_nvcc())
        fail(STATUS_NO_GPU, "--arch 90 needs nvcc, from the CUDA toolkit, but no GPU. gpulab "
                            "doctor says how to install it without root.");
    return *digits == '7' ? 75 : *digits == '8' ? 80 : 90;
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    struct building *const building = state->input;
    struct build_options *const build = &building->options;
    switch (key) {
    case ARGP_KEY_INIT:
        *build = options_for(SIMULATOR_TARGET);
        break;
    case 'I':
    case 'D':
        add_preprocessor_flag(build, key == 'I' ? USER_FOLDER : DEFINE, text);
        break;
    case 'l':
        list_add(&building->libraries, keep_text("-l%s", text));
        break;
    case KEY_RDC:
        if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
            argp_error(state, "-rdc is true or false, not '%s'", text);
        build->relocatable = strcmp(text, "true") == 0;
        break;
    case KEY_STANDARD:
        build->standard = text;
        break;
    case KEY_LAMBDA:
        list_add(&build->nvcc_flags, "--extended-lambda");
        break;
    case KEY_CONSTEXPR:
        list_add(&build->nvcc_flags, "--expt-relaxed-constexpr");
        break;
    case KEY_FAST_MATH:
        list_add(&build->nvcc_flags, "--use_fast_math");
        break;
    case KEY_ARCH:
        build->capability = capability_named(text);
        building->simulates = true;
        break;
    case KEY_DEVICES:
        if (!has_match(text, "^0*[1-9][0-9]?$") || strtol(text, NULL, 10) > MOST_DEVICES)
            argp_error(state, "--devices is from 1 to %d, not '%s'", MOST_DEVICES, intern(text));
        setenv("GPULAB_SIM_DEVICES", text, true);
        building->simulates = true;
        break;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "name the program, as in: %s mine.cu", state->name);
        break;
    case ARGP_KEY_ARGS:
        for (int i = state->next; i < state->argc; i++)
            list_add(&building->words, state->argv[i]);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp parser = {.options = options, .parser = parse_option};
const struct argp_child building_options[] = {{.argp = &parser}, {0}};
