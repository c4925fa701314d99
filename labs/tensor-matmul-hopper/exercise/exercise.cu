// Score long documents, with TMA and wgmma. problem.h says exactly what is wanted, hopper.cuh has
// the instructions, and `make try` checks your answer.
//
// 1. Make it right, with one stage. In each step, thread 0 fetches 64 columns of both matrices, all
//    the threads wait for them, and each warpgroup multiplies its own 64 questions.
// 2. Make it fast, with a ring of four stages. Each stage needs a second mbarrier, which says that
//    the stage is empty. The loop then needs no __syncthreads().
#include "hopper.cuh"

constexpr int consumers = 2, block = consumers * warpgroup_size, stages = 1;
constexpr int tile_questions = consumers * wgmma_questions, tile_documents = wgmma_documents;

struct stage {
    swizzled_tile<tile_questions> questions;
    swizzled_tile<tile_documents> documents;
};

struct shared_memory {
    stage ring[stages];
    mbarrier full[stages];
};

__global__ void __launch_bounds__(block, 1)
    find_scores(const __grid_constant__ CUtensorMap questions,
                const __grid_constant__ CUtensorMap documents, search s)
{
    shared_memory &shared = aligned_shared_memory<shared_memory>();
    const int top = blockIdx.y * tile_questions, left = blockIdx.x * tile_documents;
    const int steps = (s.k + depth - 1) / depth, warpgroup = own_warpgroup();
    if (threadIdx.x == 0)
        shared.full[0].init(1);
    __syncthreads();

    warpgroup_sums sums;
    for (int step = 0; step < steps; step++) {
        // Fetch: arrive_and_expect() and load_tile().
        // Wait for the tiles: wait().
        // Multiply: open_wgmma_group(), wgmma() for each 16 columns, and close_wgmma_group().
        // Make sure that no warp still reads the stage when it is filled again.
    }
    store_sums(sums, s, top + warpgroup * wgmma_questions, left);
}

void score_all(search s, cudaStream_t stream)
{
    not_written_yet("fill in the loop of find_scores(), and delete this line.");
    const CUtensorMap questions = map_matrix(s.questions, s.m, s.k, tile_questions);
    const CUtensorMap documents = map_matrix(s.documents, s.n, s.k, tile_documents);
    const dim3 grid((s.n + tile_documents - 1) / tile_documents,
                    (s.m + tile_questions - 1) / tile_questions);
    CUDA_CHECK(cudaFuncSetAttribute(find_scores, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    sizeof(shared_memory)));
    find_scores<<<grid, block, sizeof(shared_memory), stream>>>(questions, documents, s);
    CUDA_CHECK(cudaGetLastError());
}
