// The kernels round a fold's FFTs; see ClReducer.h. `number` is the stored type, and PARTS is 2 for complex samples.
// A row is one segment of one channel. Each channel has `capacity` rows, of which the first `segments` are in use.

// The strides are a sample's and a part's. The scaling is the zero and the gain.
#define SAMPLE_PARAMETERS                                                                                              \
    __global const number *numbers, __global const int *channelStarts, int2 strides, int hop, real2 scaling
#define SEGMENT_AT(row) (numbers + channelStarts[(row) / capacity] + (row) % capacity * hop * strides.x)
#define ROW_PARAMETERS __global const uchar *isUsable, int capacity, int segments

bool usesRow(ROW_PARAMETERS, int row) {
    return row % capacity < segments && isUsable[row / capacity * segments + row % capacity] != 0;
}

real2 sampleAt(__global const number* segment, int2 strides, real2 scaling, int n) {
    const real re = ((real)segment[n * strides.x] - scaling.x) * scaling.y;
    const real im = PARTS == 2 ? ((real)segment[n * strides.x + strides.y] - scaling.x) * scaling.y : 0;
    return (real2)(re, im);
}

real centred(int n, int count) {
    return (real)(2 * n + 1 - count) / 2;
}

real2 sumOverGroup(real2 value, __local real2* sums) {
    const int item = get_local_id(0);
    sums[item] = value;
    for (int reach = GROUP_SIZE / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < reach)
            sums[item] += sums[item + reach];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const real2 total = sums[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

// One group for each row finds its mean, its slope and the offset that a window sees in what is left. `detrend` counts
// the terms to take out, and `offsetRule` is the window's sum and the least share, or -1. Sums are taken about the
// first sample, so that a large offset costs no digits.
__kernel void fitRows(SAMPLE_PARAMETERS, ROW_PARAMETERS, int count, int detrend, __global const real2* weights,
                      real2 offsetRule, __global real2* fits) {
    __local real2 sums[GROUP_SIZE];
    const int row = get_group_id(0);
    const int item = get_local_id(0);
    const int used = usesRow(isUsable, capacity, segments, row) ? count : 0;
    __global const number* segment = used > 0 ? SEGMENT_AT(row) : numbers;
    const real2 first = used > 0 ? sampleAt(segment, strides, scaling, 0) : (real2)(0);

    real2 total = 0;
    real2 moment = 0;
    for (int n = item; n < (detrend > 0 ? used : 0); n += GROUP_SIZE) {
        const real2 value = sampleAt(segment, strides, scaling, n) - first;
        total += value;
        moment += value * centred(n, count);
    }
    total = sumOverGroup(total, sums);
    moment = sumOverGroup(moment, sums);
    const real points = count;
    const real2 mean = detrend > 0 ? first + total / points : (real2)(0);
    const real2 slope = detrend > 1 && count > 1 ? moment / (points * (points * points - 1) / 12) : (real2)(0);

    const real2 origin = detrend > 0 ? (real2)(0) : first;
    real2 weighed = 0;
    real2 squares = 0;
    for (int n = item; n < (offsetRule.y >= 0 ? used : 0); n += GROUP_SIZE) {
        const real2 value = sampleAt(segment, strides, scaling, n) - mean - slope * centred(n, count);
        const real weight = weights[n].x;
        weighed += (value - origin) * weight;
        squares += value * weight * (value * weight);
    }
    weighed = sumOverGroup(weighed, sums);
    squares = sumOverGroup(squares, sums);
    const real2 offset = offsetRule.x != 0 ? origin + weighed / offsetRule.x : (real2)(0);
    const real own = (offset.x * offset.x + offset.y * offset.y) * offsetRule.x * offsetRule.x;
    const bool isSmall = own < offsetRule.y * offsetRule.y * (points * (squares.x + squares.y) - own);
    if (item == 0) {
        fits[3 * row] = mean;
        fits[3 * row + 1] = slope;
        fits[3 * row + 2] = isSmall ? (real2)(0) : offset;
    }
}

// The input of a lane's FFT, which is zero in rows that are not used. `lane` is its length, its roll, and whether it
// takes the offset out.
__kernel void prepareRows(SAMPLE_PARAMETERS, ROW_PARAMETERS, int count, __global const real2* fits,
                          __global const real2* weights, int4 lane, int points, __global real2* rows) {
    const int at = get_global_id(0);
    if (at >= points)
        return;
    const int row = at / lane.x;
    const int place = at % lane.x;
    real2 result = 0;
    if (place < count && usesRow(isUsable, capacity, segments, row)) {
        const int n = place >= lane.y ? place - lane.y : place - lane.y + count;
        real2 value =
            sampleAt(SEGMENT_AT(row), strides, scaling, n) - fits[3 * row] - fits[3 * row + 1] * centred(n, count);
        if (lane.z != 0)
            value -= fits[3 * row + 2];
        const real2 weight = weights[n];
        result = (real2)(value.x * weight.x - value.y * weight.y, value.y * weight.x + value.x * weight.y);
    }
    rows[at] = result;
}

real powerOf(real2 bin) {
    return bin.x * bin.x + bin.y * bin.y;
}

// The sum and the maximum of each bin's power over one of `runs` runs of a channel's rows. `lane` is its length, its
// bins, its first bin, and the bins of all lanes. `partials` has the shape (channels, runs, bins of all lanes).
__kernel void sumRuns(__global const real2* rows, int capacity, int segments, int runs, int4 lane, int items,
                      __global real2* partials) {
    const int at = get_global_id(0);
    if (at >= items)
        return;
    const int bin = at % lane.y;
    const int run = at / lane.y % runs;
    const int channel = at / lane.y / runs;
    real sum = 0;
    real highest = 0;
    for (int segment = run; segment < segments; segment += runs) {
        const real power = powerOf(rows[(channel * capacity + segment) * lane.x + bin]);
        sum += power;
        highest = fmax(highest, power);
    }
    partials[at / lane.y * lane.w + lane.z + bin] = (real2)(sum, highest);
}

__kernel void joinRuns(__global const real2* partials, int runs, int bins, int items, __global real* totals) {
    const int at = get_global_id(0);
    if (at >= items)
        return;
    real sum = 0;
    real highest = 0;
    for (int run = 0; run < runs; ++run) {
        const real2 partial = partials[(at / bins * runs + run) * bins + at % bins];
        sum += partial.x;
        highest = fmax(highest, partial.y);
    }
    totals[at] = sum;
    totals[items + at] = highest;
}

// `pooling` is the number of columns, the segments of the first, and those of each other one.
__kernel void poolColumns(__global const real2* rows, ROW_PARAMETERS, int4 pooling, int4 lane, int items,
                          __global real* columns) {
    const int at = get_global_id(0);
    if (at >= items)
        return;
    const int column = at / lane.y % pooling.x;
    const int channel = at / lane.y / pooling.x;
    const int end = min(segments, pooling.y + column * pooling.z);
    real highest = -1;
    for (int segment = column == 0 ? 0 : pooling.y + (column - 1) * pooling.z; segment < end; ++segment) {
        const real power = powerOf(rows[(channel * capacity + segment) * lane.x + at % lane.y]);
        highest = fmax(highest, isUsable[channel * segments + segment] != 0 ? power : -1);
    }
    columns[at] = highest;
}
