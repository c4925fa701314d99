// Atomic operations, for the types that CUDA has them for. Each returns the value that it found.
#ifndef GPULAB_SIM_ATOMICS_H
#define GPULAB_SIM_ATOMICS_H

#include "entry.h"

#define SIM_ATOMIC(name, Type, needs_old, result)              \
    SIM_INLINE Type name(Type *address, Type value)            \
    {                                                          \
        Type old;                                              \
        sim_atomic_load(address, &old, sizeof old, needs_old); \
        const Type updated = (result);                         \
        sim_atomic_store(address, &updated, sizeof old);       \
        return old;                                            \
    }

#define SIM_INTEGER_ATOMIC(name, result)     \
    SIM_ATOMIC(name, int, true, result)      \
    SIM_ATOMIC(name, unsigned, true, result) \
    SIM_ATOMIC(name, unsigned long long, true, result)

SIM_INTEGER_ATOMIC(atomicAdd, old + value)
SIM_ATOMIC(atomicAdd, float, true, old + value)
SIM_ATOMIC(atomicAdd, double, true, old + value)
SIM_ATOMIC(atomicSub, int, true, old - value)
SIM_ATOMIC(atomicSub, unsigned, true, old - value)
SIM_INTEGER_ATOMIC(atomicMin, value < old ? value : old)
SIM_ATOMIC(atomicMin, long long, true, value < old ? value : old)
SIM_INTEGER_ATOMIC(atomicMax, value > old ? value : old)
SIM_ATOMIC(atomicMax, long long, true, value > old ? value : old)
SIM_INTEGER_ATOMIC(atomicAnd, (old & value))
SIM_INTEGER_ATOMIC(atomicOr, old | value)
SIM_INTEGER_ATOMIC(atomicXor, old ^ value)
SIM_ATOMIC(atomicInc, unsigned, true, old >= value ? 0 : old + 1)
SIM_ATOMIC(atomicDec, unsigned, true, old == 0 || old > value ? value : old - 1)
SIM_ATOMIC(atomicExch, int, false, value)
SIM_ATOMIC(atomicExch, unsigned, false, value)
SIM_ATOMIC(atomicExch, unsigned long long, false, value)
SIM_ATOMIC(atomicExch, float, false, value)

#define SIM_COMPARE_AND_SWAP(Type)                                      \
    SIM_INLINE Type atomicCAS(Type *address, Type expected, Type value) \
    {                                                                   \
        Type old;                                                       \
        sim_atomic_load(address, &old, sizeof old, true);               \
        if (old == expected)                                            \
            sim_atomic_store(address, &value, sizeof old);              \
        return old;                                                     \
    }
SIM_COMPARE_AND_SWAP(int)
SIM_COMPARE_AND_SWAP(unsigned)
SIM_COMPARE_AND_SWAP(unsigned long long)

#endif
