#include "analysis/UnitNames.h"
#include "core/DTypes.h"
#include "core/Sampling.h"
#include "formats/Channels.h"
#include "formats/ResultWriters.h"
#include "formats/Save.h"
#include "formats/SaveTable.h"
#include "formats/gaps/Resampling.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

std::string headingWithUnit(const std::string& name, const std::string& unit) {
    const std::string suffix = " (" + unit + ")";
    return unit.empty() || unit == "unit" || name == unit || name.ends_with(suffix) ? name : name + suffix;
}

const ColumnInfo* columnWithRole(const SourceInfo& info, ColumnRole role) {
    const auto column = std::ranges::find(info.columns, role, &ColumnInfo::role);
    return column == info.columns.end() ? nullptr : &*column;
}

std::string timeHeadingOf(const SourceInfo& info, const Axis& axis) {
    const ColumnInfo* column = columnWithRole(info, ColumnRole::Time);
    // A name such as "Millis" would belie times that have been converted.
    const bool isApt =
        column && !column->name.starts_with("Column ") && (column->unit.empty() || column->unit == axis.unit);
    return axis.unit.empty() ? "sample" : headingWithUnit(isApt ? column->name : axis.name, axis.unit);
}

/// Of data without a channel axis: the channel that was chosen, or a table's only column.
std::string loneSignalName(const ResultOrigin& origin) {
    const SourceInfo& info = origin.info;
    if (const ChannelChoice choice = chooseChannels(info, origin.source.channel, false); choice.channels.size() == 1)
        return info.axes[info.channelAxis].labels[choice.channels.front()];
    const ColumnInfo* column = columnWithRole(info, ColumnRole::Values);
    return column ? column->name : "value";
}

/// Each complex column becomes its real and its imaginary part.
Array realColumnsOf(const Array& values) {
    if (!isComplex(values.dtype()))
        return values;
    const Array packed = values.copy(values.dtype());
    const DType part = realType(precisionOf(values.dtype()));
    return Array(part, Layout::packed({values.shape()[0], 2 * values.shape()[1]}), packed.base()).copy(part);
}

/// Data with gaps was filtered on a grid. This takes the result back to the rows that were read, with NaN where those
/// had no value. The times of `rows` count steps of that grid.
void returnToMeasuredRows(TimedRows& rows, const Job& job, int timeAxis, int columnAxis) {
    std::vector<double>& positions = rows.times;
    std::vector<Slice> slices = job.prepare.slice;
    slices.resize(job.data.shape().size());
    const Slice along = std::exchange(slices[timeAxis], {});
    const Sampling* sampling = job.data.sampling.get();
    if (!sampling || sampling->rows.isNull() || along.step != 1)
        return;

    const auto first = static_cast<double>(Layout::packed({job.data.values.shape()[timeAxis]}).sliced({along}).offset);
    Index firstRow = std::llround(first);
    if (const std::vector<double>& all = sampling->rowPositions; !all.empty()) {
        const auto begin = std::ranges::lower_bound(all, first - 0.5);
        const auto end = std::ranges::upper_bound(all, first + positions.back() + 0.5);
        if (begin >= end)
            throw Error(ErrorCode::Usage, "The selection lies in a gap, where nothing was measured.",
                        "Select a part that holds samples.");
        firstRow = begin - all.begin();
        positions.resize(end - begin);
        std::transform(begin, end, positions.begin(), [=](double position) { return position - first; });
    }
    const auto columnsOf = [&](const Array& values, Slice part) {
        slices[timeAxis] = part;
        return realColumnsOf(withChannelsLast(values.sliced(slices), {timeAxis}, columnAxis));
    };
    const Array measured = columnsOf(sampling->rows, {firstRow, firstRow + std::ssize(positions)});
    rows.values =
        filteredRows(measured, positions, columnsOf(job.data.values, along), rows.values).copy(rows.values.dtype());
}

} // namespace

void saveResultTable(const std::string& path, const FilterJob& job, const ResultOrigin& origin, const Dataset& result,
                     const BlockProducer& blocks) {
    const FilterGeometry geometry = filterGeometry(job);
    if (!geometry.grid.isLine()) {
        const std::vector<int>& axes = geometry.filteredAxes;
        return writeAtomically(path, [&](QIODevice& file) {
            blocks([&](const Shape&, const Array& plane) {
                TableWriter(file).write({.values = withChannelsLast(plane, {axes[0]}, axes[1])});
            });
        });
    }
    const int timeAxis = geometry.filteredAxes.front();
    int columnAxis = result.channelAxis == timeAxis ? -1 : result.channelAxis;
    for (const int axis : geometry.batchAxes)
        columnAxis = result.values.shape()[axis] > 1 ? axis : columnAxis;
    const Array values = withChannelsLast(result.values, {timeAxis}, columnAxis);
    const Index count = values.shape()[0];

    std::vector<std::string> headings;
    bool isDated = false;
    Axis axis = result.axes[timeAxis];
    const FilterOperation operation = operationOf(job.settings);
    const std::optional<double> seconds = unitFactor(axis.unit, "s");
    const bool hasLags = operation == FilterOperation::Autocorrelate || operation == FilterOperation::Magnitude;
    if (hasLags) {
        const Index zeroLag = operation == FilterOperation::Autocorrelate ? count / 2 : 0;
        axis.origin = -static_cast<double>(zeroLag) * axis.step;
        headings = {headingWithUnit("lag", axis.unit)};
    } else if (origin.info.startDate && seconds && timeAxis == 0) {
        axis = {.step = axis.step * *seconds, .origin = *origin.info.startDate + axis.origin * *seconds};
        const ColumnInfo* column = columnWithRole(origin.info, ColumnRole::Time);
        headings = {column && column->unit.empty() ? column->name : "date"};
        isDated = true;
    } else {
        headings = {timeHeadingOf(origin.info, axis)};
    }

    const bool keepsUnit = operation != FilterOperation::Phase && operation != FilterOperation::Autocorrelate;
    for (Index column = 0; column < values.shape()[1]; ++column) {
        const bool hasLabel = columnAxis >= 0 && column < std::ssize(result.axes[columnAxis].labels);
        const std::string name = hasLabel          ? result.axes[columnAxis].labels[column]
                                 : columnAxis >= 0 ? "signal " + std::to_string(column)
                                                   : loneSignalName(origin);
        const std::string unit = keepsUnit ? result.unit : "";
        if (geometry.grid.isReal)
            headings.push_back(headingWithUnit(name, unit));
        for (const char* part : {"Real", "Imag"}) {
            if (!geometry.grid.isReal)
                headings.push_back(headingWithUnit(columnAxis < 0 ? part : part + (' ' + name), unit));
        }
    }

    requireRoomOnDisk(path, 2 * double(count) * double(headings.size()));
    writeAtomically(path, [&](QIODevice& file) {
        std::optional<TableWriter> writer;
        blocks([&](const Shape& start, const Array& block) {
            TimedRows rows{std::vector<double>(block.shape()[timeAxis]),
                           realColumnsOf(withChannelsLast(block, {timeAxis}, columnAxis))};
            std::iota(rows.times.begin(), rows.times.end(), double(start[timeAxis]));
            if (!hasLags)
                returnToMeasuredRows(rows, job.job, timeAxis, columnAxis);
            for (double& time : rows.times)
                time = axis.origin + time * axis.step;
            if (!writer) {
                std::vector<double> telling = rows.times;
                if (block.shape()[timeAxis] < count)
                    telling.push_back(axis.origin + double(count - 1) * axis.step);
                writer.emplace(file, headings, telling, isDated);
            }
            writer->write(rows);
        });
    });
}

} // namespace fftx
