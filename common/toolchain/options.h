/* How a file is to be compiled. */
#ifndef GPULAB_TOOLCHAIN_OPTIONS_H
#define GPULAB_TOOLCHAIN_OPTIONS_H

#include "base/keep.h"

enum language {
    BY_SUFFIX,         /* as nvcc has it: only a .cu file is CUDA */
    CUDA_WHERE_IT_CAN, /* a .cpp file is CUDA too, unless it compiles only for the host */
    ALL_CUDA,
    ALL_C,
    ALL_CPLUSPLUS
};

enum preprocessing { DEFINE, UNDEFINE, USER_FOLDER, SYSTEM_FOLDER, FIRST_HEADER };

struct preprocessor_flag {
    enum preprocessing kind;
    const char *value;
};

struct build_options {
    const char *gpu;     /* such as "sm_90"; NULL for the simulator */
    unsigned capability; /* of the simulator: 75, 80 or 90; 0 for 80, unless the code needs 90 */
    bool is_portable;    /* so 90 lacks what only sm_90a has, such as wgmma */
    unsigned counted_on; /* the capability whose registers are counted; 0 for the usual card's */
    enum language language;
    const char *standard; /* such as "c++20"; or NULL */
    bool relocatable, debugs_host;
    struct list preprocessor; /* of struct preprocessor_flag */
    struct list host_flags;
    struct list nvcc_flags; /* clang has no use for these */

    /* The compiler gets whole paths, so that the cache serves from any folder. Its messages still
       have the paths as they were typed. */
    bool uses_whole_paths;
};

/* For a GPU's target, or SIMULATOR_TARGET. */
struct build_options options_for(const char *target);

void add_preprocessor_flag(struct build_options *options, enum preprocessing kind,
                           const char *value);

const char *preprocessor_option(enum preprocessing kind);
bool names_folder(const struct preprocessor_flag *flag);

/* As gcc and clang take them. */
struct list preprocessor_words(const struct build_options *options);

/* 90 if GPULAB_SIM_CARD names a card that has it, and otherwise 0. */
unsigned capability_of_named_card(void);

/* 75, 80 or, with nvcc, 90. The second is as it follows sm_, and may be "90a". */
unsigned simulated_capability(const struct build_options *options);
const char *simulated_architecture(const struct build_options *options);

/* Names the GPU to nvcc. */
const char *gpu_flag(const struct build_options *options);

/* The capability for which ptxas counts registers. */
unsigned counting_capability(const struct build_options *options);

/* The version of C++, as a flag. */
const char *standard_flag(const struct build_options *options, const char *dialect);

#endif
