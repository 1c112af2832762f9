#include "formats/images/ValueScale.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace fftx {
namespace {

/// Double precision, made from each block of stored values as it is read.
class ConvertedSource final : public Source {
public:
    using Conversion = std::function<void(const Block&, const Array& stored, const Array& values)>;

    ConvertedSource(std::shared_ptr<Source> stored, Conversion convert)
        : Source(isComplex(stored->dtype()) ? DType::Complex128 : DType::Float64, stored->shape()),
          m_stored(std::move(stored)), m_convert(std::move(convert)) {}

    Array read(const Block& block, const Progress& progress) override {
        Array values = Array::uninitialized(dtype(), block.count);
        m_convert(block, m_stored->read(block, progress), values);
        return values;
    }

private:
    std::shared_ptr<Source> m_stored;
    Conversion m_convert;
};

ConvertedSource::Conversion lookingUp(const std::vector<double>& table) {
    return [table](const Block&, const Array& stored, const Array& values) {
        stored.copyTo(values);
        for (double& value : std::span(values.data<double>(), values.size()))
            value = table.at(std::size_t(value));
    };
}

ConvertedSource::Conversion unpackingBands(const std::vector<Packing>& packings) {
    return [packings](const Block& block, const Array& stored, const Array& values) {
        std::vector<Slice> band(block.count.size());
        for (Index i = 0; i < block.count.back(); ++i) {
            band.back() = {i, i + 1};
            const auto source =
                unpackedSource(std::make_shared<ArraySource>(stored.sliced(band)), packings[block.start.back() + i]);
            source->read(Block::whole(source->shape()), {}).copyTo(values.sliced(band));
        }
    };
}

template <class T>
bool areAllAlike(const std::vector<T>& items) {
    return std::ranges::adjacent_find(items, std::not_equal_to()) == items.end();
}

} // namespace

bool ValueScale::changesValues() const {
    return !table.empty() || std::ranges::any_of(packings, [](const Packing& packing) { return packing != Packing(); });
}

void applyValueScale(OpenedFile& opened, const ValueScale& scale) {
    if (!areAllAlike(scale.units))
        opened.info.channelUnits = scale.units;
    else if (!scale.units.empty())
        opened.info.unit = scale.units.front();
    if (!scale.changesValues())
        return;

    if (!scale.table.empty()) {
        opened.setSource(std::make_shared<ConvertedSource>(opened.source, lookingUp(scale.table)));
        return opened.addFact("Value scale", "the file's calibration curve");
    }
    const Packing& first = scale.packings.front();
    if (!first.missing.empty())
        opened.addFact("No-data value", fmt::format("{}", first.missing.front()));
    if (!areAllAlike(scale.packings)) {
        opened.setSource(std::make_shared<ConvertedSource>(opened.source, unpackingBands(scale.packings)));
        return opened.addFact("Value scale", "each band's own");
    }
    opened.setSource(unpackedSource(opened.source, first));
    if (first.scale != 1 || first.offset != 0)
        opened.addFact("Value scale", fmt::format("stored × {:.9g} {:+.9g}", first.scale, first.offset));
}

} // namespace fftx
