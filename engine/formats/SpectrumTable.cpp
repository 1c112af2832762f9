#include "formats/SpectrumTable.h"

#include "analysis/Units.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "formats/CsvText.h"
#include "formats/Save.h"
#include "products/ChannelUnits.h"

#include <fmt/format.h>

#include <QIODevice>

namespace fftx {
namespace {

/// Spreadsheets stop at 16384 columns, and people long before.
constexpr Index mostSpectrumColumns = 256;

class SpectrumCsv {
public:
    SpectrumCsv(const Result& result, const LevelOptions& options)
        : m_result(result), m_job(result.resolved), m_scale(options.scale), m_channelAxis(channelAxisOf(result)),
          m_foldedAxis(options.oneSided ? halvedAxis(m_job.spec) : -1), m_stored(m_job.spec.outputShape()),
          m_columns(m_stored.size(), 1) {
        if (m_job.segmentAxis >= 0 && options.averaged)
            m_stored[m_job.segmentAxis] = 1;
        m_rows = m_stored;
        for (const std::string& unit : channelUnitsOf(result))
            m_units.push_back(levelUnit(result, m_scale, unit));
        for (int axis : m_job.spec.axes)
            m_rows[axis] = axis == m_foldedAxis ? m_rows[axis] : m_job.spec.shape[axis];
        const bool isSpectrogram = m_job.segmentAxis >= 0 && !options.averaged;
        const int first = m_job.spec.axes.front();
        if (m_job.spec.axes.size() == 1 && !isSpectrogram &&
            elementCount(m_stored) / m_stored[first] <= mostSpectrumColumns) {
            std::swap(m_rows, m_columns);
            std::swap(m_rows[first], m_columns[first]);
        }
        for (int axis = 0; axis < std::ssize(m_rows); ++axis) {
            if (m_rows[axis] > 1 || isTransformed(m_job.spec, axis))
                m_rowAxes.push_back(axis);
        }
    }

    /// The rows of the levels that start at `corner`, after the header if they are the first.
    void write(QIODevice& file, const Array& piece, const Shape& corner) const {
        std::string text = corner == Shape(corner.size()) ? header() : "";
        Shape rows = m_rows;
        for (int axis : m_rowAxes)
            rows[axis] = isTransformed(m_job.spec, axis) ? rows[axis] : piece.shape()[axis];
        Shape row(m_rows.size());
        Shape column(m_rows.size());
        Shape index = row;
        do {
            for (int axis : m_rowAxes)
                index[axis] = appendCoordinate(text, axis, corner[axis] + row[axis]) - corner[axis];
            const double* const levels = &piece.at<double>(stored(index));
            do {
                fmt::format_to(std::back_inserter(text), "{},",
                               levels[piece.layout().offsetOf(column) - piece.layout().offset]);
            } while (advance(column, m_columns));
            if (hasUnitColumn())
                text += csvText(m_units[corner[m_channelAxis] + row[m_channelAxis]]) + ',';
            text.back() = '\n';
            if (text.size() > 1 << 20) {
                file.write(text.data(), std::ssize(text));
                text.clear();
            }
        } while (advance(row, rows));
        // Any failure so far shows here, and spares the pieces that are still to come.
        if (file.write(text.data(), std::ssize(text)) < 0)
            throw Error(ErrorCode::Output, "The levels cannot be written.");
    }

private:
    /// A bin in the half that r2c leaves out has the level of its mirror image.
    Shape stored(Shape index) const {
        if (const int halved = halvedAxis(m_job.spec); halved >= 0 && index[halved] >= m_stored[halved]) {
            for (int axis : m_job.spec.axes)
                index[axis] = (m_job.spec.shape[axis] - index[axis]) % m_job.spec.shape[axis];
        }
        return index;
    }

    /// Where one column holds the levels of channels that differ in unit, each row names its own.
    bool hasUnitColumn() const { return m_units.size() > 1 && m_rows[m_channelAxis] > 1 && m_scale != Scale::Raw; }

    std::string columnName(const Shape& column) const {
        const bool hasOwnUnit = m_units.size() > 1 && !hasUnitColumn();
        const std::string unit = hasUnitColumn() ? "" : m_units[hasOwnUnit ? column[m_channelAxis] : 0];
        std::string name = levelName(m_scale);
        for (int axis = 0; axis < std::ssize(column); ++axis) {
            if (m_columns[axis] > 1)
                name += " " + (axis == m_channelAxis && !unit.empty()
                                   ? channelName(m_result, column[axis])
                                   : positionLabel(m_job.outputAxes[axis], column[axis]));
        }
        return withUnit(name, unit);
    }

    std::string header() const {
        std::string text;
        for (int axis : m_rowAxes)
            text += csvText(withUnit(m_job.outputAxes[axis].name, m_job.outputAxes[axis].unit)) + ',';
        Shape column(m_columns.size());
        do {
            text += csvText(columnName(column)) + ',';
        } while (advance(column, m_columns));
        text += hasUnitColumn() ? "unit," : "";
        text.back() = '\n';
        return text;
    }

    /// Returns the array index of the axis's `row`-th entry.
    Index appendCoordinate(std::string& text, int axis, Index row) const {
        const Axis& calibration = m_job.outputAxes[axis];
        const Index length = m_job.spec.shape[axis];
        const bool isTwoSided = isTransformed(m_job.spec, axis) && axis != m_foldedAxis;
        const Index number = isTwoSided ? row - length / 2 : row;
        if (calibration.labels.empty())
            fmt::format_to(std::back_inserter(text), "{:.15g},",
                           calibration.origin + static_cast<double>(number) * calibration.step + 0.0);
        else
            text += csvText(positionLabel(calibration, row)) + ',';
        return (number + length) % length;
    }

    const Result& m_result;
    const ResolvedJob& m_job;
    Scale m_scale;
    int m_channelAxis;
    /// The axis that is written one-sided, or -1.
    int m_foldedAxis;
    /// The levels' shape, and the same split between the table's rows and its columns.
    Shape m_stored;
    Shape m_rows;
    Shape m_columns;
    std::vector<int> m_rowAxes;
    /// Of each channel's levels, or one for all.
    std::vector<std::string> m_units;
};

} // namespace

void saveSpectrumCsv(const std::string& path, const Result& result, const LevelOptions& options) {
    Result shown = result;
    const Array levels = measuredLevels(result, options);
    if (const int axis = result.resolved.segmentAxis; result.fold && !options.averaged) {
        shown.resolved.spec.shape[axis] = levels.shape()[axis];
        shown.resolved.outputAxes[axis] = result.fold->columnAxis(result.resolved);
    }
    saveSpectrumCsv(path, shown, options, asOneBlock(levels));
}

void saveSpectrumCsv(const std::string& path, const Result& result, const LevelOptions& options,
                     const BlockProducer& pieces) {
    const SpectrumCsv table(result, options);
    constexpr double fewestBytesInARow = 6;
    if (!options.averaged)
        requireRoomOnDisk(path,
                          fewestBytesInARow * static_cast<double>(elementCount(result.resolved.spec.outputShape())));
    writeAtomically(path, [&](QIODevice& file) {
        pieces([&](const Shape& corner, const Array& levels) { table.write(file, levels, corner); });
    });
}

} // namespace fftx
