// Every form of wgmma, with every layout. The numbers are small and whole, so each sum is exact.
#include "cases.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

enum { THREADS = 128, SUMS = 40, WORDS = 6 << 10 };

struct operands {
    uint32_t shared[2][WORDS], left[4][THREADS], sums[SUMS][THREADS];
    uint64_t descriptors[2]; // but for where the matrices start
    uint32_t adds;
};

#define FOUR(i) "+r"(d[i]), "+r"(d[i + 1]), "+r"(d[i + 2]), "+r"(d[i + 3])
#define TWENTY(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12), FOUR(i + 16)
#define TEN(t) \
    "%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4,%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9"
#define D4 "{%0,%1,%2,%3}"
#define D20 "{" TEN() "," TEN(1) "}"
#define D40 "{" TEN() "," TEN(1) "," TEN(2) "," TEN(3) "}"
#define TILE "%40"
#define HELD "{%43,%44,%45,%46}"

// Each is its shape and types, its sums, its left operand, and its last numbers.
// clang-format off
#define BOTH(FORM, name, sums, rest) FORM(name, sums, TILE, rest) FORM(name, sums, HELD, rest)
#define OF_16_BITS(FORM, name, sums)                                         \
    FORM(name, sums, TILE, ",1,1,0,0") FORM(name, sums, TILE, ",-1,1,0,1")   \
    FORM(name, sums, TILE, ",1,-1,1,0") FORM(name, sums, TILE, ",-1,-1,1,1") \
    FORM(name, sums, HELD, ",1,1,0") FORM(name, sums, HELD, ",1,-1,1")
#define FORMS(FORM)                                    \
    OF_16_BITS(FORM, "m64n80k16.f32.f16.f16", D40)     \
    OF_16_BITS(FORM, "m64n80k16.f16.f16.f16", D20)     \
    OF_16_BITS(FORM, "m64n8k16.f32.bf16.bf16", D4)     \
    BOTH(FORM, "m64n80k8.f32.tf32.tf32", D40, ",1,-1") \
    BOTH(FORM, "m64n80k32.f32.e4m3.e4m3", D40, ",1,1") \
    BOTH(FORM, "m64n8k32.f32.e4m3.e5m2", D4, ",-1,1")  \
    BOTH(FORM, "m64n80k32.f16.e5m2.e4m3", D20, ",1,1") \
    BOTH(FORM, "m64n16k32.f16.e5m2.e5m2", D4, ",1,-1") \
    BOTH(FORM, "m64n80k32.s32.s8.s8", D40, "")         \
    BOTH(FORM, "m64n8k32.s32.u8.s8", D4, "")           \
    BOTH(FORM, "m64n8k32.satfinite.s32.s8.u8", D4, "") \
    BOTH(FORM, "m64n8k32.satfinite.s32.u8.u8", D4, "")
// clang-format on

template <int form> __global__ void multiply(operands *in)
{
    extern __shared__ __align__(1024) uint32_t tiles[];
    for (int i = threadIdx.x; i < 2 * WORDS / 4; i += THREADS)
        ((uint4 *)tiles)[i] = ((const uint4 *)in->shared)[i];
    uint32_t d[SUMS], a[4];
#pragma unroll
    for (int i = 0; i < SUMS; i++)
        d[i] = in->sums[i][threadIdx.x], a[i % 4] = in->left[i % 4][threadIdx.x];
    const uint64_t left = in->descriptors[0] + (in_shared(tiles) % (1 << 18) >> 4);
    const uint64_t right = in->descriptors[1] + (in_shared(tiles + WORDS) % (1 << 18) >> 4);
    fence_and_meet();
    constexpr int first = __COUNTER__ + 1;
#define RUN(name, sums, from, rest)                                                           \
    if constexpr (form == __COUNTER__ - first)                                                \
        asm volatile("{.reg .pred p; setp.ne.u32 p, %42, 0; wgmma.fence.sync.aligned;"        \
                     "wgmma.mma_async.sync.aligned." name " " sums "," from ",%41,p" rest ";" \
                     "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;}"     \
                     : TWENTY(0), TWENTY(20)                                                  \
                     : "l"(left), "l"(right), "r"(in->adds), "r"(a[0]), "r"(a[1]), "r"(a[2]), \
                       "r"(a[3])                                                              \
                     : "memory");
    FORMS(RUN)
#pragma unroll
    for (int i = 0; i < SUMS; i++)
        in->sums[i][threadIdx.x] = d[i];
}

#define NAME(name, sums, from, rest) name " " from rest,
static const char *const names[] = {FORMS(NAME)};

// A word of numbers of the type whose name starts here.
static uint32_t random_word(const char *type)
{
    const auto is = [type](const char *name) { return strncmp(type, name, strlen(name)) == 0; };
    if (is("s32"))
        return (below(2) << 31) + below(1 << 16) - (1 << 15); // some are near to overflow
    if (is("s8") || is("u8"))
        return below(UINT32_MAX);
    const int bytes = is("f32") || is("tf32") ? 4 : is("e") ? 1 : 2;
    uint32_t word = 0;
    for (int at = 0; at < 4; at += bytes) {
        const float value = (float)below(7) - 3;
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        word |= (is("f16")    ? __half_raw(__half(value)).x
                 : is("bf16") ? bits >> 16
                 : is("e4m3") ? __nv_fp8_e4m3(value).__x
                 : is("e5m2") ? __nv_fp8_e5m2(value).__x
                 : is("tf32") ? bits | below(1 << 13)
                              : bits)
                << 8 * at;
    }
    return word;
}

static void fill(uint32_t *words, size_t count, const char *type)
{
    uint32_t choices[256];
    for (uint32_t &choice : choices)
        choice = random_word(type);
    for (size_t i = 0; i < count; i++)
        words[i] = choices[below(256)];
}

// Most start at some line of a swizzle's pattern, and a few say so in the descriptor.
static uint64_t random_descriptor(uint64_t swizzle, bool names_first_line)
{
    const uint64_t line = below(8), start = 8 * line + (swizzle < 3 ? 2 * below(2) : 0);
    const uint64_t leading = 64 * (1 + below(3)), stride = 64 * (1 + below(2));
    return swizzle << 62 | (names_first_line ? line : 0) << 49 | stride << 32 | leading << 16 |
           start;
}

static void try_form(void (*kernel)(operands *), const char *name, operands *on_device)
{
    static operands in;
    const char *const sums =
        strchr(strstr(name, "satfinite") ? strstr(name, "satfinite") : name, '.') + 1;
    const char *const left = strchr(sums, '.') + 1, *const right = strchr(left, '.') + 1;
    fill(in.shared[0], WORDS, left);
    fill(in.shared[1], WORDS, right);
    fill(in.left[0], 4 * THREADS, left);
    fill(in.sums[0], SUMS * THREADS, sums);
    for (unsigned layout = 0; layout < 7; layout++) {
        const unsigned swizzle = layout < 4 ? layout : layout - 3;
        for (uint64_t &descriptor : in.descriptors)
            descriptor = random_descriptor(swizzle, layout >= 4);
        in.adds = layout != 2;
        CHECK(cudaMemcpy(on_device, &in, sizeof in, cudaMemcpyHostToDevice));
        kernel<<<1, THREADS, sizeof in.shared>>>(on_device);
        char title[200];
        snprintf(title, sizeof title, "wgmma %s with %016llx %016llx", name,
                 (unsigned long long)in.descriptors[0], (unsigned long long)in.descriptors[1]);
        print_digest(title, on_device->sums, sizeof in.sums);
    }
}

template <int form> static void try_forms_from(operands *on_device)
{
    seed = form;
    try_form(multiply<form>, names[form], on_device);
    if constexpr (form + 1 < sizeof names / sizeof *names)
        try_forms_from<form + 1>(on_device);
}

int main()
{
    operands *on_device;
    CHECK(cudaMalloc(&on_device, sizeof *on_device));
    try_forms_from<0>(on_device);
    CHECK(cudaFree(on_device));
}
