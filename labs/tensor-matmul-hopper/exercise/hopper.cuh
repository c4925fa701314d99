// Hopper's instructions, each in a small function with the name that the handout uses. Do not edit
// this file: your answer is marked with the original.
#ifndef HOPPER_CUH
#define HOPPER_CUH

// gpulab's simulator tries an older architecture first. This ends that attempt early.
#if defined __NVCC__ && defined __CUDA_ARCH__ && !defined __CUDA_ARCH_FEAT_SM90_ALL
#error wgmma needs sm_90a
#endif

#include "problem.h"

#include <cuda.h>
#include <cuda_fp16.h>

constexpr int warp_size = 32, warpgroup_size = 4 * warp_size;

// One wgmma multiplies 64 questions by 256 documents, over 16 of their columns.
constexpr int wgmma_questions = 64, wgmma_documents = 256, wgmma_depth = 16;

// ---- Tiles in shared memory ----

// A tile has 64 columns, which are 128 bytes. TMA swizzles each row, and wgmma undoes that.
constexpr int depth = 64;

template <int rows> struct alignas(1024) swizzled_tile {
    half halves[rows][depth];
};

// The block's dynamic shared memory, as a structure of yours.
template <typename Layout> static __device__ Layout &aligned_shared_memory()
{
    extern __shared__ __align__(1024) char tile_memory[];
    return *(Layout *)tile_memory;
}

static __device__ inline unsigned shared_address(const void *pointer)
{
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// ---- mbarriers ----

// An mbarrier counts down the arrivals and the bytes that it expects. When both counts are zero,
// its phase ends, and the next phase begins. The phases have the parities 0, 1, 0, 1 and so on.
struct mbarrier {
    uint64_t state;

    // One thread calls it. A __syncthreads() must follow, before any other thread uses the barrier.
    __device__ void init(unsigned arrivals)
    {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;\n"
                     "fence.mbarrier_init.release.cluster;" ::"r"(shared_address(this)),
                     "r"(arrivals)
                     : "memory");
    }

    __device__ void arrive()
    {
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(shared_address(this)) : "memory");
    }

    // Arrives, and makes this phase also wait for that many bytes from TMA.
    __device__ void arrive_and_expect(unsigned bytes)
    {
        asm volatile(
            "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(this)),
            "r"(bytes)
            : "memory");
    }

    // Waits while the current phase has that parity. So on a new barrier, wait(0) waits for the
    // first phase to end, and wait(1) returns at once.
    __device__ void wait(unsigned parity)
    {
        asm volatile("{\n.reg .pred is_over;\n"
                     "again: mbarrier.try_wait.parity.shared.b64 is_over, [%0], %1;\n"
                     "@!is_over bra again;\n}" ::"r"(shared_address(this)),
                     "r"(parity)
                     : "memory");
    }
};

// ---- TMA ----

// For the host: describes a row-major matrix of halves, which is fetched in tiles of `tile_rows`.
// The kernel must take the map as a const __grid_constant__ parameter.
inline CUtensorMap map_matrix(const void *matrix, size_t rows, size_t columns, unsigned tile_rows)
{
    void *encoder;
#if CUDART_VERSION >= 12050
    CUDA_CHECK(
        cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encoder, 12000, 0, nullptr));
#else
    CUDA_CHECK(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &encoder, 0, nullptr));
#endif
    const cuuint64_t sizes[] = {columns, rows}, pitches[] = {columns * sizeof(half)};
    const cuuint32_t tile[] = {depth, tile_rows}, steps[] = {1, 1};
    CUtensorMap map;
    const CUresult encoded = ((decltype(&cuTensorMapEncodeTiled))encoder)(
        &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, (void *)matrix, sizes, pitches, tile, steps,
        CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    CUDA_CHECK(encoded == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue);
    return map;
}

// One thread calls it, to start the copy of the tile whose corner is at that row and column. The
// tile gets zeros beyond the matrix's edges. So `landed` is always told of sizeof(tile) bytes.
template <int rows>
static __device__ void load_tile(swizzled_tile<rows> &tile, const CUtensorMap &map, int row,
                                 int column, mbarrier &landed)
{
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3}], [%4];" ::"r"(shared_address(&tile)),
                 "l"(&map), "r"(column), "r"(row), "r"(shared_address(&landed))
                 : "memory");
}

// ---- wgmma: all the threads of a warpgroup must call these together ----

// The shuffle shows the compiler that a whole warp has the same number.
static __device__ inline int own_warpgroup()
{
    return __shfl_sync(0xffffffff, threadIdx.x / warpgroup_size, 0);
}

// A thread's share of its warpgroup's 64 x 256 sums.
struct warpgroup_sums {
    float own[wgmma_questions * wgmma_documents / warpgroup_size];
};

// The descriptor of the operand that starts at that row and column of the tile. The row must be a
// multiple of 8, and the column a multiple of 16. Its fields are in units of 16 bytes.
template <int rows>
static __device__ uint64_t describe(swizzled_tile<rows> &tile, int row, int column)
{
    constexpr uint64_t row_bytes = depth * sizeof(half), swizzle_128 = 1;
    constexpr uint64_t to_next_tile = rows * row_bytes / 16, to_next_8_rows = 8 * row_bytes / 16;
    const unsigned start = shared_address(&tile.halves[row][column]) % (1 << 18) / 16;
    return swizzle_128 << 62 | to_next_8_rows << 32 | to_next_tile << 16 | start;
}

// Comes before each group of wgmma.
static __device__ inline void open_wgmma_group()
{
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

// PTX has no arrays of registers, so every sum is an operand of its own.
#define SUMS_4(i) \
    "+f"(sums.own[i]), "+f"(sums.own[(i) + 1]), "+f"(sums.own[(i) + 2]), "+f"(sums.own[(i) + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 4), SUMS_4((i) + 8), SUMS_4((i) + 12)
#define SUMS_64(i) SUMS_16(i), SUMS_16((i) + 16), SUMS_16((i) + 32), SUMS_16((i) + 48)
#define TEN(t) \
    "%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4,%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9,"
#define FIRST_60 TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5)
#define FIRST_120 FIRST_60 TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) TEN(11)

// Starts to multiply, in the background. The products are added to the sums if it `adds`, and
// otherwise they replace the sums. It reads both tiles until you have waited for its group.
static __device__ inline void wgmma(warpgroup_sums &sums, uint64_t questions, uint64_t documents,
                                    bool adds)
{
    asm volatile("{\n.reg .pred adds;\nsetp.ne.b32 adds, %130, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 "
                 "{" FIRST_120 "%120,%121,%122,%123,%124,%125,%126,%127}, "
                 "%128, %129, adds, 1, 1, 0, 0;\n}"
                 : SUMS_64(0), SUMS_64(64)
                 : "l"(questions), "l"(documents), "r"((int)adds));
}

// Makes one group of all the wgmma that were started since the last group.
static __device__ inline void close_wgmma_group()
{
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits until all of this warp's groups have ended, except that many of the newest.
template <int newest> static __device__ void wait_for_wgmma_except()
{
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(newest) : "memory");
}

// Stores those of the sums that lie inside the matrix. Wait for every group first.
static __device__ inline void store_sums(warpgroup_sums &sums, const search &s,
                                         size_t first_question, size_t first_document)
{
    // This makes no instruction. It stops the compiler from reading the sums before your wait.
#pragma unroll
    for (float &sum : sums.own)
        asm volatile("" : "+f"(sum)::"memory");

    // A warp has 16 rows, in the layout of mma.sync.
    const unsigned warp = threadIdx.x % warpgroup_size / warp_size, lane = threadIdx.x % warp_size;
#pragma unroll
    for (int lower = 0; lower < 2; lower++) {
        const size_t row = first_question + 16 * warp + 8 * lower + lane / 4;
#pragma unroll
        for (int i = 0; i < wgmma_documents / 8; i++) {
            const size_t column = first_document + 8 * i + lane % 4 * 2;
            if (row < s.m && column < s.n)
                *(float2 *)&s.scores[row * s.n + column] = {sums.own[4 * i + 2 * lower],
                                                            sums.own[4 * i + 2 * lower + 1]};
        }
    }
}

#endif
