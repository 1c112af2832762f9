#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"

#include <algorithm>

namespace fftx {
namespace {

/// std::complex's own product checks for NaN, which keeps loops from vectorising.
template <class Real>
std::complex<Real> product(std::complex<Real> a, std::complex<Real> b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}
template <class Value, class Real>
requires(!isComplexValue<Real>) Value product(Value a, Real b) {
    return a * b;
}

/// Works through short runs along the target's fastest axis, holding each as `Value`s.
template <class Real, class Value>
class HostRemapper {
public:
    HostRemapper(const Remap& remap, const Memory& from, const Memory& to)
        : m_remap(remap), m_loop(loopOf(remap)), m_last(m_loop.to.rank() - 1), m_from(from), m_to(to),
          m_load(rowConverter(partType(remap.from), remap.from.planar ? dtypeOf<Real>() : dtypeOf<Value>())),
          m_store(rowConverter(remap.to.planar ? dtypeOf<Real>() : dtypeOf<Value>(), partType(remap.to))) {}

    void run() const {
        forEachRowPiece(m_loop.from, m_loop.to, [&](const Shape& position, Index count) { piece(position, count); });
    }

private:
    static DType partType(const Storage& storage) {
        return storage.planar ? realType(precisionOf(storage.dtype)) : storage.dtype;
    }
    static std::byte* bytesOf(Value* values, int part = 0) {
        return reinterpret_cast<std::byte*>(values) + part * sizeof(Real);
    }
    static constexpr Index partsPerValue = isComplexValue<Value> ? 2 : 1;

    Index sourceIndex(int loopAxis, Index target) const {
        const Index roll = m_loop.axes[loopAxis] < 0 ? 0 : m_remap.rollOf(m_loop.axes[loopAxis]);
        return target >= roll ? target - roll : target - roll + m_loop.from.shape[loopAxis];
    }

    void piece(const Shape& position, Index count) const {
        thread_local std::vector<Value> values;
        thread_local Shape source;
        values.resize(std::max<std::size_t>(values.size(), count));
        source = position;
        Index present = std::clamp<Index>(m_loop.from.shape[m_last] - position[m_last], 0, count);
        for (int axis = 0; axis < m_last; ++axis) {
            present = position[axis] < m_loop.from.shape[axis] ? present : 0;
            source[axis] = sourceIndex(axis, position[axis]);
        }
        for (Index done = 0; done < present;) { // Twice, if the roll wraps within this piece.
            source[m_last] = sourceIndex(m_last, position[m_last] + done);
            const Index run = std::min(present - done, m_loop.from.shape[m_last] - source[m_last]);
            load(source, run, &values[done]);
            project(source, run, &values[done]);
            detrend(source, run, &values[done]);
            multiply(source, run, &values[done]);
            done += run;
        }
        std::fill(values.begin() + present, values.begin() + count, Value{});
        store(position, count, values.data());
    }

    void load(const Shape& source, Index count, Value* values) const {
        const Index offset = m_loop.from.offsetOf(source) * m_remap.from.unitBytes();
        const Index stride = m_loop.from.strides[m_last];
        m_load(hostAddress(m_from.values) + offset, stride, bytesOf(values), m_remap.from.planar ? 2 : 1, count);
        if (m_remap.from.planar)
            m_load(hostAddress(m_from.imaginary) + offset, stride, bytesOf(values, 1), 2, count);
    }

    void store(const Shape& position, Index count, Value* values) const {
        const Index offset = m_loop.to.offsetOf(position) * m_remap.to.unitBytes();
        const Index stride = m_loop.to.strides[m_last];
        m_store(bytesOf(values), m_remap.to.planar ? partsPerValue : 1, hostAddress(m_to.values) + offset, stride,
                count);
        if (!m_remap.to.planar)
            return;
        Value zero{};
        m_store(isComplexValue<Value> ? bytesOf(values, 1) : bytesOf(&zero), isComplexValue<Value> ? 2 : 0,
                hostAddress(m_to.imaginary) + offset, stride, count);
    }

    void project(const Shape& source, Index count, Value* values) const {
        if constexpr (isComplexValue<Value>) {
            const auto& [axes, realLength] = m_remap.projection;
            if (axes.empty())
                return;
            const auto halved = std::ranges::find(m_loop.axes, axes.back()) - m_loop.axes.begin();
            for (Index i = 0; i < count; ++i) {
                const Index bin = source[halved] + (halved == m_last ? i : 0);
                if (bin != 0 && 2 * bin != realLength)
                    continue;
                if (axes.size() == 1) { // The bin is its own image. Short rows would spend their time finding that.
                    values[i].imag(0);
                    continue;
                }
                Shape mirror = source;
                mirror[m_last] += i;
                const Shape own = mirror;
                for (int axis = 0; axis <= m_last; ++axis) {
                    if (axis != halved && mirror[axis] != 0 && std::ranges::count(axes, m_loop.axes[axis]) > 0)
                        mirror[axis] = m_loop.from.shape[axis] - mirror[axis];
                }
                Value partner;
                load(mirror, 1, &partner);
                values[i] = (values[i] + std::conj(partner)) * Real(0.5);
                if (mirror == own)
                    values[i].imag(0);
            }
        }
    }

    void detrend(const Shape& source, Index count, Value* values) const {
        if (m_remap.trend.coefficients.isNull())
            return;
        const Value* table = m_remap.trend.coefficients.template data<Value>();
        for (Index i = 0; i < count; ++i) {
            const auto at = [&](int axis) { return source[axis] + (axis == m_last ? i : 0); };
            Index member = 0;
            for (int axis = 0; axis <= m_last; ++axis)
                member += at(axis) * m_remap.trend.memberStrides[m_loop.axes[axis]];
            const Value* row = table + member * (m_last + 2);
            values[i] -= row[0];
            for (int axis = 0; axis <= m_last; ++axis)
                values[i] -= row[1 + m_loop.axes[axis]] * (Real(2 * at(axis) + 1 - m_loop.from.shape[axis]) / 2);
        }
    }

    void multiply(const Shape& source, Index count, Value* values) const {
        for (int axis = 0; axis <= m_last; ++axis) {
            if (m_loop.axes[axis] < 0 || !m_remap.hasFactor(m_loop.axes[axis]))
                continue;
            const Array& table = m_remap.factors[m_loop.axes[axis]];
            if (isComplex(table.dtype())) // NOLINT(bugprone-branch-clone): the same only where Value is real.
                multiplyBy(table.data<Value>() + source[axis], axis == m_last, count, values);
            else
                multiplyBy(table.data<Real>() + source[axis], axis == m_last, count, values);
        }
        if (const auto scale = static_cast<Real>(m_remap.scale); scale != 1)
            multiplyBy(&scale, false, count, values);
    }

    template <class Factor>
    static void multiplyBy(const Factor* factors, bool varies, Index count, Value* values) {
        if (varies) {
            for (Index i = 0; i < count; ++i)
                values[i] = product(values[i], factors[i]);
        } else {
            const Factor factor = *factors;
            for (Index i = 0; i < count; ++i)
                values[i] = product(values[i], factor);
        }
    }

    const Remap& m_remap;
    RemapLoop m_loop;
    int m_last;
    const Memory& m_from;
    const Memory& m_to;
    RowConverter m_load;
    RowConverter m_store;
};

template <class Real>
void runInPrecision(const Remap& remap, const Memory& from, const Memory& to) {
    if (worksInComplex(remap))
        HostRemapper<Real, std::complex<Real>>(remap, from, to).run();
    else
        HostRemapper<Real, Real>(remap, from, to).run();
}

} // namespace

void runHostRemap(const Remap& remap, const Memory& from, const Memory& to) {
    if (remap.code)
        throw Error(ErrorCode::Unsupported, "Custom code needs an OpenCL device.");
    switch (precisionOf(remap.to.dtype)) {
    case Precision::Single: return runInPrecision<float>(remap, from, to);
    case Precision::Double: return runInPrecision<double>(remap, from, to);
    case Precision::Extended: return runInPrecision<long double>(remap, from, to);
    }
}

} // namespace fftx
