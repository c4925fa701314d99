// What device code has beyond <math.h>. The fast approximations are exact here.
#ifndef GPULAB_SIM_MATH_H
#define GPULAB_SIM_MATH_H

#include <type_traits>

// glibc declares these names for itself, and does not export them.
#define __expf expf
#define __logf logf
#define __log2f log2f
#define __powf powf
#define __sinf sinf
#define __cosf cosf

namespace sim
{

template <typename A, typename B>
using number =
    std::enable_if_t<std::is_convertible_v<A, double> && std::is_convertible_v<B, double>,
                     decltype(A() + B())>;

// Applies `operation` to each of the four pairs of bytes.
template <typename Operation> unsigned bytewise(unsigned a, unsigned b, Operation operation)
{
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= (operation((int)(a >> shift & 255), (int)(b >> shift & 255)) & 255U) << shift;
    return result;
}

} // namespace sim

// With `using namespace std`, std::min is the more specialised and wins, which does no harm.
// clang-format off
template <typename A, typename B> sim::number<A, B> min(A a, B b) { return b < a || a != a ? b : a; }
template <typename A, typename B> sim::number<A, B> max(A a, B b) { return b > a || a != a ? b : a; }

inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline float __fdividef(float x, float y) { return x / y; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline float __fadd_rn(float x, float y) { return x + y; }
inline float __fmul_rn(float x, float y) { return x * y; }
inline float __fmaf_rn(float x, float y, float z) { return fmaf(x, y, z); }

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline unsigned __umulhi(unsigned x, unsigned y) { return (unsigned long long)x * y >> 32; }

inline unsigned __vadd4(unsigned a, unsigned b) { return sim::bytewise(a, b, [](int x, int y) { return x + y; }); }
inline unsigned __vaddus4(unsigned a, unsigned b) { return sim::bytewise(a, b, [](int x, int y) { return min(x + y, 255); }); }
inline unsigned __vsubus4(unsigned a, unsigned b) { return sim::bytewise(a, b, [](int x, int y) { return max(x - y, 0); }); }
inline unsigned __vminu4(unsigned a, unsigned b) { return sim::bytewise(a, b, min<int, int>); }
inline unsigned __vmaxu4(unsigned a, unsigned b) { return sim::bytewise(a, b, max<int, int>); }

// Hints to caches that are not there.
template <typename T> SIM_INLINE T __ldg(const T *address) { return *address; }
template <typename T> SIM_INLINE T __ldcg(const T *address) { return *address; }
template <typename T> SIM_INLINE T __ldcs(const T *address) { return *address; }
template <typename T> SIM_INLINE void __stcg(T *address, std::common_type_t<T> value) { *address = value; }
template <typename T> SIM_INLINE void __stcs(T *address, std::common_type_t<T> value) { *address = value; }
// clang-format on

#endif
