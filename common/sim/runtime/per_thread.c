/* With nvcc's --default-stream per-thread, stream 0 is a stream of the calling thread's own. The
   headers then add _ptds or _ptsz to the name of each call that may use it.

   All their arguments are integers, pointers or structures of those, and fit in twelve words. So
   passing on twelve words leaves each one in its register or its place on the stack. This file
   must not see the calls' true types, and so includes no CUDA header. */
#include "per_thread.h"

#include <stdint.h>

_Thread_local bool default_is_per_thread;

#define WORDS(type) \
    type a, type b, type c, type d, type e, type f, type g, type h, type i, type j, type k, type l

#define FORWARD(name, suffix)                                                  \
    int name(WORDS(uintptr_t));                                                \
    __attribute__((visibility("default"))) int name##suffix(WORDS(uintptr_t)); \
    int name##suffix(WORDS(uintptr_t))                                         \
    {                                                                          \
        default_is_per_thread = true;                                          \
        const int error = name(WORDS());                                       \
        default_is_per_thread = false;                                         \
        return error;                                                          \
    }

FORWARD(cudaEventRecord, _ptsz)
FORWARD(cudaEventRecordWithFlags, _ptsz)
FORWARD(cudaFreeAsync, _ptsz)
FORWARD(cudaGetDriverEntryPoint, _ptsz)
FORWARD(cudaGetDriverEntryPointByVersion, _ptsz)
FORWARD(cudaGraphLaunch, _ptsz)
FORWARD(cudaGraphUpload, _ptsz)
FORWARD(cudaLaunchCooperativeKernel, _ptsz)
FORWARD(cudaLaunchHostFunc, _ptsz)
FORWARD(cudaLaunchKernel, _ptsz)
FORWARD(cudaLaunchKernelExC, _ptsz)
FORWARD(cudaMallocAsync, _ptsz)
FORWARD(cudaMallocFromPoolAsync, _ptsz)
FORWARD(cudaMemPrefetchAsync, _ptsz)
FORWARD(cudaMemPrefetchAsync_v2, _ptsz)
FORWARD(cudaMemcpy, _ptds)
FORWARD(cudaMemcpy2D, _ptds)
FORWARD(cudaMemcpy2DAsync, _ptsz)
FORWARD(cudaMemcpy2DFromArray, _ptds)
FORWARD(cudaMemcpy2DFromArrayAsync, _ptsz)
FORWARD(cudaMemcpy2DToArray, _ptds)
FORWARD(cudaMemcpy2DToArrayAsync, _ptsz)
FORWARD(cudaMemcpy3D, _ptds)
FORWARD(cudaMemcpy3DAsync, _ptsz)
FORWARD(cudaMemcpy3DPeer, _ptds)
FORWARD(cudaMemcpy3DPeerAsync, _ptsz)
FORWARD(cudaMemcpyAsync, _ptsz)
FORWARD(cudaMemcpyFromArray, _ptds)
FORWARD(cudaMemcpyFromArrayAsync, _ptsz)
FORWARD(cudaMemcpyFromSymbol, _ptds)
FORWARD(cudaMemcpyFromSymbolAsync, _ptsz)
FORWARD(cudaMemcpyToArray, _ptds)
FORWARD(cudaMemcpyToArrayAsync, _ptsz)
FORWARD(cudaMemcpyToSymbol, _ptds)
FORWARD(cudaMemcpyToSymbolAsync, _ptsz)
FORWARD(cudaMemset, _ptds)
FORWARD(cudaMemset2D, _ptds)
FORWARD(cudaMemset2DAsync, _ptsz)
FORWARD(cudaMemset3D, _ptds)
FORWARD(cudaMemset3DAsync, _ptsz)
FORWARD(cudaMemsetAsync, _ptsz)
FORWARD(cudaStreamAddCallback, _ptsz)
FORWARD(cudaStreamAttachMemAsync, _ptsz)
FORWARD(cudaStreamBeginCapture, _ptsz)
FORWARD(cudaStreamEndCapture, _ptsz)
FORWARD(cudaStreamGetCaptureInfo, _ptsz)
FORWARD(cudaStreamGetCaptureInfo_v2, _ptsz)
FORWARD(cudaStreamGetDevice, _ptsz)
FORWARD(cudaStreamGetFlags, _ptsz)
FORWARD(cudaStreamGetId, _ptsz)
FORWARD(cudaStreamGetPriority, _ptsz)
FORWARD(cudaStreamIsCapturing, _ptsz)
FORWARD(cudaStreamQuery, _ptsz)
FORWARD(cudaStreamSetAttribute, _ptsz)
FORWARD(cudaStreamSynchronize, _ptsz)
FORWARD(cudaStreamWaitEvent, _ptsz)
FORWARD(__cudaLaunchKernel, _ptsz) /* NOLINT(*reserved-identifier,cert-dcl*) */
