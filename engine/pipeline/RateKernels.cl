// Defined before this text: `real`, and `lanes`, a vector of it as wide as the device's own.

#define ADVANCE(x) x = x * factor + term;
#define ADVANCE_ALL ADVANCE(a) ADVANCE(b) ADVANCE(c) ADVANCE(d) ADVANCE(e) ADVANCE(f) ADVANCE(g) ADVANCE(h)

// Eight chains that do not wait for each other keep a pipelined unit full. Each round has 64 multiply-adds.
__kernel void multiplyAdd(__global lanes* sums, int rounds, real factor, real term) {
    lanes a = (lanes)((real)(get_global_id(0) % 8));
    lanes b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5, g = a + 6, h = a + 7;
    // The first turn is always 0. PoCL 7 would interleave the items of a loop that it knew to be the same for all, and
    // keep their sums in memory.
    for (int turn = get_global_id(0) >> 30; turn < rounds; ++turn) {
        ADVANCE_ALL ADVANCE_ALL ADVANCE_ALL ADVANCE_ALL ADVANCE_ALL ADVANCE_ALL ADVANCE_ALL ADVANCE_ALL
    }
    sums[get_global_id(0)] = a + b + c + d + e + f + g + h;
}

__kernel void copyWords(__global const uint4* from, __global uint4* to, int count) {
    const int i = get_global_id(0);
    if (i < count)
        to[i] = from[i];
}
