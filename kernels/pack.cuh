// Neighbouring elements that one instruction loads or stores, as float4 does for four floats.
#ifndef GPULAB_PACK_CUH
#define GPULAB_PACK_CUH

// The alignment is what allows the single instruction, so an array must be aligned likewise
// before it is cast to packs. Memory from cudaMalloc is.
template <typename Element, int bytes> struct alignas(bytes) pack {
    static constexpr int width = bytes / sizeof(Element);
    Element at[width];
};

#endif
