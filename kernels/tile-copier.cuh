// A block's copies of one tile after another from a row-major matrix, with zeros beyond its edges.
//
// A thread keeps its place from tile to tile, so that a copy costs it only a few instructions.
#ifndef GPULAB_TILE_COPIER_CUH
#define GPULAB_TILE_COPIER_CUH

#include "async-copy.cuh"
#include "tiles.cuh"

// The matrix's rows must be whole multiples of `bytes`, and the block's threads lie along x.
template <typename Element, int rows, int columns, int threads, int bytes = 16> struct tile_copier {
    static constexpr int width = bytes / sizeof(Element), across = columns / width;
    static constexpr int rows_a_turn = threads / across;
    static_assert(threads % across == 0 && rows % rows_a_turn == 0, "threads need equal shares");

    const Element *from;
    int pitch, rows_left, columns_left;

    static __device__ int own_row()
    {
        return threadIdx.x / across;
    }
    static __device__ int own_column()
    {
        return threadIdx.x % across * width;
    }

    __device__ tile_copier(const Element *matrix, size_t all_rows, size_t all_columns, corner first)
        : from(matrix + (first.row + own_row()) * all_columns + first.column + own_column()),
          pitch((int)all_columns), rows_left((int)(all_rows - first.row) - own_row()),
          columns_left((int)(all_columns - first.column) - own_column())
    {
    }

    __device__ bool is_inside(int down) const
    {
        return down < rows_left && columns_left > 0;
    }

    // As floats whatever the elements are, or the compiler would unpack halves and pack them again.
    typedef pack<float, bytes> piece;
    __device__ piece load(int down) const
    {
        return is_inside(down) ? *(const piece *)(from + (ptrdiff_t)down * pitch) : piece{};
    }

    // Plain copies, through registers. tile.at(row, column) says where an element goes.
    template <typename Tile> __device__ void copy(Tile &tile) const
    {
#pragma unroll
        for (int down = 0; down < rows; down += rows_a_turn)
            *(piece *)tile.at(own_row() + down, own_column()) = load(down);
    }

    // Asynchronous ones.
    template <typename Tile> __device__ void start(Tile &tile) const
    {
#pragma unroll
        for (int down = 0; down < rows; down += rows_a_turn)
            start_copy<bytes>(tile.at(own_row() + down, own_column()),
                              from + (ptrdiff_t)down * pitch, is_inside(down));
    }

    __device__ void move_right()
    {
        from += columns;
        columns_left -= columns;
    }
    __device__ void move_down()
    {
        from += (ptrdiff_t)rows * pitch;
        rows_left -= rows;
    }
};

#endif
