/* Calls that the simulator does not have. A program that only mentions one still links and runs;
   one that makes the call ends with its name. */
#include "library_call.h"

#define LACKING(name)                                       \
    __attribute__((visibility("default"))) void name(void); \
    void name(void)                                         \
    {                                                       \
        simulator_lacks(#name);                             \
    }

/* Sharing between processes */
LACKING(cudaIpcCloseMemHandle)
LACKING(cudaIpcGetEventHandle)
LACKING(cudaIpcGetMemHandle)
LACKING(cudaIpcOpenEventHandle)
LACKING(cudaIpcOpenMemHandle)
LACKING(cudaMemPoolExportPointer)
LACKING(cudaMemPoolExportToShareableHandle)
LACKING(cudaMemPoolImportFromShareableHandle)
LACKING(cudaMemPoolImportPointer)

/* Surfaces and mipmaps */
LACKING(cudaCreateSurfaceObject)
LACKING(cudaDestroySurfaceObject)
LACKING(cudaFreeMipmappedArray)
LACKING(cudaGetMipmappedArrayLevel)
LACKING(cudaMallocMipmappedArray)

/* Graphics */
LACKING(cudaGraphicsGLRegisterBuffer)
LACKING(cudaGraphicsGLRegisterImage)
LACKING(cudaGraphicsMapResources)
LACKING(cudaGraphicsResourceGetMappedPointer)
LACKING(cudaGraphicsResourceSetMapFlags)
LACKING(cudaGraphicsSubResourceGetMappedArray)
LACKING(cudaGraphicsUnmapResources)
LACKING(cudaGraphicsUnregisterResource)
LACKING(cudaImportExternalMemory)
LACKING(cudaImportExternalSemaphore)
