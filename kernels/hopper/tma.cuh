// The Tensor Memory Accelerator: one thread asks for a whole tile, and the hardware works out the
// addresses, swizzles it, and fills in zeros beyond the matrix's edges.
#ifndef GPULAB_HOPPER_TMA_CUH
#define GPULAB_HOPPER_TMA_CUH

#include "hopper/ring.cuh"
#include "launcher.h"
#include "mma.cuh"

#include <cuda.h>

// The function is the driver's. Asking the runtime for it saves linking with the driver's library,
// without which a lab would not even start on a machine that has no GPU.
inline cudaError_t find_map_encoder(void **encoder)
{
#if CUDART_VERSION >= 12050
    return cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", encoder, 12000, 0, nullptr);
#else
    return cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", encoder, 0, nullptr);
#endif
}

// Describes `count` row-major matrices of halves, one after another, to be copied in panels of
// `panel_rows`. Their width must be a multiple of 8.
inline cudaError_t map_matrices(CUtensorMap *map, const void *matrices, size_t count, size_t rows,
                                size_t columns, unsigned panel_rows)
{
    static void *encoder;
    static const cudaError_t found = find_map_encoder(&encoder);
    RETURN_IF_ERROR(found);
    const cuuint64_t sizes[] = {columns, rows, count};
    const cuuint64_t pitches[] = {columns * sizeof(half), rows * columns * sizeof(half)};
    const cuuint32_t panel[] = {panel_columns, panel_rows, 1}, steps[] = {1, 1, 1};
    const CUresult result = ((decltype(&cuTensorMapEncodeTiled))encoder)(
        map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 3, (void *)matrices, sizes, pitches, panel, steps,
        CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    return result == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue;
}

// The hardware swizzles by the address, so tiles must start at multiples of 8 rows: 1024 bytes.
template <typename Layout> static __device__ Layout &aligned_shared_memory()
{
    extern __shared__ __align__(1024) char tile_memory[];
    return *(Layout *)tile_memory;
}

struct tile_place {
    int row, column, matrix;
};

static __device__ inline void load_panel(void *to, const CUtensorMap &map, tile_place from,
                                         mbarrier &landed)
{
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(to)),
                 "l"(&map), "r"(from.column), "r"(from.row), "r"(from.matrix),
                 "r"(shared_address(&landed))
                 : "memory");
}

template <int rows, int columns>
static __device__ void load_tile(swizzled_tile<rows, columns> &tile, const CUtensorMap &map,
                                 tile_place from, mbarrier &landed)
{
#pragma unroll
    for (int i = 0; i < columns / panel_columns; i++)
        load_panel(tile.panels[i], map, {from.row, from.column + i * panel_columns, from.matrix},
                   landed);
}

// Reads the panel once, and puts it at the same place in each of those blocks of the cluster.
static __device__ inline void multicast_panel(void *to, const CUtensorMap &map, tile_place from,
                                              mbarrier &landed, uint16_t block_mask)
{
    asm volatile(
        "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
        ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(shared_address(to)),
        "l"(&map), "r"(from.column), "r"(from.row), "r"(from.matrix), "r"(shared_address(&landed)),
        "h"(block_mask)
        : "memory");
}

// stmatrix, the reverse of load_fragment().
template <typename Tile>
static __device__ void store_fragment(Tile &tile, unsigned column, const fragment &f)
{
    const unsigned lane = threadIdx.x % warp_size;
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(
                     shared_address(tile.at(lane % 16, column + lane / 16 * 8))),
                 "r"(f.squares[0]), "r"(f.squares[1]), "r"(f.squares[2]), "r"(f.squares[3])
                 : "memory");
}

// Until all but the newest of this thread's stores have left shared memory.
template <int newest> static __device__ void wait_for_stores_except()
{
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(newest) : "memory");
}

// Where a warp's results wait for TMA. It fills one panel while the other is on its way.
struct outbox {
    swizzled_tile<16, panel_columns> panels[2];
};

// A warp stores the nth panel of its 16 rows, with a map whose panels have 16 rows. It must send
// them in order. The block must not end before wait_for_stores_except<0>().
template <int count>
static __device__ void send_panel(const fragment (&row)[count], int n, outbox &box,
                                  const CUtensorMap &map, tile_place to)
{
    const bool is_sender = threadIdx.x % warp_size == 0;
    auto &panel = box.panels[n % 2];
    if (is_sender && n == 0)
        wait_for_stores_except<0>();
    else if (is_sender)
        wait_for_stores_except<1>();
    __syncwarp();
#pragma unroll
    for (int column = 0; column < panel_columns; column += 16)
        store_fragment(panel, column, row[(n * panel_columns + column) / 16]);

    // TMA reads shared memory by another path, and only this fence lets it see those stores.
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    __syncwarp();
    if (is_sender)
        asm volatile("cp.async.bulk.tensor.3d.global.shared::cta.bulk_group "
                     "[%0, {%1, %2, %3}], [%4];\n"
                     "cp.async.bulk.commit_group;" ::"l"(&map),
                     "r"(to.column + n * panel_columns), "r"(to.row), "r"(to.matrix),
                     "r"(shared_address(&panel))
                     : "memory");
}

#endif
