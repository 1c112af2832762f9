#include "io/containers/ArrayAxes.h"

#include "core/Text.h"
#include "io/AmbiguousFile.h"
#include "io/Calibration.h"
#include "io/SourceViews.h"
#include "io/containers/AxisVectors.h"
#include "io/containers/Positions.h"
#include "io/containers/StatedRate.h"
#include "io/table/Clock.h"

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
        for (const int axis : m_long) {
            if (!m_array.dimensions.empty())
                m_info.axes[axis].name = m_array.dimensions[axis].name;
            if (lowercase(m_request.settings.table.timeColumn) != "none")
                takeVector(axis);
        }
        if (m_stated && m_timeAxis < 0)
            takeStatedStep();
        if (m_timeAxis >= 0 && m_long.size() == 2)
            markChannels(m_long[m_long[0] == m_timeAxis ? 1 : 0]);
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
    const StoredArray* coordinateOf(int axis) const {
        const std::string name = m_array.dimensions.empty() ? "" : m_array.dimensions[axis].coordinate;
        const auto found = std::ranges::find(m_container.arrays, name, [](const auto& a) { return a.info.name; });
        const bool fits = found != m_container.arrays.end() && &*found != &m_array && found->isVector() &&
                          valueCountOf(found->info.shape) == double(m_info.shape[axis]);
        return fits ? &*found : nullptr;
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
        if (const StoredArray* coordinate = coordinateOf(axis)) {
            if (!takePositions(*coordinate, axis, true) && holdsTimes(*coordinate))
                refuseUnordered(*coordinate);
            return;
        }
        for (const StoredArray* vector : vectorsAlong(m_container, m_array, axis)) {
            const bool isTime = holdsTimes(*vector);
            // A count or a distance may rise too, and a stated rate is surer than those.
            if ((!isTime && m_stated && m_sampled >= 0) || (isTime && m_timeAxis >= 0) || !suits(*vector, axis) ||
                !startsRising(*vector, m_request.progress))
                continue;
            if (takePositions(*vector, axis, isTime))
                return;
            if (isTime)
                refuseUnordered(*vector);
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
        const bool isTime = found->axis.name == "time";
        if (!found->times.empty()) {
            const bool isOfSignal = m_opened.times.empty() && (isTime || (m_long.size() == 1));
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
        if (axis < 0 || !isUncalibrated(m_info.axes[axis]))
            return;
        m_timeAxis = axis;
        m_info.axes[axis] = {.name = "time", .step = m_stated->seconds, .unit = "s"};
        m_opened.addFact("Sample rate", fmt::format("{:.12g} Hz, from \"{}\"", 1 / m_stated->seconds, m_stated->name));
    }

    /// An axis with positions of its own is a second dimension, such as the length of a string, unless it is short.
    void markChannels(int axis) {
        if (m_info.shape[axis] <= mostChannels &&
            (isUncalibrated(m_info.axes[axis]) || m_info.shape[axis] <= fewChannels))
            m_opened.setChannels(axis);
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
    int m_timeAxis = -1;
    int m_unevenAxis = -1;
};

} // namespace

void calibrateArrayAxes(OpenedFile& opened, const OpenRequest& request, const Container& container,
                        const StoredArray& array) {
    AxisReader(opened, request, container, array).run();
}

} // namespace fftx
