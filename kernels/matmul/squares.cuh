// A thread's sums as squares of 4 x 4, whose operands come 16 bytes at a time.
//
// A `Shape` gives the block's tile (rows, columns, depth), a thread's share of it (own_rows,
// own_columns), where its first square is (first_row(), first_column()), and how far it is to the
// next (row_step, column_step).
#ifndef GPULAB_MATMUL_SQUARES_CUH
#define GPULAB_MATMUL_SQUARES_CUH

#include "matmul.h"
#include "pack.cuh"
#include "tiles.cuh"

typedef pack<float, 16> four_floats;

template <typename Shape>
constexpr int threads_of = Shape::rows / Shape::own_rows *Shape::columns / Shape::own_columns;

template <typename Shape> struct alignas(16) stage {
    static constexpr int slices = Shape::depth;

    // A thread wants four floats from a column of a, so this tile is stored transposed. The padding
    // puts the floats of a row in different banks.
    struct {
        float columns[Shape::depth][Shape::rows + 4];
        __device__ float *at(int row, int k)
        {
            return &columns[k][row];
        }
    } a;

    struct {
        float rows[Shape::depth][Shape::columns];
        __device__ float *at(int k, int column)
        {
            return &rows[k][column];
        }
    } b;
};

template <typename Shape> struct thread_sums {
    static constexpr int rows = Shape::own_rows, columns = Shape::own_columns;
    float sums[rows][columns] = {};
    const int row = Shape::first_row(), column = Shape::first_column();

    struct operands {
        four_floats a[rows / 4], b[columns / 4];
    };

    __device__ operands load(stage<Shape> &tiles, int k) const
    {
        operands loaded;
#pragma unroll
        for (int i = 0; i < rows / 4; i++)
            loaded.a[i] = *(const four_floats *)tiles.a.at(row + i * Shape::row_step, k);
#pragma unroll
        for (int j = 0; j < columns / 4; j++)
            loaded.b[j] = *(const four_floats *)tiles.b.at(k, column + j * Shape::column_step);
        return loaded;
    }

    // Back and forth, so that each multiply-add shares an operand with the one before. The SM then
    // need not read that register again.
    __device__ void multiply(const operands &from)
    {
#pragma unroll
        for (int j = 0; j < columns; j++) {
#pragma unroll
            for (int n = 0; n < rows; n++) {
                const int i = j % 2 ? rows - 1 - n : n;
                sums[i][j] += from.a[i / 4].at[i % 4] * from.b[j / 4].at[j % 4];
            }
        }
    }

    // A store of 16 bytes needs four registers in a row. Adding 0 makes copies for it, so that the
    // compiler is free to keep each sum in a different bank of registers from its operands.
    __device__ void store(const product &p, corner first) const
    {
#pragma unroll
        for (int i = 0; i < rows; i++) {
#pragma unroll
            for (int j = 0; j < columns; j += 4) {
                const size_t y = first.row + row + i / 4 * Shape::row_step + i % 4;
                const size_t x = first.column + column + j / 4 * Shape::column_step;
                const float *const four = &sums[i][j];
                if (y < p.m && x < p.n)
                    *(float4 *)&((float *)p.c)[y * p.n + x] =
                        make_float4(four[0] + 0, four[1] + 0, four[2] + 0, four[3] + 0);
            }
        }
    }
};

#endif
