#include "jobs/Preparation.h"

#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "jobs/PeriodicPart.h"
#include "signal/Windows.h"

#include <algorithm>

namespace fftx {
namespace {

/// Least squares over the transformed axes. On a regular grid the centred indices are orthogonal to each other and
/// to a constant, so each coefficient is one weighted sum.
Trend fitTrend(const Array& source, const TransformSpec& spec, Detrend kind) {
    using Sum = std::complex<double>;
    const int rank = source.rank();
    Shape members = source.shape();
    for (const int axis : spec.axes)
        members[axis] = 1;
    Shape memberStrides = Layout::packed(members).strides;
    for (const int axis : spec.axes)
        memberStrides[axis] = 0;
    const Array sums = Array::zeros(DType::Complex128, {elementCount(members), rank + 1});

    std::vector<int> order = axesByStride(source.layout());
    std::stable_partition(order.begin(), order.end(), [&](int axis) { return !isTransformed(spec, axis); });
    const Layout layout = permuted(source.layout(), order);
    const auto centred = [&](int axis, Index index) {
        return static_cast<double>(2 * index + 1 - layout.shape[axis]) / 2;
    };
    const RowConverter read = rowConverter(source.dtype(), DType::Complex128);
    // Added in a fixed order, so that the same data always gives the same trend.
    std::vector<Sum> values;
    Shape rows = layout.shape;
    rows.back() = 1;
    Shape position(rank);
    do {
        Sum total, moment;
        for (Index start = 0; start < layout.shape.back(); start += 4096) {
            values.resize(std::min<Index>(4096, layout.shape.back() - start));
            read(source.base() +
                     (layout.offsetOf(position) + start * layout.strides.back()) * elementBytes(source.dtype()),
                 layout.strides.back(), reinterpret_cast<std::byte*>(values.data()), 1, std::ssize(values));
            Sum part, partMoment;
            for (Index i = 0; i < std::ssize(values); ++i) {
                part += values[i];
                partMoment += values[i] * centred(rank - 1, start + i);
            }
            total += part;
            moment += partMoment;
        }
        Index member = 0;
        for (int a = 0; a < rank; ++a)
            member += position[a] * memberStrides[order[a]];
        Sum* row = sums.data<Sum>() + member * (rank + 1);
        const auto points = static_cast<double>(source.size()) / static_cast<double>(sums.shape()[0]);
        row[0] += total / points;
        for (int a = 0; a < rank && kind == Detrend::Linear; ++a) {
            const auto length = static_cast<double>(layout.shape[a]);
            if (isTransformed(spec, order[a]) && length > 1)
                row[1 + order[a]] +=
                    (a == rank - 1 ? moment : total * centred(a, position[a])) / (points * (length * length - 1) / 12);
        }
    } while (advance(position, rows));
    return {sums.copy(isComplex(source.dtype()) ? complexType(spec.precision) : realType(spec.precision)),
            memberStrides};
}

} // namespace

bool preparesValues(const PrepareSettings& settings, const ResolvedJob& resolved) {
    return settings.detrend != Detrend::None || settings.window.kind != WindowKind::None ||
           std::ranges::any_of(resolved.roll, [](Index shift) { return shift != 0; });
}

void Preparer::fit(Detrend detrend, const ResolvedJob& resolved) {
    const std::tuple key(resolved.spec.axes, detrend, resolved.spec.precision);
    if (m_source.isSameView(resolved.source) && key == m_trendKey)
        return;
    *this = {};
    if (detrend == Detrend::None)
        return;
    if (detrend == Detrend::Smooth)
        m_periodicPart = periodicPart(resolved.source, resolved.spec);
    else
        m_trend = fitTrend(resolved.source, resolved.spec, detrend);
    m_source = resolved.source;
    m_trendKey = key;
}

Array Preparer::sourceFor(const PrepareSettings& settings, const ResolvedJob& resolved) {
    fit(settings.detrend, resolved);
    return m_periodicPart.isNull() ? resolved.source : m_periodicPart;
}

Storage Preparer::storageFor(const PrepareSettings& settings, const ResolvedJob& resolved) {
    return settings.detrend == Detrend::Smooth ? periodicPartStorage(resolved.source, resolved.spec)
                                               : receivedStorage(resolved.source);
}

Remap Preparer::remapFor(const PrepareSettings& settings, const ResolvedJob& resolved) {
    const TransformSpec& spec = resolved.spec;
    const Array& source = resolved.source;
    fit(settings.detrend, resolved);
    Remap remap{.roll = resolved.roll, .trend = m_trend};
    if (settings.window.kind != WindowKind::None) {
        remap.factors.resize(source.shape().size());
        Array table;
        for (const int axis : spec.axes) {
            if (const Index length = source.shape()[axis]; table.isNull() || table.size() != length)
                table =
                    Array::wrap(windowWeights(settings.window, length).data(), {length}).copy(realType(spec.precision));
            remap.factors[axis] = table;
        }
    }
    return remap;
}

Array preparedOnHost(const PrepareSettings& settings, const ResolvedJob& resolved, const Storage& to) {
    Preparer preparer;
    Remap remap = preparer.remapFor(settings, resolved);
    remap.to = to;
    return remapped(*hostCompute(), preparer.sourceFor(settings, resolved), remap);
}

} // namespace fftx
