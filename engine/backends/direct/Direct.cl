// out[line, k] = scale * sum over j of in[line, j] * roots[j k mod n], as a matrix product in tiles of TILE x TILE.
// `strides` has the input's along a line and between lines, then the output's.
__kernel void directDft(__global const real2* in, __global real2* out, __global const real2* roots, int n, int lines,
                        int4 strides, real scale) {
    __local real2 samples[TILE][TILE + 1];
    __local real2 factors[TILE][TILE + 1];
    const int column = get_local_id(0) % TILE;
    const int row = get_local_id(0) / TILE;
    const int tilesAcross = (n + TILE - 1) / TILE;
    const int k = get_group_id(0) % tilesAcross * TILE + column;
    const int line = get_group_id(0) / tilesAcross * TILE + row;

    real2 sum = (real2)(0);
    real2 lost = (real2)(0);
    for (int start = 0; start < n; start += TILE) {
        const bool exists = line < lines && start + column < n;
        samples[row][column] = exists ? in[line * strides.y + (start + column) * strides.x] : (real2)(0);
        factors[row][column] = roots[(start + row) * k % n];
        barrier(CLK_LOCAL_MEM_FENCE);
        real2 part = (real2)(0);
        for (int j = 0; j < TILE; ++j) {
            const real2 a = samples[row][j];
            const real2 w = factors[j][column];
            part += (real2)(a.x * w.x - a.y * w.y, a.x * w.y + a.y * w.x);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        // Kahan's summation: a plain sum's error would grow with the square root of n.
        part -= lost;
        const real2 next = sum + part;
        lost = (next - sum) - part;
        sum = next;
    }
    if (line < lines && k < n)
        out[line * strides.w + k * strides.z] = sum * scale;
}
