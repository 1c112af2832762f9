// Transforms four 16 x 16 images on the best OpenCL device.
#include <fftexplorer/Transform.h>

#include <cmath>
#include <iostream>
#include <numbers>

int main() {
    // Image k is a cosine of k + 1 cycles along its rows.
    const fftx::Array images = fftx::Array::zeros(fftx::DType::Float32, {4, 16, 16});
    for (fftx::Index i = 0; i < images.size(); ++i)
        images.data<float>()[i] = std::cos(std::numbers::pi_v<float> / 8 * float((i / 256 + 1) * i % 16));

    fftx::Transform transform({.shape = images.shape(), .axes = {1, 2}, .kind = fftx::Kind::R2C});
    const fftx::Array spectra = transform.run(images); // 4 x 16 x 9, as numpy.fft.rfftn gives.

    for (fftx::Index k = 0; k < 4; ++k)
        std::cout << std::lround(std::abs(spectra.value({k, 0, k + 1}))) << ' ';
}
