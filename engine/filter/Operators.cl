// The device side of Operators. ClOperators.cpp defines `value`, the type of a sample, and IS_COMPLEX.
// A stack is an int4 of x, y, z and the batch.

enum { Zero, Clamp, Wrap };
enum { Correlate, Magnitude, Phase, Swap };

real2 complexProduct(real2 a, real2 b) {
    return (real2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

#if IS_COMPLEX
#define PRODUCT(a, b) complexProduct(a, b)
#else
#define PRODUCT(a, b) ((a) * (b))
#endif

// -1 where the value is zero.
int indexWithin(int index, int length, int boundary) {
    if (index >= 0 && index < length)
        return index;
    if (boundary == Zero)
        return -1;
    return boundary == Clamp ? clamp(index, 0, length - 1) : (index % length + length) % length;
}

value sampleAt(__global const value* from, int4 stack, int x, int y, int z, int member, int boundary) {
    x = indexWithin(x, stack.x, boundary);
    y = indexWithin(y, stack.y, boundary);
    z = indexWithin(z, stack.z, boundary);
    if (x < 0 || y < 0 || z < 0)
        return (value)(0);
    return from[((member * stack.z + z) * stack.y + y) * stack.x + x];
}

#ifndef GROUP_X

__kernel void gather(__global const value* from, int4 source, __global value* to, int4 target, int4 shift,
                     int boundary) {
    const int i = get_global_id(0);
    const int row = i / target.x, plane = row / target.y, member = plane / target.z;
    if (member < target.w)
        to[i] = sampleAt(from, source, i % target.x - shift.x, row % target.y - shift.y, plane % target.z - shift.z,
                         member, boundary);
}

__kernel void subtract(__global const value* a, __global const value* b, __global value* to, int count, int period) {
    const int i = get_global_id(0);
    if (i < count)
        to[i] = a[i] - b[i % period];
}

__kernel void applyGain(__global const real2* bins, __global const real* gain, __global real2* to, int count,
                        int period) {
    const int i = get_global_id(0);
    if (i < count)
        to[i] = bins[i] * gain[i % period];
}

__kernel void applyGainWithRamps(__global const real2* bins, __global const real* gain, __global const real2* ramps,
                                 __global const real2* heights, __global real2* to, int4 stack) {
    const int i = get_global_id(0), points = stack.x * stack.y * stack.z;
    if (i >= points * stack.w)
        return;
    const int x = i % stack.x, row = i / stack.x, y = row % stack.y, plane = row / stack.y;
    real2 sum = bins[i] * gain[i % points] + complexProduct(ramps[x], heights[row]);
    heights += stack.y * stack.z * stack.w;
    if (stack.y > 1)
        sum += complexProduct(ramps[stack.x + y], heights[plane * stack.x + x]);
    heights += stack.x * stack.z * stack.w;
    if (stack.z > 1)
        sum += complexProduct(ramps[stack.x + stack.y + plane % stack.z],
                              heights[(plane / stack.z * stack.y + y) * stack.x + x]);
    to[i] = sum;
}

__kernel void combine(__global const real2* first, __global const real2* second, __global real2* to, int count,
                      int period, int rule, float roundOff) {
    const int i = get_global_id(0);
    if (i >= count)
        return;
    const real2 a = first[i], b = second[i % period];
    if (rule == Correlate) {
        to[i] = complexProduct(a, (real2)(b.x, -b.y));
        return;
    }
    const real size = rule == Phase ? 1 : hypot(a.x, a.y);
    const real lender = hypot(b.x, b.y);
    if (rule == Magnitude || lender <= roundOff)
        to[i] = (real2)(rule == Phase ? 0 : size, 0);
    else
        to[i] = b / lender * size;
}

#else

// A work group of GROUP_X by GROUP_Y items makes one tile of the output, each item SUMS samples along x. The taps are
// taken CHUNK_X by CHUNK_Y at a time, so that the samples under them fit in local memory whatever the kernel's size.
#define TILE_X (GROUP_X * SUMS)
#define PITCH (TILE_X + CHUNK_X)

__kernel void correlate(__global const value* from, int4 stack, __global const value* taps, int4 size,
                        __global value* to, int4 lead, int boundary) {
    __local value tile[(GROUP_Y + CHUNK_Y - 1) * PITCH];
    const int across = (stack.x + TILE_X - 1) / TILE_X, down = (stack.y + GROUP_Y - 1) / GROUP_Y;
    const int group = get_group_id(0);
    const int left = group % across * TILE_X, top = group / across % down * GROUP_Y;
    const int plane = group / across / down;
    const int column = get_local_id(0) % GROUP_X, row = get_local_id(0) / GROUP_X;
    const int chunksX = (size.x + CHUNK_X - 1) / CHUNK_X, chunksY = (size.y + CHUNK_Y - 1) / CHUNK_Y;

    value totals[SUMS];
    for (int s = 0; s < SUMS; ++s)
        totals[s] = 0;
    for (int chunk = 0; chunk < chunksX * chunksY * size.z; ++chunk) {
        const int kx = chunk % chunksX * CHUNK_X, ky = chunk / chunksX % chunksY * CHUNK_Y;
        const int kz = chunk / chunksX / chunksY;
        const int width = min(CHUNK_X, size.x - kx), height = min(CHUNK_Y, size.y - ky);
        for (int y = row; y < GROUP_Y + height - 1; y += GROUP_Y) {
            for (int x = column; x < TILE_X + width - 1; x += GROUP_X)
                tile[y * PITCH + x] = sampleAt(from, stack, left + x + kx - lead.x, top + y + ky - lead.y,
                                               plane % stack.z + kz - lead.z, plane / stack.z, boundary);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        value sums[SUMS];
        for (int s = 0; s < SUMS; ++s)
            sums[s] = 0;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                const value tap = taps[(kz * size.y + ky + y) * size.x + kx + x];
                for (int s = 0; s < SUMS; ++s)
                    sums[s] += PRODUCT(tap, tile[(row + y) * PITCH + column + x + s * GROUP_X]);
            }
        }
        for (int s = 0; s < SUMS; ++s)
            totals[s] += sums[s];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int s = 0; s < SUMS; ++s) {
        const int x = left + column + s * GROUP_X;
        if (x < stack.x && top + row < stack.y)
            to[(plane * stack.y + top + row) * stack.x + x] = totals[s];
    }
}

#endif
