// Step 2: a ring of four stages. One more warp is the producer, and the consumers start each step
// before the last step has ended.
#include "hopper.cuh"

constexpr int consumers = 2, block = consumers * warpgroup_size + warp_size, stages = 4;
constexpr int tile_questions = consumers * wgmma_questions, tile_documents = wgmma_documents;

struct stage {
    swizzled_tile<tile_questions> questions;
    swizzled_tile<tile_documents> documents;
};

struct shared_memory {
    stage ring[stages];
    mbarrier full[stages], empty[stages];
};

__global__ void __launch_bounds__(block, 1)
    find_scores(const __grid_constant__ CUtensorMap questions,
                const __grid_constant__ CUtensorMap documents, search s)
{
    shared_memory &shared = aligned_shared_memory<shared_memory>();
    const int top = blockIdx.y * tile_questions, left = blockIdx.x * tile_documents;
    const int steps = (s.k + depth - 1) / depth, warpgroup = own_warpgroup();
    if (threadIdx.x == 0) {
        for (int slot = 0; slot < stages; slot++) {
            shared.full[slot].init(1);
            shared.empty[slot].init(consumers * warpgroup_size / warp_size);
        }
    }
    __syncthreads();

    const bool is_first_lane = threadIdx.x % warp_size == 0;
    if (warpgroup == consumers) {
        for (int step = 0; is_first_lane && step < steps; step++) {
            const int slot = step % stages, round = step / stages;
            shared.empty[slot].wait((round + 1) % 2); // the first round does not wait
            shared.full[slot].arrive_and_expect(sizeof(stage));
            load_tile(shared.ring[slot].questions, questions, top, step * depth, shared.full[slot]);
            load_tile(shared.ring[slot].documents, documents, left, step * depth,
                      shared.full[slot]);
        }
        return;
    }

    warpgroup_sums sums;
    for (int step = 0; step < steps; step++) {
        const int slot = step % stages, round = step / stages;
        shared.full[slot].wait(round % 2);
        open_wgmma_group();
#pragma unroll
        for (int c = 0; c < depth; c += wgmma_depth)
            wgmma(sums, describe(shared.ring[slot].questions, warpgroup * wgmma_questions, c),
                  describe(shared.ring[slot].documents, 0, c), step > 0 || c > 0);
        close_wgmma_group();
        wait_for_wgmma_except<1>();
        if (step > 0 && is_first_lane)
            shared.empty[(slot + stages - 1) % stages].arrive(); // the stage of the step before
    }
    wait_for_wgmma_except<0>();
    store_sums(sums, s, top + warpgroup * wgmma_questions, left);
}

void score_all(search s, cudaStream_t stream)
{
    const CUtensorMap questions = map_matrix(s.questions, s.m, s.k, tile_questions);
    const CUtensorMap documents = map_matrix(s.documents, s.n, s.k, tile_documents);
    const dim3 grid((s.n + tile_documents - 1) / tile_documents,
                    (s.m + tile_questions - 1) / tile_questions);
    CUDA_CHECK(cudaFuncSetAttribute(find_scores, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    sizeof(shared_memory)));
    find_scores<<<grid, block, sizeof(shared_memory), stream>>>(questions, documents, s);
    CUDA_CHECK(cudaGetLastError());
}
