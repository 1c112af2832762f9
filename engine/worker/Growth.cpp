#include "worker/Growth.h"

#include <algorithm>

namespace fftx {

bool Growth::isDueBefore(const Job& job, const std::function<std::optional<double>()>& residentBytes) {
    // Input, output, device buffers and a reference in higher precision, all complex.
    constexpr double bytesPerElement = 128;
    constexpr double guessedBytesPerTransform = 4 << 20;
    if (job.data.values.isNull())
        return false;
    Shape shape;
    double elements = 0;
    try {
        shape = resolveJob(job).spec.shape;
        elements = static_cast<double>(std::max(elementCount(shape), job.data.values.size()));
    } catch (const Error&) {
        return false; // The worker will refuse it too.
    }
    const auto transform = std::tuple(shape, job.transform, job.device);
    if (transform == m_latest)
        return false;
    bool isDue = false;
    if (m_transforms > 0) {
        const std::optional<double> resident = residentBytes();
        const double unexplained =
            resident ? std::max(0.0, *resident - m_dataBytes) : guessedBytesPerTransform * m_transforms;
        m_firstBytes = m_firstBytes.value_or(unexplained);
        isDue = m_transforms >= m_limits.transforms && unexplained - *m_firstBytes >= m_limits.growthBytes;
    }
    ++m_transforms;
    m_latest = transform;
    m_dataBytes = bytesPerElement * elements;
    return isDue;
}

} // namespace fftx
