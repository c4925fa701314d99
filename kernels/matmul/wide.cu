// Every load and store moves 16 bytes.
//
// A thread's 8 x 8 sums lie side by side, so its 16 operands take 4 instructions and not 16. But
// neighbouring threads now read b 32 bytes apart, and use only half of the banks.
#include "in-turns.cuh"

struct side_by_side {
    static constexpr int rows = 128, columns = 128, depth = 8, own_rows = 8, own_columns = 8;
    static constexpr int row_step = 4, column_step = 4;

    static __device__ int first_row()
    {
        return threadIdx.x / (columns / own_columns) * own_rows;
    }
    static __device__ int first_column()
    {
        return threadIdx.x % (columns / own_columns) * own_columns;
    }
};

LAUNCHER cudaError_t launch_matmul_wide(product work, cudaStream_t stream)
{
    return launch_padded<float>(launch_in_turns<side_by_side>, work, FLOATS_IN_VECTOR, stream);
}
