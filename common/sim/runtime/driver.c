/* The part of the driver's interface that a program needs to use TMA. Only nvcc's headers declare
   it, so its types are spelt out here. */
#include "base/arena.h"
#include "devices.h"
#include "entry.h"
#include "sim/execute/form.h"
#include "sim/execute/tensor_map.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <string.h>

/* A CUresult has the number of the runtime's error that means the same. */
typedef cudaError_t result;

enum { MOST_BOX = 256, MOST_STEP = 8, MOST_TILE_BYTES = 228 << 10, PIECE = 16 };
enum { SWIZZLE_CHOICES = 4, PROMOTION_CHOICES = 4 };

/* In the order of CUtensorMapDataType. */
static const struct {
    enum type type;
    bool flushes;
} element_types[] = {{U8, false},  {U16, false},  {U32, false}, {S32, false}, {U64, false},
                     {S64, false}, {F16, false},  {F32, false}, {F64, false}, {BF16, false},
                     {F32, true},  {TF32, false}, {TF32, true}};

/* The driver says only that a value is invalid. */
static result refuse_map(struct words why)
{
    warn(call_site(), "%s fails: %s.", call.name, why.text);
    return cudaErrorInvalidValue;
}

static struct words flaw_in_axis(const struct tensor_map *map, unsigned axis, uint32_t box,
                                 uint32_t step)
{
    if (!map->sizes[axis] || map->sizes[axis] > UINT64_C(1) << 32)
        return words("globalDim[%u] must be from 1 to 2^32", axis);
    if (axis > 0 && (map->strides[axis] % PIECE || map->strides[axis] >> 40))
        return words("globalStrides[%u] is %" PRIu64 ", and must be a multiple of 16 below 2^40. "
                     "Strides are in bytes, and the first is that of dimension 1",
                     axis - 1, map->strides[axis]);
    if (!box || box > MOST_BOX)
        return words("boxDim[%u] is %u, and must be from 1 to %d", axis, box, MOST_BOX);
    if (!step || step > MOST_STEP)
        return words("elementStrides[%u] is %u, and must be from 1 to %d", axis, step, MOST_STEP);
    return (struct words){""};
}

static struct words flaw_in_tile(const struct tensor_map *map)
{
    const unsigned row = map->box[0] * map->element_bytes;
    uint64_t bytes = row;
    for (unsigned axis = 1; axis < map->rank; axis++)
        bytes *= map->box[axis] / map->steps[axis];
    if (map->start % PIECE)
        return words("the tensor's address must be a multiple of 16");
    if (row % PIECE)
        return words("a row of the box has %u bytes, which is not a multiple of 16", row);
    if (map->swizzle != NO_SWIZZLE && row > map->swizzle)
        return words("a row of the box has %u bytes, and the swizzle allows at most %u. Copy a "
                     "wider tile as several boxes",
                     row, map->swizzle);
    if (bytes > MOST_TILE_BYTES)
        return words("the box has %" PRIu64 " bytes, which no block can hold", bytes);
    if (map->fills_with_nan && !type_is_float((enum type)map->type))
        return words("only a tensor of floating point can be filled with NaN");
    return (struct words){""};
}

HOOK(result, cuTensorMapEncodeTiled, void *encoded, unsigned type, uint32_t rank, void *start,
     const uint64_t *sizes, const uint64_t *strides, const uint32_t *box, const uint32_t *steps,
     unsigned interleave, unsigned swizzle, unsigned promotion, unsigned fill)
{
    BEGIN_CALL();
    if (interleave)
        unsupported(call_site(), "an interleaved tensor");
    if (!encoded || !sizes || !box || !steps || (!strides && rank > 1))
        return refuse_map(words("one of its pointers is null"));
    if (type >= COUNT_OF(element_types) || swizzle >= SWIZZLE_CHOICES ||
        promotion >= PROMOTION_CHOICES || fill > 1 || !rank || rank > MOST_AXES)
        return refuse_map(
            words("its type, rank, swizzle, promotion or fill is not one of Hopper's"));
    struct tensor_map map = {TENSOR_MAP_MARK,
                             (uint8_t)rank,
                             (uint8_t)(type_bits(element_types[type].type) / 8),
                             (uint8_t)element_types[type].type,
                             (uint8_t)(NO_SWIZZLE << swizzle),
                             (uintptr_t)start,
                             .fills_with_nan = fill,
                             .flushes = element_types[type].flushes};
    for (unsigned axis = 0; axis < rank; axis++) {
        map.sizes[axis] = sizes[axis];
        map.strides[axis] = axis ? strides[axis - 1] : map.element_bytes;
        const struct words flaw = flaw_in_axis(&map, axis, box[axis], steps[axis]);
        if (flaw.text[0])
            return refuse_map(flaw);
        map.box[axis] = (uint16_t)box[axis];
        map.steps[axis] = (uint8_t)steps[axis];
    }
    if (flaw_in_tile(&map).text[0])
        return refuse_map(flaw_in_tile(&map));
    memcpy(memset(encoded, 0, TENSOR_MAP_BYTES), &map, sizeof map);
    return cudaSuccess;
}

HOOK(result, cuTensorMapReplaceAddress, struct tensor_map *map, void *start)
{
    BEGIN_CALL();
    if (!map || map->mark != TENSOR_MAP_MARK || (uintptr_t)start % PIECE)
        return refuse_map(words("it needs a tensor map, and an address that is a multiple of 16"));
    map->start = (uintptr_t)start;
    return cudaSuccess;
}

/* ---- What such programs call beside those ---- */

HOOK(result, cuInit, unsigned flags)
{
    BEGIN_CALL();
    return flags ? cudaErrorInvalidValue : cudaSuccess;
}

HOOK(result, cuDriverGetVersion, int *version)
{
    return cudaDriverGetVersion(version);
}

HOOK(result, cuDeviceGetCount, int *count)
{
    return cudaGetDeviceCount(count);
}

HOOK(result, cuDeviceGet, int *device, int number)
{
    BEGIN_CALL();
    if (!device || number < 0 || (unsigned)number >= device_count())
        return device ? cudaErrorInvalidDevice : cudaErrorInvalidValue;
    *device = number;
    return cudaSuccess;
}

HOOK(result, cuDeviceGetAttribute, int *value, enum cudaDeviceAttr which, int device)
{
    return cudaDeviceGetAttribute(value, which, device);
}

HOOK(result, cuCtxSynchronize, void)
{
    return cudaDeviceSynchronize();
}

HOOK(result, cuGetErrorString, result error, const char **text)
{
    *text = cudaGetErrorString(error);
    return cudaSuccess;
}

HOOK(result, cuGetErrorName, result error, const char **name)
{
    *name = error == cudaSuccess              ? "CUDA_SUCCESS"
            : error == cudaErrorInvalidValue  ? "CUDA_ERROR_INVALID_VALUE"
            : error == cudaErrorInvalidDevice ? "CUDA_ERROR_INVALID_DEVICE"
                                              : "CUDA_ERROR_UNKNOWN";
    return cudaSuccess;
}

HOOK(cudaError_t, cudaGetDriverEntryPoint, const char *name, void **function,
     unsigned long long flags, int *status)
{
    BEGIN_CALL();
    (void)flags;
    REQUIRE(name && function);
    Dl_info own;
    void *const library = dladdr(element_types, &own) ? dlopen(own.dli_fname, RTLD_NOW) : NULL;
    *function = library && strncmp(name, "cuda", 4) != 0 ? dlsym(library, name) : NULL;
    if (!*function)
        unsupported(call_site(), name);
    if (status)
        *status = 0;
    return cudaSuccess;
}

HOOK(cudaError_t, cudaGetDriverEntryPointByVersion, const char *name, void **function,
     unsigned version, unsigned long long flags, int *status)
{
    (void)version;
    return cudaGetDriverEntryPoint(name, function, flags, status);
}
