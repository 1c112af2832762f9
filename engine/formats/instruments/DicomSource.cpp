#include "formats/instruments/DicomSource.h"

#include "core/DTypes.h"
#include "core/Layouts.h"

#include <algorithm>
#include <span>
#include <utility>

namespace fftx {
namespace {

Array lookedUpValues(const Array& stored, const std::vector<DicomLookup>& lookups) {
    Array values = Array::uninitialized(DType::UInt16, {stored.shape()[0], stored.shape()[1], std::ssize(lookups)});
    auto* target = values.data<std::uint16_t>();
    visitDType(stored.dtype(), [&]<class T>(T) {
        if constexpr (std::is_integral_v<T> && sizeof(T) <= 2) {
            for (const T number : std::span(stored.data<T>(), stored.size())) {
                for (const DicomLookup& lookup : lookups)
                    *target++ = lookup.entries[std::clamp(number - lookup.first, 0, int(lookup.entries.size()) - 1)];
            }
        }
    });
    return values;
}

void mergePadding(const Array& stored, std::pair<int, int> range) {
    visitDType(stored.dtype(), [&]<class T>(T) {
        if constexpr (std::is_integral_v<T>) {
            for (T& number : std::span(stored.data<T>(), stored.size())) {
                if (std::cmp_greater(number, range.first) && std::cmp_less_equal(number, range.second))
                    number = T(range.first);
            }
        }
    });
}

/// The widest that any frame needs.
DType dicomValueType(const DicomFrames& frames, const DicomValues& values) {
    if (!values.lookups.empty())
        return DType::UInt16;
    const auto stored = std::make_shared<ArraySource>(Array::zeros(frames.dtype(), {1}));
    DType widest = frames.dtype();
    for (const Packing& packing : values.packings)
        widest = std::max(widest, unpackedSource(stored, packing)->dtype());
    return widest;
}

Shape dicomShape(const DicomFrames& frames, const DicomValues& values, Shape shape) {
    shape.insert(shape.end(), {frames.shape()[0], frames.shape()[1]});
    if (frames.shape()[2] == 3 || values.lookups.size() == 3)
        shape.push_back(3);
    return shape;
}

class DicomSource final : public Source {
public:
    DicomSource(DicomFrames frames, DicomValues values, const Shape& frameShape, std::vector<Index> frameOrder)
        : Source(dicomValueType(frames, values), dicomShape(frames, values, frameShape)), m_frames(std::move(frames)),
          m_values(std::move(values)), m_frameLayout(Layout::packed(frameShape)), m_frameOrder(std::move(frameOrder)) {}

    Array read(const Block& block, const Progress& progress) override {
        const int rowAxis = m_frameLayout.rank();
        const bool isColour = std::ssize(shape()) > rowAxis + 2;
        const Block part{{0, block.start[rowAxis + 1], isColour ? block.start.back() : 0},
                         {block.count[rowAxis], block.count[rowAxis + 1], isColour ? block.count.back() : 1}};
        const Shape frameCounts(block.count.begin(), block.count.begin() + rowAxis);
        const Index first = m_frameLayout.offsetOf(Shape(block.start.begin(), block.start.begin() + rowAxis));

        Array values = Array::uninitialized(dtype(), block.count);
        Layout target = Layout::packed(part.count);
        Shape position(rowAxis, 0);
        do {
            if (target.offset > 0)
                progress.report("Reading frames", double(target.offset) / double(values.size()));
            const Index place = first + m_frameLayout.offsetOf(position);
            const Index frame = m_frameOrder.empty() ? place : m_frameOrder[place];
            frameValues(frame, block.start[rowAxis], part).copyTo(values.viewed(target));
            target.offset += elementCount(part.count);
        } while (advance(position, frameCounts));
        return values;
    }

private:
    Array frameValues(Index frame, Index firstRow, const Block& part) const {
        Array stored = m_frames.read(frame, firstRow, part.count[0]);
        if (m_values.paddingRange)
            mergePadding(stored, *m_values.paddingRange);
        if (!m_values.lookups.empty())
            stored = lookedUpValues(stored, m_values.lookups);
        const Packing& packing = m_values.packings[m_values.packings.size() > 1 ? frame : 0];
        return unpackedSource(std::make_shared<ArraySource>(stored), packing)->read(part, {});
    }

    DicomFrames m_frames;
    DicomValues m_values;
    Layout m_frameLayout;
    std::vector<Index> m_frameOrder;
};

} // namespace

std::shared_ptr<Source> dicomSource(DicomFrames frames, DicomValues values, const Shape& frameShape,
                                    std::vector<Index> frameOrder) {
    return std::make_shared<DicomSource>(std::move(frames), std::move(values), frameShape, std::move(frameOrder));
}

} // namespace fftx
