/* No profiler is attached, so ranges do nothing, as on a GPU. */
#ifndef GPULAB_SIM_NVTOOLSEXT_H
#define GPULAB_SIM_NVTOOLSEXT_H

static inline int nvtxRangePushA(const char *name)
{
    (void)name;
    return 0;
}

static inline int nvtxRangePop(void)
{
    return 0;
}

#endif
