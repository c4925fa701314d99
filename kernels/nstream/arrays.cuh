// The lab, being C, passes untyped arrays. This gives them their type back.
#ifndef GPULAB_NSTREAM_ARRAYS_CUH
#define GPULAB_NSTREAM_ARRAYS_CUH

#include "nstream.h"

template <typename Real> struct arrays {
    Real *a;
    const Real *b, *c;
    Real scalar;
    size_t count;
};

template <typename Real> inline arrays<Real> arrays_of(const triad &work)
{
    return {(Real *)work.a, (const Real *)work.b, (const Real *)work.c, (Real)work.scalar,
            work.count};
}

#endif
