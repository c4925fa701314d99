// The vector types, aligned as CUDA aligns them: that is what makes a careless cast misaligned.
#ifndef GPULAB_SIM_VECTORS_H
#define GPULAB_SIM_VECTORS_H

#include "entry.h"

#define SIM_VECTORS_1_2_4(name, Element)                                      \
    struct name##1                                                            \
    {                                                                         \
        Element x;                                                            \
    };                                                                        \
    struct alignas(2 * sizeof(Element)) name##2                               \
    {                                                                         \
        Element x, y;                                                         \
    };                                                                        \
    struct alignas(sizeof(Element) < 4 ? 4 * sizeof(Element) : 16) name##4    \
    {                                                                         \
        Element x, y, z, w;                                                   \
    };                                                                        \
    inline name##1 make_##name##1(Element x)                                  \
    {                                                                         \
        return {x};                                                           \
    }                                                                         \
    inline name##2 make_##name##2(Element x, Element y)                       \
    {                                                                         \
        return {x, y};                                                        \
    }                                                                         \
    inline name##3 make_##name##3(Element x, Element y, Element z)            \
    {                                                                         \
        return {x, y, z};                                                     \
    }                                                                         \
    inline name##4 make_##name##4(Element x, Element y, Element z, Element w) \
    {                                                                         \
        return {x, y, z, w};                                                  \
    }

#define SIM_VECTORS(name, Element) \
    struct name##3                 \
    {                              \
        Element x, y, z;           \
    };                             \
    SIM_VECTORS_1_2_4(name, Element)

SIM_VECTORS(char, signed char)
SIM_VECTORS(uchar, unsigned char)
SIM_VECTORS(short, short)
SIM_VECTORS(ushort, unsigned short)
SIM_VECTORS(int, int)
SIM_VECTORS_1_2_4(uint, unsigned)
SIM_VECTORS(long, long)
SIM_VECTORS(ulong, unsigned long)
SIM_VECTORS(longlong, long long)
SIM_VECTORS(ulonglong, unsigned long long)
SIM_VECTORS(float, float)
SIM_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1)
        : x(width), y(height), z(depth)
    {
    }
    constexpr dim3(uint3 other) : x(other.x), y(other.y), z(other.z)
    {
    }
    constexpr operator uint3() const
    {
        return {x, y, z};
    }
};

#endif
