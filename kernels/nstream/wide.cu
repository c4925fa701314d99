// 16-byte accesses: two doubles or four floats for each thread. The kernel is in packs.cuh.
//
// A thread has 48 bytes in flight whatever the type, so floats catch up with doubles. Doubles
// gain nothing, because the memory was already full.
#include "packs.cuh"

LAUNCHER cudaError_t launch_triad_wide(triad work, unsigned block, cudaStream_t stream)
{
    return launch_packs<16>(work, block, stream);
}
