// wgmma: four warps, a warpgroup, multiply 64 x 16 by 16 x n together, straight from shared memory.
//
// It runs in the background. A warpgroup starts some, closes them as a group, and must not touch
// their sums until it has waited. Each warp gets 16 rows of the sums, in the fragments of mma.cuh.
#ifndef GPULAB_HOPPER_WGMMA_CUH
#define GPULAB_HOPPER_WGMMA_CUH

#include "mma.cuh"

constexpr int warpgroup_size = 4 * warp_size, warpgroup_rows = 64;

// The shuffle shows the compiler that a whole warp has the same number.
static __device__ inline int own_warpgroup()
{
    return __shfl_sync(whole_warp, threadIdx.x / warpgroup_size, 0);
}

// Tells wgmma where an operand starts, how far apart its panels and its groups of 8 rows are, all
// in units of 16 bytes, and that it is swizzled. The row must be a multiple of 8.
template <int rows, int columns>
static __device__ uint64_t describe(swizzled_tile<rows, columns> &tile, int row, int column)
{
    constexpr uint64_t row_bytes = panel_columns * sizeof(half), swizzle_128 = 1;
    constexpr uint64_t to_next_panel = rows * row_bytes / 16, to_next_group = 8 * row_bytes / 16;
    const unsigned start = shared_address(&tile) % (1 << 18) / 16; // less its place in a cluster
    const unsigned offset = column / panel_columns * to_next_panel + row * row_bytes / 16 +
                            column % panel_columns * sizeof(half) / 16;
    return swizzle_128 << 62 | to_next_group << 32 | (start + offset + (to_next_panel << 16));
}

// Comes before the first wgmma that uses registers which other instructions have written.
static __device__ inline void open_wgmma_group()
{
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

static __device__ inline void close_wgmma_group()
{
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

template <int newest> static __device__ void wait_for_wgmma_except()
{
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(newest) : "memory");
}

// The compiler does not know that it is the wait which makes the sums ready. This makes no
// instruction, but no use of them can be moved across it.
template <int count> static __device__ void pin(sum_fragment (&sums)[count])
{
#pragma unroll
    for (int i = 0; i < 4 * count; i++)
        asm volatile("" : "+f"(sums[i / 4][i % 4])::"memory");
}

// PTX has no arrays of registers, so every sum is an operand of its own.
#define SUMS_4(i) "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 1), SUMS_4(i + 2), SUMS_4(i + 3)
#define SUMS_64(i) SUMS_16(i), SUMS_16(i + 4), SUMS_16(i + 8), SUMS_16(i + 12)
#define TEN(t) \
    "%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4,%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9,"
#define FIRST_60 TEN() TEN(1) TEN(2) TEN(3) TEN(4) TEN(5)
#define FIRST_64 "{" FIRST_60 "%60,%61,%62,%63}"
#define FIRST_96 "{" FIRST_60 TEN(6) TEN(7) TEN(8) "%90,%91,%92,%93,%94,%95}"
#define FIRST_128                                    \
    "{" FIRST_60 TEN(6) TEN(7) TEN(8) TEN(9) TEN(10) \
        TEN(11) "%120,%121,%122,%123,%124,%125,%126,%127}"

// How the right operand lies in shared memory: as k x n, or as n x k.
enum operand_layout { TRANSPOSED, ROW_MAJOR };

// sums = a * b, plus the sums if it `adds`. The numbers after that are the signs of a and b, and
// their layouts.
template <operand_layout layout>
static __device__ void wgmma(sum_fragment (&sums)[16], uint64_t a, uint64_t b, bool adds)
{
    asm volatile("{\n.reg .pred adds;\nsetp.ne.b32 adds, %66, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 " FIRST_64
                 ", %64, %65, adds, 1, 1, 0, %67;\n}"
                 : SUMS_64(0)
                 : "l"(a), "l"(b), "r"((int)adds), "n"((int)layout));
}

template <operand_layout layout>
static __device__ void wgmma(sum_fragment (&sums)[24], uint64_t a, uint64_t b, bool adds)
{
    asm volatile("{\n.reg .pred adds;\nsetp.ne.b32 adds, %98, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n192k16.f32.f16.f16 " FIRST_96
                 ", %96, %97, adds, 1, 1, 0, %99;\n}"
                 : SUMS_64(0), SUMS_16(16), SUMS_16(20)
                 : "l"(a), "l"(b), "r"((int)adds), "n"((int)layout));
}

template <operand_layout layout>
static __device__ void wgmma(sum_fragment (&sums)[32], uint64_t a, uint64_t b, bool adds)
{
    asm volatile("{\n.reg .pred adds;\nsetp.ne.b32 adds, %130, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 " FIRST_128
                 ", %128, %129, adds, 1, 1, 0, %131;\n}"
                 : SUMS_64(0), SUMS_64(16)
                 : "l"(a), "l"(b), "r"((int)adds), "n"((int)layout));
}

// sums += a * b, with the left operand in registers and the right one row-major.
static __device__ inline void wgmma(sum_fragment (&sums)[16], const fragment &a, uint64_t b)
{
    asm volatile("wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 " FIRST_64
                 ", {%64, %65, %66, %67}, %68, 1, 1, 1, 1;"
                 : SUMS_64(0)
                 : "r"(a.squares[0]), "r"(a.squares[1]), "r"(a.squares[2]), "r"(a.squares[3]),
                   "l"(b));
}

// A block's warpgroups all start with the same number of registers, and can trade them.
template <int count> static __device__ void lower_registers_to()
{
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(count));
}
template <int count> static __device__ void raise_registers_to()
{
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(count));
}

#endif
