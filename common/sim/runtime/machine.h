/* The GPU that is presented. GPULAB_SIM_MACHINE chooses one with something amiss, and
   GPULAB_SIM_CARD gives it the size and the limits of a real card. */
#ifndef GPULAB_SIM_MACHINE_H
#define GPULAB_SIM_MACHINE_H

#include "api.h"
#include "base/cards.h"

#include <stdbool.h>

/* The same for all three compute capabilities. */
enum {
    MAX_BLOCK_THREADS = 1024,
    MAX_BLOCK_DEPTH = 64,
    MAX_GRID_HEIGHT = 65535,
    REGISTERS_PER_SM = 64 << 10,
    USUAL_SHARED_BYTES = 48 << 10, /* a kernel must ask for more */
    LINEAR_TEXTURE_WIDTH = 1 << 28,
    TEXTURE_ALIGNMENT = 512,
    TEXTURE_PITCH_ALIGNMENT = 32
};

struct machine {
    const char *name;
    int driver_version;
    cudaError_t start_error, code_error;
    size_t memory_mib, taken_mib;
    int copy_engines, bus_bits;
    bool refuses_pinning;
};

const struct machine *machine(void);
size_t host_bytes(void);

unsigned sm_count(void);
const struct architecture *architecture(void);

/* NULL if the GPU that is presented is no real card. Times are then for the default one. */
const struct card_model *presented_card(void);
const struct card_model *estimated_card(void);

/* From here on, whatever the environment says. */
void present_default_card(void);

/* The GPU is as new as the newest code in the program, whatever the card: 75, 80 or 90. */
void note_code_for(unsigned capability);
unsigned capability(void);

#endif
