// Compaction fused with the scan, so that the marks never leave the registers.
//
// A tile's kept values are packed in shared memory first. They then go out as one coalesced run,
// and not from each thread to its own scattered places.
#include "look-back.cuh"

static __global__ void compact_in_one_pass(scan s, board b)
{
    __shared__ uint32_t packed[tile];
    const unsigned own = take_ticket(b);
    uint4 values[turns];
    uint32_t places[turns];
    for (unsigned turn = 0; turn < turns; turn++)
        values[turn] = load_vector(s.in, (size_t)own * tile + place_in_tile(turn), s.count);
    for (unsigned turn = 0; turn < turns; turn++)
        places[turn] = odd_among(values[turn]);
    const uint32_t kept = scan_tile(places);

    for (unsigned turn = 0; turn < turns; turn++) {
        const uint32_t four[] = {values[turn].x, values[turn].y, values[turn].z, values[turn].w};
        for (const uint32_t value : four)
            if (value % 2 != 0)
                packed[places[turn]++] = value;
    }
    const uint32_t before = sum_before_tile(b, own, kept); // whose barrier serves for `packed` too
    for (unsigned i = threadIdx.x; i < kept; i += block)
        s.out[before + i] = packed[i];
    if (own == gridDim.x - 1 && threadIdx.x == 0)
        *s.kept = before + kept;
}

LAUNCHER cudaError_t launch_compact_look_back(scan work, cudaStream_t stream)
{
    board b = {};
    RETURN_IF_ERROR(clear_board(&b, work, stream));
    compact_in_one_pass<<<blocks_for(work.count, tile), block, 0, stream>>>(work, b);
    return cudaGetLastError();
}
