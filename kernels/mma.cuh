// A warp's tensor-core instructions, and the layout in shared memory that suits them.
//
// A fragment is a small matrix that is spread over a warp's registers. In all of them, lanes 0 to 3
// have the first row, 4 to 7 the second, and so on, with two neighbouring elements each.
#ifndef GPULAB_MMA_CUH
#define GPULAB_MMA_CUH

#include "async-copy.cuh"
#include "warp.cuh"

#include <cuda_fp16.h>

// Rows of 64 halves are 128 bytes long, so a column would lie in one set of four banks. Therefore
// each of 8 rows has its 16-byte pieces in a different order. A wider tile is several such panels.
// Hopper's TMA and wgmma use this same layout, and call it the 128-byte swizzle.
constexpr int panel_columns = 64;

template <int rows, int columns> struct alignas(16) swizzled_tile {
    half panels[columns / panel_columns][rows][panel_columns];

    __device__ half *at(unsigned row, unsigned column)
    {
        return &panels[column / panel_columns][row][column % panel_columns ^ row % 8 * 8];
    }
};

// 16 x 16 halves, as four squares of 8 x 8: upper left, lower left, upper right and lower right.
struct fragment {
    uint32_t squares[4];
};

// 16 x 8 floats: two of the lane's row, and two of the row 8 below it.
typedef float sum_fragment[4];

static __device__ inline unsigned fragment_row()
{
    return threadIdx.x % warp_size / 4;
}
static __device__ inline unsigned fragment_column()
{
    return threadIdx.x % 4 * 2;
}

// The lane's row of one square, for a fragment whose corner is at multiples of 16. The swizzle
// repeats every 8 rows and in every panel. So a lane needs only four offsets for all its fragments,
// and the compiler keeps those in registers.
template <typename Tile>
static __device__ unsigned lane_address(Tile &tile, unsigned row, unsigned column)
{
    const unsigned lane = threadIdx.x % warp_size;
    const ptrdiff_t offset =
        tile.at(lane % 16, column % panel_columns + lane / 16 * 8) - tile.at(0, 0);
    const half *const corner = (const half *)&tile.panels[column / panel_columns][row];
    return shared_address(corner + offset);
}

// ldmatrix: each lane gives the address of one row of one square.
template <typename Tile>
static __device__ fragment load_fragment(Tile &tile, unsigned row, unsigned column)
{
    fragment f;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.squares[0]), "=r"(f.squares[1]), "=r"(f.squares[2]), "=r"(f.squares[3])
                 : "r"(lane_address(tile, row, column))
                 : "memory");
    return f;
}

// The same with each square transposed. That is how mma wants a right operand that is row-major.
template <typename Tile>
static __device__ fragment load_turned_fragment(Tile &tile, unsigned row, unsigned column)
{
    fragment f;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(f.squares[0]), "=r"(f.squares[1]), "=r"(f.squares[2]), "=r"(f.squares[3])
                 : "r"(lane_address(tile, row, column))
                 : "memory");
    return f;
}

// sums += a * b, where b is 16 x 8: an upper square and a lower one, each transposed.
static __device__ inline void mma(sum_fragment &sums, const fragment &a, uint32_t upper,
                                  uint32_t lower)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                 "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "r"(a.squares[0]), "r"(a.squares[1]), "r"(a.squares[2]), "r"(a.squares[3]),
                   "r"(upper), "r"(lower));
#else
    for (int i = 0; i < 2; i++) // Turing goes only 8 deep at a time
        asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
                     "{%4, %5}, {%6}, {%0, %1, %2, %3};"
                     : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                     : "r"(a.squares[2 * i]), "r"(a.squares[2 * i + 1]), "r"(i ? lower : upper));
#endif
}

static __device__ inline uint32_t as_halves(float first, float second)
{
    const half2 both = __floats2half2_rn(first, second);
    uint32_t bits;
    memcpy(&bits, &both, sizeof bits);
    return bits;
}

// Two neighbouring fragments of sums, rounded. They are already in the right lanes.
static __device__ inline fragment rounded(const sum_fragment &left, const sum_fragment &right)
{
    return {{as_halves(left[0], left[1]), as_halves(left[2], left[3]),
             as_halves(right[0], right[1]), as_halves(right[2], right[3])}};
}

// Stores 16 rows of sums as halves, from that row and column of a matrix whose width is even.
template <int count>
static __device__ void store_sums(const sum_fragment (&sums)[count], half *matrix, size_t rows,
                                  size_t columns, size_t first_row, size_t first_column)
{
#pragma unroll
    for (int lower = 0; lower < 2; lower++) {
        const size_t row = first_row + 8 * lower + fragment_row();
#pragma unroll
        for (int i = 0; i < count; i++) {
            const size_t column = first_column + 8 * i + fragment_column();
            if (row < rows && column < columns)
                *(uint32_t *)&matrix[row * columns + column] =
                    as_halves(sums[i][2 * lower], sums[i][2 * lower + 1]);
        }
    }
}

#endif
