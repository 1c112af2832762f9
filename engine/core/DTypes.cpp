#include "core/DTypes.h"

#include "core/Names.h"

#include <fmt/format.h>

namespace fftx {
namespace {

template <class Target, class Source>
Target convertElement(Source value) {
    if constexpr (isComplexValue<Source> && !isComplexValue<Target>)
        return static_cast<Target>(value.real());
    else if constexpr (!isComplexValue<Source> && isComplexValue<Target>)
        return Target(static_cast<typename Target::value_type>(value));
    else
        return static_cast<Target>(value);
}

template <class Source, class Target>
void convertRow(const std::byte* source, Index sourceStride, std::byte* target, Index targetStride, Index count) {
    const auto* from = reinterpret_cast<const Source*>(source);
    auto* to = reinterpret_cast<Target*>(target);
    if (sourceStride == 1 && targetStride == 1) {
        for (Index i = 0; i < count; ++i)
            to[i] = convertElement<Target>(from[i]);
    } else {
        for (Index i = 0; i < count; ++i)
            to[i * targetStride] = convertElement<Target>(from[i * sourceStride]);
    }
}

} // namespace

Index elementBytes(DType dtype) {
    return visitDType(dtype, [](auto element) { return static_cast<Index>(sizeof element); });
}

bool isComplex(DType dtype) {
    return dtype >= DType::Complex64;
}

RowConverter rowConverter(DType source, DType target) {
    return visitDType(source, [&]<class Source>(Source) {
        return visitDType(target, [&]<class Target>(Target) -> RowConverter {
            if constexpr (std::is_same_v<Source, Target> || !std::is_integral_v<Target>)
                return convertRow<Source, Target>;
            else
                throw Error(ErrorCode::Usage, fmt::format("Cannot convert {} to {}.", nameOf(source), nameOf(target)));
        });
    });
}

} // namespace fftx
