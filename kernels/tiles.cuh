// Cutting a matrix into tiles, with a block for each.
//
// The blocks are numbered along x alone. A grid can be only 65,535 blocks high, which a tall matrix
// would pass.
#ifndef GPULAB_TILES_CUH
#define GPULAB_TILES_CUH

#include "launcher.h"

struct tile_grid {
    unsigned tile_rows, tile_columns; // the size of a tile
    unsigned down, across;            // how many there are
};

struct corner {
    size_t row, column;
};

inline tile_grid tiles_for(size_t rows, size_t columns, unsigned tile_rows, unsigned tile_columns)
{
    return {tile_rows, tile_columns, blocks_for(rows, tile_rows),
            blocks_for(columns, tile_columns)};
}

__host__ __device__ inline unsigned block_count(tile_grid tiles)
{
    return tiles.down * tiles.across;
}

// The first element of this block's tile. The next block has the tile to its right.
static __device__ inline corner corner_of_tile(tile_grid tiles)
{
    return {(size_t)(blockIdx.x / tiles.across) * tiles.tile_rows,
            (size_t)(blockIdx.x % tiles.across) * tiles.tile_columns};
}

template <typename Element>
static __device__ Element element_or_zero(const void *matrix, size_t rows, size_t columns,
                                          size_t row, size_t column)
{
    return row < rows && column < columns ? ((const Element *)matrix)[row * columns + column]
                                          : Element{};
}

// corner_of_tile() for any tile's number, but in bands: down a band's few rows of tiles, and then
// across. Blocks that run together then cover a squarer patch, and find more of their operands in
// L2.
template <unsigned band> static __device__ corner corner_in_bands(tile_grid tiles, unsigned number)
{
    const unsigned top = number / (band * tiles.across) * band;
    const unsigned in_band = number - top * tiles.across, height = min(band, tiles.down - top);
    return {(size_t)(top + in_band % height) * tiles.tile_rows,
            (size_t)(in_band / height) * tiles.tile_columns};
}

#endif
