/* The part of CUDA's runtime interface that the simulator has, under CUDA's names and numbers. */
#ifndef GPULAB_SIM_CUDA_RUNTIME_API_H
#define GPULAB_SIM_CUDA_RUNTIME_API_H

#include <stddef.h>

#define CUDART_VERSION 12000 /* the oldest interface that gpulab is written against */

#define SIM_ERRORS(X)                                                                   \
    X(cudaSuccess, 0, "no error")                                                       \
    X(cudaErrorInvalidValue, 1, "invalid argument")                                     \
    X(cudaErrorMemoryAllocation, 2, "out of memory")                                    \
    X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")               \
    X(cudaErrorStubLibrary, 34, "the driver is a stub")                                 \
    X(cudaErrorInsufficientDriver, 35, "the driver is missing or too old")              \
    X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                    \
    X(cudaErrorNoDevice, 100, "no GPU was found")                                       \
    X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                            \
    X(cudaErrorNoKernelImageForDevice, 209, "the program has no code for this GPU")     \
    X(cudaErrorUnsupportedPtxVersion, 222, "the driver is too old to compile this PTX") \
    X(cudaErrorOperatingSystem, 304, "a system call failed")                            \
    X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                   \
    X(cudaErrorNotReady, 600, "device not ready")                                       \
    X(cudaErrorIllegalAddress, 700, "illegal memory access")                            \
    X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch")    \
    X(cudaErrorLaunchTimeout, 702, "the launch timed out")                              \
    X(cudaErrorMisalignedAddress, 716, "misaligned address")                            \
    X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                        \
    X(cudaErrorNotSupported, 801, "operation not supported")                            \
    X(cudaErrorUnknown, 999, "unknown error")

#define SIM_ENUMERATOR(name, number, text) name = (number),
typedef enum cudaError { SIM_ERRORS(SIM_ENUMERATOR) } cudaError_t;

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};

enum cudaDeviceAttr {
    cudaDevAttrMaxThreadsPerBlock = 1,
    cudaDevAttrMaxBlockDimX = 2,
    cudaDevAttrMaxGridDimX = 5,
    cudaDevAttrMaxSharedMemoryPerBlock = 8,
    cudaDevAttrWarpSize = 10,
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

enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal };

enum {
    cudaStreamDefault = 0,
    cudaStreamNonBlocking = 1,
    cudaEventDefault = 0,
    cudaEventBlockingSync = 1,
    cudaEventDisableTiming = 2,
    cudaHostAllocDefault = 0,
    cudaHostAllocPortable = 1,
    cudaHostAllocMapped = 2,
    cudaHostAllocWriteCombined = 4,
    cudaHostRegisterDefault = 0,
    cudaHostRegisterPortable = 1,
    cudaHostRegisterMapped = 2,
    cudaMemAttachGlobal = 1,
    cudaDeviceMapHost = 8
};

struct cudaDeviceProp {
    char name[256];
    struct {
        char bytes[16];
    } uuid;
    size_t totalGlobalMem, totalConstMem, sharedMemPerBlock, sharedMemPerMultiprocessor;
    int major, minor, multiProcessorCount, warpSize, regsPerBlock;
    int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
    int memoryBusWidth, l2CacheSize, asyncEngineCount, integrated;
    int concurrentKernels, canMapHostMemory, unifiedAddressing, managedMemory;
};

struct cudaFuncAttributes {
    int maxThreadsPerBlock, ptxVersion, binaryVersion;
};

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;

#ifdef __cplusplus
#define SIM_CALL extern "C"
#define SIM_DEFAULT(value) = value
#else
#ifndef SIM_CALL
#define SIM_CALL
#endif
#define SIM_DEFAULT(value)
#endif

SIM_CALL const char *cudaGetErrorName(cudaError_t error);
SIM_CALL const char *cudaGetErrorString(cudaError_t error);
SIM_CALL cudaError_t cudaGetLastError(void);
SIM_CALL cudaError_t cudaPeekAtLastError(void);

SIM_CALL cudaError_t cudaDriverGetVersion(int *version);
SIM_CALL cudaError_t cudaRuntimeGetVersion(int *version);
SIM_CALL cudaError_t cudaGetDeviceCount(int *count);
SIM_CALL cudaError_t cudaGetDevice(int *device);
SIM_CALL cudaError_t cudaSetDevice(int device);
SIM_CALL cudaError_t cudaSetDeviceFlags(unsigned flags);
SIM_CALL cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
SIM_CALL cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int device);
SIM_CALL cudaError_t cudaDeviceSynchronize(void);
SIM_CALL cudaError_t cudaDeviceReset(void);
SIM_CALL cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                           const void *kernel);
SIM_CALL cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                                   int block, size_t shared_bytes);

SIM_CALL cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
SIM_CALL cudaError_t cudaMalloc(void **pointer, size_t bytes);
SIM_CALL cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream);
SIM_CALL cudaError_t cudaMallocManaged(void **pointer, size_t bytes,
                                       unsigned flags SIM_DEFAULT(cudaMemAttachGlobal));
SIM_CALL cudaError_t cudaFree(void *pointer);
SIM_CALL cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream);
SIM_CALL cudaError_t cudaMallocHost(void **pointer, size_t bytes);
SIM_CALL cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
SIM_CALL cudaError_t cudaFreeHost(void *pointer);
SIM_CALL cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
SIM_CALL cudaError_t cudaHostUnregister(void *pointer);
SIM_CALL cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags);

SIM_CALL cudaError_t cudaMemset(void *target, int value, size_t bytes);
SIM_CALL cudaError_t cudaMemsetAsync(void *target, int value, size_t bytes,
                                     cudaStream_t stream SIM_DEFAULT(0));
SIM_CALL cudaError_t cudaMemcpy(void *target, const void *source, size_t bytes,
                                enum cudaMemcpyKind kind);
SIM_CALL cudaError_t cudaMemcpyAsync(void *target, const void *source, size_t bytes,
                                     enum cudaMemcpyKind kind, cudaStream_t stream SIM_DEFAULT(0));

SIM_CALL cudaError_t cudaStreamCreate(cudaStream_t *stream);
SIM_CALL cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
SIM_CALL cudaError_t cudaStreamDestroy(cudaStream_t stream);
SIM_CALL cudaError_t cudaStreamQuery(cudaStream_t stream);
SIM_CALL cudaError_t cudaStreamSynchronize(cudaStream_t stream);
SIM_CALL cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                         unsigned flags SIM_DEFAULT(0));

SIM_CALL cudaError_t cudaEventCreate(cudaEvent_t *event);
SIM_CALL cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
SIM_CALL cudaError_t cudaEventDestroy(cudaEvent_t event);
SIM_CALL cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream SIM_DEFAULT(0));
SIM_CALL cudaError_t cudaEventQuery(cudaEvent_t event);
SIM_CALL cudaError_t cudaEventSynchronize(cudaEvent_t event);
SIM_CALL cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end);

/* Graphs are not simulated. These are here so that a program can ask, and be told so. */
SIM_CALL cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode);
SIM_CALL cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph);
SIM_CALL cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags SIM_DEFAULT(0));
SIM_CALL cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream);
SIM_CALL cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable);
SIM_CALL cudaError_t cudaGraphDestroy(cudaGraph_t graph);

#endif
