#include "compute/opencl/ClCompute.h"
#include "compute/opencl/ClSource.h"
#include "core/DTypes.h"
#include "core/Layouts.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

constexpr const char* remapKernelText =
#include "Remap.cl.inc"
    ;

/// A row of the kernel's `axes` table.
struct RemapAxisRow {
    cl_int length;
    cl_uint multiplier;
    cl_int shift, sourceLength, roll, sourceStride, targetStride, factorStart, memberStride, arrayAxis;
};

class ClRemapper {
public:
    ClRemapper(ClCompute& compute, const Remap& remap)
        : m_compute(compute), m_remap(remap), m_loop(loopOf(remap)), m_precision(precisionOf(remap.to.dtype)),
          m_items(compute.info().type == DeviceType::Gpu ? 4 : 1) {
        const auto write = [&](const GroupLimits& limits) {
            chooseTiles(limits);
            return KernelText{source(), limits.items};
        };
        m_kernel = compute.kernel("remap", write, remap.code.has_value());
        uploadTables();
    }

    void operator()(const Memory& from, const Memory& to, const Shape& origin) {
        if (m_precision == Precision::Double)
            launch<cl_double>(from, to, origin);
        else
            launch<cl_float>(from, to, origin);
    }

private:
    /// A work group covers whole rows of a tile. Where no such tile fits, elements are moved one by one.
    void chooseTiles(const GroupLimits& limits) {
        const Index valueBytes = elementBytes(complexType(m_precision));
        m_tileSide = std::min<Index>(32, limits.items);
        while (m_tileSide > 1 && !limits.holds(m_tileSide * (m_tileSide + 1) * valueBytes))
            m_tileSide /= 2;
        const bool hasTiles = m_tileSide >= 8 && m_tileSide * m_tileSide >= limits.items;
        const int across = axesByStride(m_loop.from).back();
        const bool fillsTiles = std::min(m_loop.to.shape[across], m_loop.to.shape.back()) >= m_tileSide / 4;
        m_across = hasTiles && fillsTiles && across != m_loop.to.rank() - 1 ? across : -1;
    }

    std::string source() const {
        int realFactors = 0, complexFactors = 0, mirrored = 0, halved = -1;
        bool pads = false, rolls = false;
        const std::vector<int>& projected = m_remap.projection.axes;
        for (int a = 0; a < m_loop.to.rank() && m_loop.axes[a] >= 0; ++a) {
            const int axis = m_loop.axes[a];
            pads = pads || m_loop.to.shape[a] > m_loop.from.shape[a];
            rolls = rolls || m_remap.rollOf(axis) != 0;
            if (m_remap.hasFactor(axis))
                (isComplex(m_remap.factors[axis].dtype()) ? complexFactors : realFactors) |= 1 << a;
            if (!projected.empty() && projected.back() == axis)
                halved = a;
            else if (std::ranges::count(projected, axis) > 0)
                mirrored |= 1 << a;
        }
        const Storage& to = m_remap.to;
        const bool storesPairs = isComplex(to.dtype) && !to.planar;
        std::string text = clPrecisionPrelude(m_precision);
        if (m_remap.code)
            text += clUserFunction(*m_remap.code, to.dtype) +
                    fmt::format("#define USER_FUNCTION fftx_{}\n#define USER_VALUE {}\n", m_remap.code->name,
                                isComplex(to.dtype) ? "v" : "v.x");
        const auto define = [&](std::string_view name, const auto& value) {
            text += fmt::format("#define {} {}\n", name, value);
        };
        define("RANK", m_loop.to.rank());
        define("ITEMS", m_items);
        define("ACROSS_AXIS", m_across);
        define("TILE", m_tileSide);
        define("PADS", static_cast<int>(pads));
        define("ROLLS", static_cast<int>(rolls));
        define("DETRENDS", static_cast<int>(!m_remap.trend.coefficients.isNull()));
        define("HALVED_AXIS", halved);
        define("MIRRORED_AXES", mirrored);
        define("REAL_FACTORS", realFactors);
        define("COMPLEX_FACTORS", complexFactors);
        define("PLANAR_TARGET", static_cast<int>(to.planar));
        define("TARGET_TYPE", storesPairs ? "real2" : "real");
        define("TARGET_VALUE", storesPairs ? "v" : "v.x");
        return text + clLoader(m_remap.from) + remapKernelText;
    }

    BufferPtr tableBuffer(const Array& packed) const {
        return m_compute.table(firstByte(packed), packed.size() * elementBytes(packed.dtype()));
    }

    void uploadTables() {
        const bool detrends = !m_remap.trend.coefficients.isNull();
        std::vector<RemapAxisRow> rows;
        Index factorCount = 0;
        m_groups = 1;
        for (int a = 0; a < m_loop.to.rank(); ++a) {
            const int axis = m_loop.axes[a];
            const bool isTiled = m_across >= 0 && (a == m_across || a == m_loop.to.rank() - 1);
            const Index length = isTiled ? (m_loop.to.shape[a] + m_tileSide - 1) / m_tileSide : m_loop.to.shape[a];
            // Granlund and Montgomery's division by multiplying, exact for dividends below 2^31.
            const auto shift = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(length - 1)));
            const Index multiplier = (((Index{1} << shift) - length) << 32) / length + 1;
            const auto narrow = [](Index value) { return static_cast<cl_int>(value); };
            rows.push_back({narrow(length), static_cast<cl_uint>(multiplier), shift, narrow(m_loop.from.shape[a]),
                            narrow(axis < 0 ? 0 : m_remap.rollOf(axis)), narrow(m_loop.from.strides[a]),
                            narrow(m_loop.to.strides[a]), narrow(factorCount),
                            narrow(detrends ? m_remap.trend.memberStrides[axis] : 0), axis});
            factorCount += axis >= 0 && m_remap.hasFactor(axis) ? m_remap.factors[axis].size() : 0;
            m_groups *= length;
        }
        if (m_across < 0)
            m_groups = m_kernel.groupsFor((m_groups + m_items - 1) / m_items);
        m_axes = m_compute.table(reinterpret_cast<const std::byte*>(rows.data()),
                                 static_cast<Index>(rows.size() * sizeof(RemapAxisRow)));

        if (factorCount > 0) {
            const Array joined = Array::uninitialized(complexType(m_precision), {factorCount});
            for (int a = 0; a < m_loop.to.rank(); ++a) {
                if (const int axis = m_loop.axes[a]; m_remap.hasFactor(axis))
                    m_remap.factors[axis].copyTo(
                        joined.viewed({m_remap.factors[axis].shape(), {1}, rows[a].factorStart}));
            }
            m_factors = tableBuffer(joined);
        }
        if (detrends)
            m_trend = tableBuffer(m_remap.trend.coefficients.copy(complexType(m_precision)));
        if (m_remap.code)
            m_user = tableBuffer(m_remap.code->user);
    }

    template <class Real>
    void launch(const Memory& from, const Memory& to, const Shape& origin) {
        cl_int8 start{};
        std::transform(origin.begin(), origin.end(), start.s, [](Index index) { return static_cast<cl_int>(index); });
        const Shape& shape = m_loop.to.shape;
        const cl_int2 sizes{{static_cast<cl_int>(m_across < 0 ? elementCount(shape) : shape[m_across]),
                             static_cast<cl_int>(shape.back())}};
        m_compute.launch(m_kernel, m_groups, ClCompute::handle(from.values), ClCompute::handle(from.imaginary),
                         static_cast<cl_int>(m_loop.from.offset), ClCompute::handle(m_axes),
                         ClCompute::handle(m_factors), ClCompute::handle(m_trend), ClCompute::handle(m_user),
                         static_cast<Real>(m_remap.scale), static_cast<cl_int>(m_remap.projection.realLength), start,
                         ClCompute::handle(to.values), ClCompute::handle(to.imaginary),
                         static_cast<cl_int>(m_loop.to.offset), sizes);
    }

    ClCompute& m_compute;
    Remap m_remap;
    RemapLoop m_loop;
    Precision m_precision;
    /// The source's fastest axis if tiles are turned, else -1.
    int m_across = -1;
    Index m_tileSide = 0;
    /// Elements per work item. Several keep a GPU's memory busy, but only slow a CPU's compiler.
    Index m_items;
    ClKernel m_kernel;
    Index m_groups = 0;
    BufferPtr m_axes, m_factors, m_trend, m_user;
};

} // namespace

RemapKernel ClCompute::compile(const Remap& remap) {
    return ClRemapper(*this, remap);
}

} // namespace fftx
