/* Stands in for CUDA's header when there is no toolkit, so that the labs compile unchanged.
   Nothing defines these functions. They are weak, so the link succeeds, and they are never
   called, because gpu_open finds no device code and every GPU variant is skipped. */
#ifndef GPULAB_NODEVICE_CUDA_RUNTIME_API_H
#define GPULAB_NODEVICE_CUDA_RUNTIME_API_H

#include <stddef.h>

#define CUDART_VERSION 12000 /* the oldest interface that gpulab is written against */

typedef enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorStubLibrary = 34,
    cudaErrorInsufficientDriver = 35,
    cudaErrorDevicesUnavailable = 46,
    cudaErrorInvalidDeviceFunction = 98,
    cudaErrorNoDevice = 100,
    cudaErrorNoKernelImageForDevice = 209,
    cudaErrorUnsupportedPtxVersion = 222,
    cudaErrorOperatingSystem = 304,
    cudaErrorNotReady = 600,
    cudaErrorIllegalAddress = 700,
    cudaErrorLaunchOutOfResources = 701,
    cudaErrorLaunchTimeout = 702,
    cudaErrorMisalignedAddress = 716,
    cudaErrorLaunchFailure = 719,
    cudaErrorNotSupported = 801
} cudaError_t;

enum cudaMemcpyKind { cudaMemcpyHostToDevice = 1, cudaMemcpyDeviceToHost = 2 };
enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal = 0 };

enum cudaDeviceAttr {
    cudaDevAttrClockRate = 13,
    cudaDevAttrMultiProcessorCount = 16,
    cudaDevAttrIntegrated = 18,
    cudaDevAttrMemoryClockRate = 36,
    cudaDevAttrGlobalMemoryBusWidth = 37,
    cudaDevAttrL2CacheSize = 38,
    cudaDevAttrMaxThreadsPerMultiProcessor = 39,
    cudaDevAttrAsyncEngineCount = 40,
    cudaDevAttrComputeCapabilityMajor = 75,
    cudaDevAttrComputeCapabilityMinor = 76
};

enum { cudaEventDisableTiming = 2, cudaHostAllocMapped = 2, cudaHostRegisterMapped = 2 };

struct cudaDeviceProp {
    char name[256];
    struct {
        char bytes[16];
    } uuid;
    size_t totalGlobalMem;
};

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;

#define ABSENT __attribute__((weak))

ABSENT const char *cudaGetErrorName(cudaError_t error);
ABSENT const char *cudaGetErrorString(cudaError_t error);
ABSENT cudaError_t cudaGetLastError(void);

ABSENT cudaError_t cudaDriverGetVersion(int *driverVersion);
ABSENT cudaError_t cudaGetDeviceCount(int *count);
ABSENT cudaError_t cudaSetDevice(int device);
ABSENT cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device);
ABSENT cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device);
ABSENT cudaError_t cudaDeviceSynchronize(void);

ABSENT cudaError_t cudaMemGetInfo(size_t *free, size_t *total);
ABSENT cudaError_t cudaMalloc(void **devPtr, size_t size);
ABSENT cudaError_t cudaFree(void *devPtr);
ABSENT cudaError_t cudaMallocHost(void **ptr, size_t size);
ABSENT cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags);
ABSENT cudaError_t cudaFreeHost(void *ptr);
ABSENT cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags);
ABSENT cudaError_t cudaHostUnregister(void *ptr);
ABSENT cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags);
ABSENT cudaError_t cudaMemset(void *devPtr, int value, size_t count);
ABSENT cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind);
ABSENT cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count,
                                   enum cudaMemcpyKind kind, cudaStream_t stream);

ABSENT cudaError_t cudaStreamCreate(cudaStream_t *pStream);
ABSENT cudaError_t cudaStreamDestroy(cudaStream_t stream);
ABSENT cudaError_t cudaStreamQuery(cudaStream_t stream);
ABSENT cudaError_t cudaStreamSynchronize(cudaStream_t stream);
ABSENT cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags);

ABSENT cudaError_t cudaEventCreate(cudaEvent_t *event);
ABSENT cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
ABSENT cudaError_t cudaEventDestroy(cudaEvent_t event);
ABSENT cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream);
ABSENT cudaError_t cudaEventQuery(cudaEvent_t event);
ABSENT cudaError_t cudaEventSynchronize(cudaEvent_t event);
ABSENT cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end);

ABSENT cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode);
ABSENT cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *pGraph);
ABSENT cudaError_t cudaGraphInstantiate(cudaGraphExec_t *pGraphExec, cudaGraph_t graph,
                                        unsigned long long flags);
ABSENT cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream);
ABSENT cudaError_t cudaGraphExecDestroy(cudaGraphExec_t graphExec);
ABSENT cudaError_t cudaGraphDestroy(cudaGraph_t graph);

#endif
