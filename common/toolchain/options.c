#include "toolchain/options.h"

#include "base/cards.h"
#include "toolchain/kit.h"

#include <stdlib.h>
#include <string.h>

struct build_options options_for(const char *target)
{
    return (struct build_options){.gpu = strcmp(target, SIMULATOR_TARGET) == 0 ? NULL : target,
                                  .language = CUDA_WHERE_IT_CAN,
                                  .uses_whole_paths = true};
}

void add_preprocessor_flag(struct build_options *options, enum preprocessing kind,
                           const char *value)
{
    struct preprocessor_flag *const flag = keep(sizeof *flag);
    *flag = (struct preprocessor_flag){kind, value};
    list_add(&options->preprocessor, flag);
}

const char *preprocessor_option(enum preprocessing kind)
{
    static const char *const names[] = {[DEFINE] = "-D",
                                        [UNDEFINE] = "-U",
                                        [USER_FOLDER] = "-I",
                                        [SYSTEM_FOLDER] = "-isystem",
                                        [FIRST_HEADER] = "-include"};
    return names[kind];
}

bool names_folder(const struct preprocessor_flag *flag)
{
    return flag->kind == USER_FOLDER || flag->kind == SYSTEM_FOLDER;
}

struct list preprocessor_words(const struct build_options *options)
{
    struct list words = {0};
    FOR_EACH (const struct preprocessor_flag, flag, options->preprocessor)
        ADD_WORDS(&words, preprocessor_option(flag->kind), flag->value);
    return words;
}

unsigned capability_of_named_card(void)
{
    const char *const name = getenv("GPULAB_SIM_CARD");
    const struct card_model *const card = name ? card_named(name) : NULL;
    return card && card->sm->capability == 90 ? 90 : 0;
}

unsigned simulated_capability(const struct build_options *options)
{
    return options->capability == 75 || (options->capability == 90 && simulator_uses_nvcc())
               ? options->capability
               : 80;
}

const char *simulated_architecture(const struct build_options *options)
{
    const unsigned capability = simulated_capability(options);
    return keep_text("%u%s", capability, capability == 90 && !options->is_portable ? "a" : "");
}

/* Only the first form lets code for Hopper use wgmma. */
const char *gpu_flag(const struct build_options *options)
{
    return strcmp(options->gpu, "sm_90") == 0 ? "-gencode=arch=compute_90a,code=sm_90a"
                                              : keep_text("-arch=%s", options->gpu);
}

unsigned counting_capability(const struct build_options *options)
{
    if (options->counted_on && simulated_capability(options) < 90)
        return options->counted_on;
    return simulated_capability(options) == 75 ? 75 : card_named(DEFAULT_CARD)->sm->capability;
}

/* CUDA's headers and ours need C++17, which takes nearly all older code too. */
const char *standard_flag(const struct build_options *options, const char *dialect)
{
    const char *const year = options->standard ? strrchr(options->standard, '+') : NULL;
    return keep_text("-std=%s++%s", dialect, year && year[1] == '2' ? year + 1 : "17");
}
