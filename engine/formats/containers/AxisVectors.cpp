#include "formats/containers/AxisVectors.h"

#include "analysis/UnitNames.h"
#include "core/DTypes.h"
#include "formats/containers/ArrayValues.h"
#include "formats/table/Table.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// The length of the start that two names share: "run2" goes with "t2" by its end, and with "/a/t" by its group.
std::pair<Index, Index> nearness(const std::string& a, const std::string& b) {
    return {std::ranges::mismatch(a, b).in1 - a.begin(),
            std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin()};
}

/// Integers are subtracted as they are, because long double does not hold 64 bits on every system.
template <class Number>
void takeOffsets(VectorPart& part, const Array& values, const Array& head) {
    const Array packed = values.copy(dtypeOf<Number>());
    const Number first = *head.copy(dtypeOf<Number>()).template data<Number>();
    using Distance = std::conditional_t<std::is_integral_v<Number>, std::uint64_t, double>;
    part.offsets.resize(packed.size());
    std::transform(packed.data<Number>(), packed.data<Number>() + packed.size(), part.offsets.begin(),
                   [&](Number value) {
                       return value < first ? -double(Distance(first) - Distance(value))
                                            : double(Distance(value) - Distance(first));
                   });
}

} // namespace

bool isNamedAsTime(const StoredArray& vector) {
    static const QRegularExpression compound(
        "^(?:t|time)(?:t|s|v|vec|vector|axis|base|out|arr|array|stamps?|steps?)?$");
    const std::vector<std::string> words = vector.words();
    const auto matches = [](const std::string& word) {
        return compound.match(QString::fromStdString(word)).hasMatch();
    };
    return isTimeName(vector.leaf()) || (!words.empty() && (matches(words.front()) || matches(words.back())));
}

bool holdsTimes(const StoredArray& vector) {
    const std::string type = vector.attributes.text("kind") + vector.info.storedType;
    if (type.starts_with("datetime64") || type.starts_with("timedelta64"))
        return true;
    const std::string unit = statedUnit(vector.attributes);
    return unit.empty() ? isNamedAsTime(vector) : unitFactor(unit.substr(0, unit.find(' ')), "s").has_value();
}

VectorPart readVectorPart(const StoredArray& vector, Index start, Index count, const Progress& progress) {
    const std::shared_ptr<Source> source = unpackedValues(vector);
    const auto read = [&](Index from, Index length) {
        Block block = Block::whole(source->shape());
        const auto axis = std::ranges::max_element(block.count) - block.count.begin();
        block.start[axis] = from;
        block.count[axis] = length;
        return source->read(block, progress);
    };
    const Array values = read(start, count);
    const Array head = start == 0 ? values.sliced(std::vector<Slice>(values.rank(), {0, 1})) : read(0, 1);
    VectorPart part{*head.copy(DType::LongDouble).data<long double>()};
    if (source->dtype() == DType::Int64)
        takeOffsets<std::int64_t>(part, values, head);
    else if (source->dtype() == DType::UInt64)
        takeOffsets<std::uint64_t>(part, values, head);
    else
        takeOffsets<double>(part, values, head);
    if (source->dtype() == DType::Float32)
        part.rounding = std::numeric_limits<float>::epsilon() *
                        double(std::max(std::abs(part.first), std::abs(part.first + part.offsets.back())));
    return part;
}

bool startsRising(const StoredArray& vector, const Progress& progress) {
    if (vector.info.storedType.starts_with("complex") || vector.info.storedType == "bool")
        return false;
    try {
        const Index count = std::min<Index>(4096, Index(valueCountOf(vector.info.shape)));
        const std::vector<double> offsets = readVectorPart(vector, 0, count, progress).offsets;
        Index rises = 0;
        for (Index i = 1; i < count; ++i) {
            if (!(offsets[i] >= offsets[i - 1]))
                return false;
            rises += offsets[i] > offsets[i - 1] ? 1 : 0;
        }
        // A coarse clock stamps many samples alike, but so does a flag that is raised once.
        return rises > 0 && (holdsTimes(vector) || rises == count - 1);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Cancelled)
            throw;
        return false;
    }
}

Index writtenLengthOf(StoredArray vector, const Progress& progress) {
    const auto total = Index(valueCountOf(vector.info.shape));
    if (total < 3 || vector.info.storedType.starts_with("complex"))
        return total;
    // A compressed one must not be unpacked again for each look.
    vector.open = [source = vector.open()] { return source; };
    const auto isWritten = [&](Index position) {
        const VectorPart part = readVectorPart(vector, position, 1, progress);
        const double size = std::abs(double(part.first) + part.offsets[0]);
        return size > 0 && size < 9e36;
    };
    if (isWritten(total - 1) || isWritten(total - 2))
        return total;
    Index written = 1;
    for (Index unwritten = total - 2; written < unwritten;) {
        const Index middle = (written + unwritten) / 2;
        if (isWritten(middle))
            written = middle + 1;
        else
            unwritten = middle;
    }
    return written;
}

std::vector<const StoredArray*> vectorsAlong(const Container& container, const StoredArray& array, int axis) {
    const std::string group = array.group();
    const std::string dimension = array.dimensions.empty() ? "" : array.dimensions[axis].name;
    std::vector<const StoredArray*> found;
    for (const StoredArray& other : container.arrays) {
        const bool isOfOtherDimension =
            !dimension.empty() && other.dimensions.size() == 1 && other.dimensions[0].name != dimension;
        if (&other != &array && other.isVector() && valueCountOf(other.info.shape) == double(array.info.shape[axis]) &&
            !isOfOtherDimension && (other.group() == group || (group.starts_with(other.group()) && holdsTimes(other))))
            found.push_back(&other);
    }
    std::ranges::stable_sort(found, std::greater(), [&](const StoredArray* vector) {
        const auto [start, end] = nearness(vector->info.name, array.info.name);
        return std::tuple(holdsTimes(*vector), vector->leaf() != "T", vector->group().size(), start + end);
    });
    found.resize(std::min<std::size_t>(found.size(), 8));
    return found;
}

bool hasTimeVector(const Container& container, const StoredArray& array, const Progress& progress) {
    const Shape& shape = array.info.shape;
    const auto vectors = vectorsAlong(container, array, int(std::ranges::max_element(shape) - shape.begin()));
    // Beside other times, T is a temperature.
    return (!holdsTimes(array) || array.leaf() == "T") && std::ranges::any_of(vectors, [&](const StoredArray* vector) {
               return holdsTimes(*vector) && startsRising(*vector, progress);
           });
}

} // namespace fftx
