// The device side of Remap.h. ClRemap.cpp defines RANK and the features in use, so that each variant holds only its
// own arithmetic. Lengths and strides are arguments: a new shape compiles nothing.

// One row of `axes` for each loop axis, the target's fastest last. The order is that of ClRemap.cpp.
enum {
    Length,
    Multiplier,
    Shift,
    SourceLength,
    Roll,
    SourceStride,
    TargetStride,
    FactorStart,
    MemberStride,
    ArrayAxis,
    Fields
};
#define AXIS(axis, field) axes[(axis)*Fields + (field)]
#define EACH_AXIS _Pragma("unroll") for (int a = 0; a < RANK; ++a)
#define HAS(mask, axis) (((mask) >> (axis)) & 1)

real2 complexProduct(real2 a, real2 b) {
    return (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Splits a flat index over the axes' lengths. Multiplying by a reciprocal is several times quicker than dividing.
void unflatten(uint flat, __constant int* axes, int* position) {
#pragma unroll
    for (int a = RANK - 1; a > 0; --a) {
        const uint quotient = (mul_hi(flat, (uint)AXIS(a, Multiplier)) + flat) >> AXIS(a, Shift);
        position[a] = flat - quotient * AXIS(a, Length);
        flat = quotient;
    }
    position[0] = flat;
}

#define VALUE_PARAMETERS                                                                                               \
    SOURCE_PARAMETERS, int sourceOffset, __constant int *axes, __global const real2 *factors,                          \
        __global const real2 *trend, __global const real *user, real scale, int realLength, int8 origin
#define VALUE_ARGUMENTS SOURCE, sourceOffset, axes, factors, trend, user, scale, realLength, origin

real2 valueAt(VALUE_PARAMETERS, const int* position) {
    int from[RANK];
    int offset = sourceOffset;
    EACH_AXIS {
        from[a] = position[a];
        if (PADS && from[a] >= AXIS(a, SourceLength))
            return (real2)(0);
        if (ROLLS)
            from[a] += (from[a] < AXIS(a, Roll) ? AXIS(a, SourceLength) : 0) - AXIS(a, Roll);
        offset += from[a] * AXIS(a, SourceStride);
    }
    real2 v = load(SOURCE, offset);
#if HALVED_AXIS >= 0
    if (from[HALVED_AXIS] == 0 || 2 * from[HALVED_AXIS] == realLength) {
        const int own = offset;
        EACH_AXIS if (HAS(MIRRORED_AXES, a) && from[a] != 0) offset +=
            (AXIS(a, SourceLength) - 2 * from[a]) * AXIS(a, SourceStride);
        v = (v + load(SOURCE, offset) * (real2)(1, -1)) * (real)0.5f;
        if (offset == own)
            v.y = 0;
    }
#endif
#if DETRENDS
    int member = 0;
    EACH_AXIS member += from[a] * AXIS(a, MemberStride);
    trend += (long)member * (RANK + 1);
    v -= trend[0];
    EACH_AXIS v -= trend[1 + AXIS(a, ArrayAxis)] * ((real)(2 * (long)from[a] + 1 - AXIS(a, SourceLength)) / 2);
#endif
    EACH_AXIS {
        if (HAS(REAL_FACTORS, a))
            v *= factors[AXIS(a, FactorStart) + from[a]].x;
        if (HAS(COMPLEX_FACTORS, a))
            v = complexProduct(v, factors[AXIS(a, FactorStart) + from[a]]);
    }
    v *= scale;
#ifdef USER_FUNCTION
    int index[8];
    vstore8(origin, 0, index);
    EACH_AXIS index[AXIS(a, ArrayAxis)] += position[a];
    USER_VALUE = USER_FUNCTION(USER_VALUE, index, user);
#endif
    return v;
}

#define TARGET_PARAMETERS __global TARGET_TYPE *target, __global TARGET_TYPE *targetImaginary, int targetOffset

void store(TARGET_PARAMETERS, __constant int* axes, const int* position, real2 v) {
    EACH_AXIS targetOffset += position[a] * AXIS(a, TargetStride);
    target[targetOffset] = TARGET_VALUE;
#if PLANAR_TARGET
    targetImaginary[targetOffset] = v.y;
#endif
}

#if ACROSS_AXIS < 0

// `sizes.x` is the element count. All loads come before any store, so that they overlap.
__kernel void remap(VALUE_PARAMETERS, TARGET_PARAMETERS, int2 sizes) {
    const int first = get_group_id(0) * (GROUP_SIZE * ITEMS) + get_local_id(0);
    int position[ITEMS][RANK];
    real2 values[ITEMS];
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
        unflatten(first + i * GROUP_SIZE, axes, position[i]);
        if (first + i * GROUP_SIZE < sizes.x)
            values[i] = valueAt(VALUE_ARGUMENTS, position[i]);
    }
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
        if (first + i * GROUP_SIZE < sizes.x)
            store(target, targetImaginary, targetOffset, axes, position[i], values[i]);
    }
}

#else

#define TILE_ROWS (GROUP_SIZE / TILE)

// The source runs fastest along another axis than the target, so each group turns a square tile in local memory.
// Lengths count tiles on those two axes, and `sizes` has their true lengths.
__kernel void remap(VALUE_PARAMETERS, TARGET_PARAMETERS, int2 sizes) {
    __local real2 tile[TILE][TILE + 1];
    const int lane = get_local_id(0) % TILE;
    const int firstRow = get_local_id(0) / TILE;
    int position[RANK];
    unflatten(get_group_id(0), axes, position);
    const int across = position[ACROSS_AXIS] * TILE;
    const int along = position[RANK - 1] * TILE;
#pragma unroll
    for (int i = 0; i < TILE / TILE_ROWS; ++i) {
        position[ACROSS_AXIS] = across + lane;
        position[RANK - 1] = along + firstRow + TILE_ROWS * i;
        if (position[ACROSS_AXIS] < sizes.x && position[RANK - 1] < sizes.y)
            tile[firstRow + TILE_ROWS * i][lane] = valueAt(VALUE_ARGUMENTS, position);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < TILE / TILE_ROWS; ++i) {
        position[ACROSS_AXIS] = across + firstRow + TILE_ROWS * i;
        position[RANK - 1] = along + lane;
        if (position[ACROSS_AXIS] < sizes.x && position[RANK - 1] < sizes.y)
            store(target, targetImaginary, targetOffset, axes, position, tile[lane][firstRow + TILE_ROWS * i]);
    }
}

#endif
