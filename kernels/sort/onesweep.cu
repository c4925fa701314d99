// Onesweep: each pass is one kernel, which finds its runs by look-back.
//
// One reading at the start counts all four digits. So the keys cross the memory 9 times and not 12.
// What is left is the work of ranking each key within its warp.
#include "onesweep.cuh"

LAUNCHER cudaError_t launch_sort_onesweep(sorting work, cudaStream_t stream)
{
    return work.in.values ? launch_onesweep<sorted_tile<256, 16, true>>(work, stream)
                          : launch_onesweep<sorted_tile<256, 16, false>>(work, stream);
}
