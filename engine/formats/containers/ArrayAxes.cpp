#include "formats/containers/ArrayAxes.h"

#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/Calibration.h"
#include "formats/SourceViews.h"
#include "formats/containers/ArrayValues.h"
#include "formats/containers/AxisVectors.h"
#include "formats/containers/Positions.h"
#include "formats/containers/StatedRate.h"
#include "formats/table/Clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

class AxisReader {
public:
    AxisReader(OpenedFile& opened, const OpenRequest& request, const Container& container, const StoredArray& array)
        : m_opened(opened), m_info(opened.info), m_request(request), m_container(container), m_array(array),
          m_long(longAxesOf(m_info.shape)), m_sampled(sampledAxisOf(m_info.shape)),
          m_stated(statedStepOf(container, array)) {}

    void run() {
        if (m_sampled >= 0 && heedsVectors())
            dropUnwrittenEnd();
        for (const int axis : m_long) {
            if (!m_array.dimensions.empty())
                m_info.axes[axis].name = m_array.dimensions[axis].name;
            if (heedsVectors())
                takeVector(axis);
        }
        if (m_timeAxis < 0 && m_long.size() == 2 && m_sampled >= 0 && heedsVectors())
            takeTimeColumn();
        if (m_stated && m_timeAxis < 0 && !isField())
            takeStatedStep();
        else if (m_stated && !m_stated->isBare && m_timeAxis >= 0)
            compareWithStatedStep();
        if (m_timeAxis < 0)
            takeStatedSpacings();
        if (m_long.size() == 2)
            markChannels();
        if (!m_opened.times.empty() && m_unevenAxis > 0)
            bringToFront(m_unevenAxis);
        constexpr auto ratesOfVersion1 = nameList("fs", "Fs", "FS", "sample_rate", "sampling_rate", "samplerate",
                                                  "sampleRate", "SampleRate", "Tinterval", "Xspacing");
        const bool isNested = m_array.group().ends_with('.');
        if (!std::ranges::all_of(m_info.axes, isUncalibrated) &&
            (!m_stated || isNested || std::ranges::count(ratesOfVersion1, m_stated->name) == 0))
            m_info.stepInVersion1 = 1;
        // Only the rows of a picture have a top and a bottom.
        for (int axis = 0; axis < std::ssize(m_info.axes); ++axis)
            m_info.axes[axis].runsUpward &= m_long.size() >= 2 && axis == m_long.end()[-2] && m_info.channelAxis < 0;
    }

private:
    bool hasSolversStep() const { return m_stated && lowercase(m_stated->name) == "dt"; }
    bool heedsVectors() const { return lowercase(m_request.settings.table.timeColumn) != "none"; }

    /// A simulation saves its time step beside a field that has only axes of space.
    bool isField() const {
        const std::size_t rank = m_long.size();
        const bool countsRows = std::ranges::any_of(
            m_container.arrays, [](const StoredArray& other) { return lowercase(other.leaf()) == "ny"; });
        if (hasSolversStep() && (rank >= 3 || (rank == 2 && countsRows) || statedSpacingOf(m_container, m_array, 'x')))
            return true;
        return rank > 1 && rank <= 3 && statedSpacingOf(m_container, m_array, "xyz"[rank - 1]);
    }

    /// The elements of an array from its first along one axis.
    static StoredArray lineOf(StoredArray array, int axis, Index length) {
        Block line{Shape(array.info.shape.size(), 0), Shape(array.info.shape.size(), 1)};
        line.count[axis] = length;
        array.info.shape = line.count;
        array.open = [whole = array.open, line] { return croppedSource(whole(), line); };
        return array;
    }

    /// A logger that made its arrays in advance, and stopped early, leaves zeros in them.
    void dropUnwrittenEnd() {
        const std::vector<const StoredArray*> vectors = vectorsAlong(m_container, m_array, m_sampled);
        if (vectors.empty() || !holdsTimes(*vectors.front()) || vectors.front()->leaf() == "T")
            return;
        const StoredArray& times = *vectors.front();
        const Index total = m_info.shape[m_sampled];
        const Index written = total < 32 ? total : writtenLengthOf(times, m_request.progress);
        const StoredArray start = lineOf(times, longAxesOf(times.info.shape).front(), written);
        if (written == total || written < 16 || !startsRising(start, m_request.progress))
            return;
        Block part = Block::whole(m_info.shape);
        part.count[m_sampled] = written;
        m_opened.setSource(croppedSource(m_opened.source, part));
        m_info.warnings.push_back(fmt::format(R"(The last {} of {} samples have no time in "{}", and were left out.)",
                                              total - written, total, times.info.name));
        m_writtenTimes = start;
    }

    /// One element more than the axis has are the edges of its bins.
    const StoredArray* coordinateOf(int axis) const {
        const std::string name = m_array.dimensions.empty() ? "" : m_array.dimensions[axis].coordinate;
        const auto found = std::ranges::find(m_container.arrays, name, [](const auto& a) { return a.info.name; });
        if (found == m_container.arrays.end() || &*found == &m_array || !found->isVector())
            return nullptr;
        const double surplus = valueCountOf(found->info.shape) - double(m_info.shape[axis]);
        return surplus == 0 || surplus == 1 ? &*found : nullptr;
    }

    std::vector<std::string> labelsOf(int axis) const {
        const auto found =
            m_container.labels.find(m_array.dimensions.empty() ? "" : m_array.dimensions[axis].coordinate);
        std::vector<std::string> labels =
            found == m_container.labels.end() ? std::vector<std::string>() : found->second();
        if (std::ssize(labels) != m_array.info.shape[axis])
            return {};
        labels.erase(labels.begin(), labels.end() - m_info.shape[axis]);
        return labels;
    }

    /// Where two axes are as long, the vector must show which it means: as in meshgrid, x runs along the rows.
    bool suits(const StoredArray& vector, int axis) const {
        const Shape& shape = m_info.shape;
        if (std::ranges::count(shape, shape[axis]) == 1)
            return true;
        const std::vector<std::string> words = vector.words();
        const auto fromEnd = std::size_t(m_long.end() - std::ranges::find(m_long, axis) - 1);
        return fromEnd < 3 && !words.empty() && words.front() == std::string(1, "xyz"[fromEnd]);
    }

    void takeVector(int axis) {
        if (m_writtenTimes && axis == m_sampled) {
            if (!takePositions(*m_writtenTimes, axis, true))
                refuseUnordered(*m_writtenTimes);
            return;
        }
        if (const StoredArray* coordinate = coordinateOf(axis)) {
            const Index length = m_info.shape[axis];
            const int along = longAxesOf(coordinate->info.shape).front();
            if (!takePositions(lineOf(*coordinate, along, length), axis, true) && holdsTimes(*coordinate))
                refuseUnordered(*coordinate);
            if (coordinate->info.shape[along] > length && !isUncalibrated(m_info.axes[axis]))
                m_info.axes[axis].origin += m_info.axes[axis].step / 2;
            return;
        }
        for (const StoredArray* vector : vectorsAlong(m_container, m_array, axis)) {
            const bool isTime = holdsTimes(*vector);
            // A count, a temperature T or the times of events may rise too, and a stated rate is surer than those.
            const bool isPlainlyTime =
                isTime && vector->leaf() != "T" && !(vector->words().size() > 1 && vector->words().back() == "times");
            const std::string name = lowercase(vector->leaf());
            const bool isOfSpace = hasSolversStep() && (name == "x" || name == "y" || name == "z" || name == "r" ||
                                                        unitFactor(statedUnit(vector->attributes), "m"));
            if ((!isPlainlyTime && !isOfSpace && m_stated && m_sampled >= 0) || (isTime && m_timeAxis >= 0) ||
                !suits(*vector, axis) || !startsRising(*vector, m_request.progress))
                continue;
            if (takePositions(*vector, axis, isTime))
                return;
            if (isTime)
                refuseUnordered(*vector);
        }
        takeGrid(axis);
    }

    /// meshgrid and ndgrid give each coordinate the shape of the field.
    void takeGrid(int axis) {
        constexpr auto names = nameList("x", "y", "xx", "yy", "lon", "lat");
        for (const StoredArray& grid : m_container.arrays) {
            if (m_long.size() != 2 || &grid == &m_array || grid.info.shape != m_array.info.shape ||
                grid.group() != m_array.group() || std::ranges::count(names, lowercase(grid.leaf())) == 0)
                continue;
            const StoredArray line = lineOf(grid, axis, m_info.shape[axis]);
            const int other = m_long[m_long[0] == axis ? 1 : 0];
            if (startsRising(line, m_request.progress) &&
                readVectorPart(lineOf(grid, other, 2), 0, 2, m_request.progress).offsets[1] == 0 &&
                takePositions(line, axis, false))
                return;
        }
    }

    /// As in a table, the first of a few columns holds the times, unless the second counts just as it does.
    void takeTimeColumn() {
        const int across = m_long[m_long[0] == m_sampled ? 1 : 0];
        const Index length = m_info.shape[m_sampled];
        if (m_info.shape[across] > fewChannels || length < 32 || !m_info.axes[m_sampled].unit.empty())
            return;
        Block rest = Block::whole(m_info.shape);
        rest.start[across] = 1;
        --rest.count[across];
        StoredArray others{m_array.info, [&] { return croppedSource(m_opened.source, rest); }};
        StoredArray times = lineOf({m_array.info, [&] { return m_opened.source; }}, m_sampled, length);
        const auto start = [&](const StoredArray& column) {
            return readVectorPart(column, 0, 32, m_request.progress).offsets;
        };
        if (!startsRising(times, m_request.progress) || start(times) == start(lineOf(others, m_sampled, length)))
            return;
        const std::vector<std::string> labels = labelsOf(across);
        times.info.name = labels.empty() ? "time, the first column" : labels.front();
        const bool isNamed = !labels.empty() && holdsTimes(times);
        if ((isNamed || ticksLikeAClock(times)) && takePositions(times, m_sampled, true))
            m_opened.setSource(croppedSource(m_opened.source, rest));
    }

    /// A slow signal rises too, but not in like steps, nor in those of the stated rate.
    bool ticksLikeAClock(const StoredArray& column) const {
        const Index count = std::min<Index>(4096, m_info.shape[m_sampled]);
        std::vector<double> steps = readVectorPart(column, 0, count, m_request.progress).offsets;
        std::adjacent_difference(steps.begin(), steps.end(), steps.begin());
        std::ranges::sort(steps);
        const double usual = steps[count / 2];
        const double decades = m_stated ? std::log10(usual / m_stated->seconds) : 0;
        return steps[count / 5] > 0.8 * usual && steps[count * 4 / 5] < 1.2 * usual &&
               std::abs(std::remainder(decades, 3)) < 0.01;
    }

    void takeStatedSpacings() {
        for (std::size_t i = 0; i < std::min<std::size_t>(3, m_long.size()); ++i) {
            Axis& axis = m_info.axes[m_long[m_long.size() - 1 - i]];
            if (const auto stated = axis.unit.empty() ? statedSpacingOf(m_container, m_array, "xyz"[i]) : std::nullopt)
                axis = *stated;
        }
    }

    [[noreturn]] void refuseUnordered(const StoredArray& times) const {
        throw AmbiguousFile(
            m_request.file.error(fmt::format("has times, \"{}\", that go back or are missing", times.info.name),
                                 "Save each run by itself, or take the samples in their order and give the rate "
                                 "(--time-column none --rate HZ)."),
            {{"Ignore the times", {{"time-column", "none"}}}});
    }

    /// An uneven vector counts only if it `isSure` to be the axis.
    bool takePositions(const StoredArray& vector, int axis, bool isSure) {
        const bool takesStep = m_stated && holdsTimes(vector);
        std::optional<TableTime> found =
            readPositions(m_request, m_container, vector, takesStep ? std::optional(m_stated->seconds) : std::nullopt,
                          [&] { return firstSamples(axis); });
        if (!found)
            return false;
        const bool isTime = holdsTimes(vector);
        m_info.axes[axis].runsUpward = found->axis.runsUpward;
        if (!found->times.empty()) {
            const bool isOfSignal =
                m_opened.times.empty() && (isTime || (m_long.size() == 1 && (isSure || found->axis.unit != "unit")));
            if (!isOfSignal && isSure)
                m_info.warnings.push_back(
                    fmt::format("The positions in \"{}\" are uneven, so that axis counts samples.", vector.info.name));
            if (!isOfSignal)
                return isSure;
            m_opened.times = std::move(found->times);
            m_info.gaps = found->gaps;
            m_unevenAxis = axis;
        }
        // Plain counts say no more than the axis did.
        if (found->axis.unit == "unit" && found->axis.step == 1)
            found->axis.unit.clear();
        m_info.axes[axis] = found->axis;
        m_timeAxis = isTime ? axis : m_timeAxis;
        m_info.startDate = found->startDate ? found->startDate : m_info.startDate;
        m_opened.addFact(isTime ? "Times" : fmt::format("Positions {}", axis),
                         fmt::format("from \"{}\"", vector.info.name));
        if (found->assumesSeconds)
            m_info.assumptions.push_back(secondsAssumption(m_request.file));
        std::ranges::move(found->facts, std::back_inserter(m_info.facts));
        std::ranges::move(found->warnings, std::back_inserter(m_info.warnings));
        return true;
    }

    std::vector<double> firstSamples(int axis) const {
        Block line{Shape(m_info.shape.size(), 0), Shape(m_info.shape.size(), 1)};
        line.count[axis] = std::min(m_info.shape[axis], Index(StampedRows::mostRows));
        std::vector<double> samples(line.count[axis]);
        m_opened.source->read(line, m_request.progress).copyTo(Array::wrap(samples.data(), line.count));
        return samples;
    }

    /// Beside a matrix, a rate could belong to either axis, unless one is named or is plainly the longer.
    void takeStatedStep() {
        const auto named = std::ranges::find(m_info.axes, "time", &Axis::name);
        const int axis = named != m_info.axes.end() ? int(named - m_info.axes.begin()) : m_sampled;
        const auto isBare = [&](int other) { return isUncalibrated(m_info.axes[other]) && labelsOf(other).empty(); };
        if (named == m_info.axes.end() && m_long.size() == 2 && std::ranges::all_of(m_long, isBare))
            m_info.stepBesideMatrix = m_stated->seconds;
        if (!m_info.stepBesideMatrix && (axis < 0 || !isUncalibrated(m_info.axes[axis])))
            return;
        askIfUnitIsTheSteps();
        m_opened.addFact("Sample rate", statedRateText());
        if (axis >= 0)
            takeStatedStepAlong(axis);
    }

    /// "units" of "ms" beside "dt" may be that of the step, or of a signal of intervals.
    void askIfUnitIsTheSteps() const {
        const auto group = m_container.groups.find(m_array.group());
        const std::string unit = group == m_container.groups.end() ? "" : statedUnit(group->second);
        const double seconds = unitFactor(unit, "s").value_or(1);
        if (!m_stated->isBare || seconds == 1 || m_request.settings.rateHz)
            return;
        const std::string rate = fmt::format("{:.12g}", 1 / (m_stated->seconds * seconds));
        const std::string bareRate = fmt::format("{:.12g}", 1 / m_stated->seconds);
        throw AmbiguousFile(
            m_request.file.error(
                fmt::format(R"(states the unit {}, which could be that of "{}" or of the values)", unit,
                            m_stated->name),
                fmt::format("Give the rate (--rate {}, or --rate {} if the step is in seconds).", rate, bareRate)),
            {{"Step in " + unit, {{"rate", rate}}}, {"Step in seconds", {{"rate", bareRate}}}});
    }

    /// Times that are a row's length apart, or more for a few long rows, stamp blocks of samples, and the rate runs
    /// along each.
    void compareWithStatedStep() {
        const Axis& timed = m_info.axes[m_timeAxis];
        const double ratio = timed.step / m_stated->seconds;
        if (timed.unit != "s" || std::abs(ratio - 1) < 0.05)
            return;
        const int other = m_long.size() == 2 ? m_long[m_long[0] == m_timeAxis ? 1 : 0] : -1;
        const double rowsPerStep = other < 0 ? 0 : ratio / double(m_info.shape[other]);
        if (rowsPerStep < 0.98 || (rowsPerStep > 1.02 && other != m_sampled) || !isUncalibrated(m_info.axes[other])) {
            if (m_opened.times.empty())
                m_info.warnings.push_back(
                    fmt::format(R"(The times are {:.6g} s apart, and were used, although "{}" gives {:.6g} s.)",
                                timed.step, m_stated->name, m_stated->seconds));
            return;
        }
        m_info.axes[m_timeAxis] = {};
        m_opened.times.clear();
        m_info.gaps = {};
        m_opened.addFact("Sample rate", statedRateText() + ", within the blocks that the times stamp");
        takeStatedStepAlong(other);
    }

    void takeStatedStepAlong(int axis) {
        m_timeAxis = axis;
        m_info.axes[axis] = {.name = "time", .step = m_stated->seconds, .unit = "s"};
    }

    std::string statedRateText() const {
        return fmt::format("{:.12g} Hz, from \"{}\"", 1 / m_stated->seconds, m_stated->name);
    }

    /// An axis with positions of its own is a second dimension, such as the length of a string, unless it is short.
    void markChannels() {
        for (const int axis : m_long) {
            std::vector<std::string> labels = labelsOf(axis);
            const Index length = m_info.shape[axis];
            const bool crossesTime = m_timeAxis >= 0 && axis != m_timeAxis && length <= mostChannels &&
                                     (isUncalibrated(m_info.axes[axis]) || length <= fewChannels);
            // numpy.savez(file, t, x) names the times "arr_0".
            const bool crossesPositions = m_sampled >= 0 && axis != m_sampled &&
                                          (length <= fewChannels || m_info.axes[m_sampled].name.starts_with("arr_")) &&
                                          isUncalibrated(m_info.axes[axis]) && !isUncalibrated(m_info.axes[m_sampled]);
            if (crossesTime || crossesPositions || (!labels.empty() && m_timeAxis < 0))
                return m_opened.setChannels(axis, std::move(labels));
        }
    }

    /// Gaps are mended along the first axis.
    void bringToFront(int axis) {
        std::vector<AxisSource> order(m_info.shape.size());
        for (int i = 0; i < std::ssize(order); ++i)
            order[i].axis = i == 0 ? axis : i <= axis ? i - 1 : i;
        m_opened.setSource(rearrangedSource(m_opened.source, order));
        std::rotate(m_info.axes.begin(), m_info.axes.begin() + axis, m_info.axes.begin() + axis + 1);
        m_info.channelAxis += m_info.channelAxis >= 0 && m_info.channelAxis < axis ? 1 : 0;
        m_long = longAxesOf(m_info.shape);
        m_opened.addFact("Axes", "the uneven one was moved to the front");
    }

    static constexpr Index mostChannels = Index(1) << 20;

    OpenedFile& m_opened;
    SourceInfo& m_info;
    const OpenRequest& m_request;
    const Container& m_container;
    const StoredArray& m_array;
    std::vector<int> m_long;
    int m_sampled;
    std::optional<StatedStep> m_stated;
    std::optional<StoredArray> m_writtenTimes;
    int m_timeAxis = -1;
    int m_unevenAxis = -1;
};

} // namespace

void calibrateArrayAxes(OpenedFile& opened, const OpenRequest& request, const Container& container,
                        const StoredArray& array) {
    AxisReader(opened, request, container, array).run();
}

} // namespace fftx
