/* The power that the whole card draws, from NVML's energy counter. NVML comes with the driver and
   may be missing, so it is loaded at run time. */
#ifndef GPULAB_POWER_H
#define GPULAB_POWER_H

#include "device/gpu.h"

struct power_meter {
    struct nvmlDevice_st *device;
    int (*read_millijoules)(struct nvmlDevice_st *device, unsigned long long *energy);
    int (*read_clock)(struct nvmlDevice_st *device, int which, unsigned *mhz); /* or NULL */
};

/* False without NVML, and for a card or a MIG slice that has no counter of its own. */
bool power_meter_open(struct power_meter *meter, const struct gpu *gpu);

struct power_reading {
    double watts;     /* 0 if the counter failed or stood still */
    double joules;    /* for one call of the work */
    double clock_mhz; /* the SMs', at the end; 0 if NVML does not give it */
};

/* Calls `work` again and again, for a few tenths of a second. It must wait for the GPU. */
struct power_reading power_measure(const struct power_meter *meter,
                                   void (*work)(const void *context), const void *context);

#endif
