#include "machine.h"

#include "base/arena.h"
#include "sim/support/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DRIVER = CUDART_VERSION, FEW_SMS = 4 };

static const struct machine machines[] = {
    {"usual", DRIVER, .memory_mib = 4096, .copy_engines = 2, .bus_bits = 64},
    {"no-driver", 0, .start_error = cudaErrorInsufficientDriver},
    {"old-driver", 11040, .start_error = cudaErrorInsufficientDriver},
    {"no-gpu", DRIVER, .start_error = cudaErrorNoDevice},
    {"no-code", DRIVER, .code_error = cudaErrorNoKernelImageForDevice, .memory_mib = 4096},
    {"new-ptx", DRIVER, .code_error = cudaErrorUnsupportedPtxVersion, .memory_mib = 4096},
    {"2gb", DRIVER, .memory_mib = 2048, .taken_mib = 400, .copy_engines = 2, .bus_bits = 128},
    {"no-pinning", DRIVER, .memory_mib = 4096, .copy_engines = 2, .bus_bits = 64,
     .refuses_pinning = true},
    {"mig", DRIVER, .memory_mib = 4864, .copy_engines = 1, .bus_bits = 32}};

static unsigned newest_code;
static const struct machine *_Atomic chosen;

static const struct machine *machine_named(const char *name)
{
    struct words choices = {""};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        if (!name || !*name || strcmp(machines[i].name, name) == 0)
            return &machines[i];
        choices = words("%s %s", choices.text, machines[i].name);
    }
    refuse_input("GPULAB_SIM_MACHINE: there is no '%s'; choose from%s", name, choices.text);
}

const struct card_model *presented_card(void)
{
    const char *const name = getenv("GPULAB_SIM_CARD");
    if (name && *name && !card_named(name))
        refuse_input("GPULAB_SIM_CARD: there is no '%s'; the cards are " CARD_NAMES, name);
    return name ? card_named(name) : NULL;
}

const struct card_model *estimated_card(void)
{
    return presented_card() ? presented_card() : card_named(DEFAULT_CARD);
}

static const struct machine *with_memory(double mib)
{
    struct machine *const larger = resize(NULL, 1, sizeof *larger);
    *larger = machines[0];
    larger->memory_mib = (size_t)fmax((double)larger->memory_mib, mib);
    return larger;
}

size_t host_bytes(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

/* The host must hold a card's memory, and the program's own too. */
static double memory_for(const struct card_model *card)
{
    return fmin(card->memory_gib * 1024.0, (double)(host_bytes() >> 20) / 2);
}

const struct machine *machine(void)
{
    if (!chosen) {
        const struct machine *const named = machine_named(getenv("GPULAB_SIM_MACHINE"));
        chosen = named == machines && presented_card() ? with_memory(memory_for(presented_card()))
                                                       : named;
    }
    return chosen;
}

/* It has all its memory, so that a mark does not depend on the host's. */
void present_default_card(void)
{
    setenv("GPULAB_SIM_CARD", DEFAULT_CARD, true);
    chosen = with_memory(presented_card()->memory_gib * 1024.0);
}

unsigned sm_count(void)
{
    return presented_card() ? presented_card()->sm_count : FEW_SMS;
}

unsigned capability(void)
{
    return newest_code >= 90 ? 90 : newest_code && newest_code < 80 ? 75 : 80;
}

const struct architecture *architecture(void)
{
    if (presented_card())
        return presented_card()->sm;
    return capability() == 75 ? &sm_75 : capability() == 80 ? &sm_80 : &sm_90;
}

void note_code_for(unsigned capability)
{
    newest_code = capability > newest_code ? capability : newest_code;
}
