// The device side of renderFrame(). ClFrame.cpp defines QUANTITY, IS_TRACE and the loader.

enum { Magnitude, Decibels, Phase, Real, Imaginary, MeanReal };

// A shown axis: .s0 first position, .s1 positions, .s2 cells, .s3 length, .s4 rotation, .s5 stride,
// .s6 whether it is transformed, .s7 the stored length.
int cellStart(int8 axis, int cell) {
    return axis.s0 + (int)((long)cell * axis.s1 / axis.s2);
}

int logicalIndex(int8 axis, int position) {
    return position < axis.s3 - axis.s4 ? position + axis.s4 : position - (axis.s3 - axis.s4);
}

int mirroredIndex(int8 axis, int index) {
    return axis.s6 && index != 0 ? axis.s3 - index : index;
}

// `offsets` has the offset of the other axes' position, and that of its mirror image; .z is set if that position
// itself lies in the missing half.
real2 binAt(SOURCE_PARAMETERS, int8 x, int8 y, int4 offsets, int column, int row) {
    const int i = logicalIndex(x, column);
    const int j = logicalIndex(y, row);
    const bool mirrored = offsets.z || i >= x.s7 || j >= y.s7;
    const real2 v = load(SOURCE, mirrored ? offsets.y + mirroredIndex(x, i) * x.s5 + mirroredIndex(y, j) * y.s5
                                          : offsets.x + i * x.s5 + j * y.s5);
    return (real2)(v.x, mirrored ? -v.y : v.y);
}

real measure(real2 v) {
    if (QUANTITY == Real || QUANTITY == MeanReal)
        return v.x;
    if (QUANTITY == Imaginary)
        return v.y;
    return isnan(v.x) || isnan(v.y) ? (real)NAN : hypot(v.x, v.y);
}

real finished(real value) {
    return QUANTITY == Decibels ? 20 * log10(value) : value;
}

// Nothing is greater than NaN, so NaN stays once it is in.
bool beats(real key, real best) {
    return key > best || isnan(key);
}

#if IS_TRACE

// One work group reduces one cell.
__kernel void reduce(SOURCE_PARAMETERS, int8 x, int8 y, int4 offsets, __global real* cells) {
    __local real lows[GROUP_SIZE], highs[GROUP_SIZE];
    __local int places[GROUP_SIZE];
    const int cell = get_group_id(0);
    const int lane = get_local_id(0);
    const int end = cellStart(x, cell + 1);
    real low = INFINITY, high = -INFINITY;
    int place = cellStart(x, cell);
    for (int column = place + lane; column < end; column += GROUP_SIZE) {
        const real value = measure(binAt(SOURCE, x, y, offsets, column, 0));
        low = fmin(low, value);
        if (beats(value, high)) {
            high = value;
            place = column;
        }
    }
    lows[lane] = low;
    highs[lane] = high;
    places[lane] = place;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane != 0)
        return;
    for (int other = 1; other < min(GROUP_SIZE, end - cellStart(x, cell)); ++other) {
        low = fmin(low, lows[other]);
        if (beats(highs[other], high) || (highs[other] == high && places[other] < place)) {
            high = highs[other];
            place = places[other];
        }
    }
    const real2 strongest = binAt(SOURCE, x, y, offsets, place, 0);
    cells[cell] = QUANTITY == Phase ? atan2(strongest.y, strongest.x) : finished(high);
    cells[x.s2 + cell] = QUANTITY == Phase || isnan(high) ? high : finished(low);
}

#else

// One work item reduces one cell.
__kernel void reduce(SOURCE_PARAMETERS, int8 x, int8 y, int4 offsets, __global real* cells) {
    const int cell = get_global_id(0);
    if (cell >= x.s2 * y.s2)
        return;
    const int left = cellStart(x, cell % x.s2), right = cellStart(x, cell % x.s2 + 1);
    const int top = cellStart(y, cell / x.s2), bottom = cellStart(y, cell / x.s2 + 1);
    real2 strongest = (real2)(0);
    real best = 0, sum = 0;
    for (int row = top; row < bottom; ++row) {
        real rowSum = 0;
        for (int column = left; column < right; ++column) {
            const real2 v = binAt(SOURCE, x, y, offsets, column, row);
            const real value = measure(v);
            rowSum += value;
            if (beats(fabs(value), fabs(best))) {
                best = value;
                strongest = v;
            }
        }
        sum += rowSum;
    }
    if (QUANTITY == Phase) {
        cells[cell] = atan2(strongest.y, strongest.x);
        cells[x.s2 * y.s2 + cell] = best;
    } else {
        cells[cell] = QUANTITY == MeanReal ? sum / ((real)(right - left) * (bottom - top)) : finished(best);
    }
}

#endif
