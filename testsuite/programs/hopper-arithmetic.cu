// What nvcc's headers emit for compute capability 9.0, beside their own plain C++ for the host.
#include "arithmetic.cuh"

#include <cuda_bf16.h>
#include <cuda_fp8.h>

#define SAME(group, In, Out, expression) CHECK(group, In, Out, d = (expression), expression)
#define BFLOAT(bits) same_bits<__nv_bfloat16>(bits)
#define PAIR(bits) same_bits<__nv_bfloat162>(bits)

SAME("bfloat16", uint16_t, float, __bfloat162float(__hadd(BFLOAT(a), BFLOAT(b))))
SAME("bfloat16", uint32_t, uint32_t, same_bits<uint32_t>(__hsub2(PAIR(a), PAIR(b))))
SAME("bfloat16", uint32_t, uint32_t, same_bits<uint32_t>(__hmul2(PAIR(a), PAIR(b))))
SAME("bfloat16", uint32_t, uint32_t, __hleu2_mask(PAIR(a), PAIR(b)))
SAME("bfloat16", uint16_t, int, __hgt(BFLOAT(a), BFLOAT(b)))
SAME("bfloat16", uint16_t, int, __bfloat162char_rz(BFLOAT(a)))
SAME("bfloat16", uint16_t, int, __bfloat162int_rz(BFLOAT(a)))
SAME("bfloat16", int, float, __bfloat162float(__int2bfloat16_rn(a)))
SAME("bfloat16", double, float, __bfloat162float(__double2bfloat16(a)))

// Every half can be a source, and so can the floats around it. Any NaN is as good as another.
#define HALF(bits) __half2float(same_bits<__half>(bits))
#define EIGHT_BITS(T)                                                \
    SAME("fp8", uint16_t, float, float(T(same_bits<__half>(a))))     \
    SAME("fp8", uint16_t, float, float(T(HALF(a) * (1 + 0x1p-23f)))) \
    SAME("fp8", float, float, float(T(a)))                           \
    SAME("fp8", uint16_t, float, float(same_bits<T>(a)))
EIGHT_BITS(__nv_fp8_e4m3)
EIGHT_BITS(__nv_fp8_e5m2)

SAME("dpx", uint32_t, uint32_t, __vimax3_s16x2_relu(a, b, c))
SAME("dpx", uint32_t, uint32_t, __vimin3_u16x2(a, b, c))
SAME("dpx", uint32_t, uint32_t, __viaddmin_s16x2(a, b, c))
SAME("dpx", uint32_t, uint32_t, __viaddmax_u16x2(a, b, c))
SAME("dpx", int, int, __vimin3_s32_relu(a, b, c))

int main(int, char **argv)
{
    return run_checks(argv[1]);
}
