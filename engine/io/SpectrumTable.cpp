#include "io/SpectrumTable.h"

#include "analysis/Units.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "io/CsvText.h"
#include "io/Save.h"

#include <fmt/format.h>

#include <QIODevice>

namespace fftx {
namespace {

/// Spreadsheets stop at 16384 columns, and people long before.
constexpr Index mostSpectrumColumns = 256;

class SpectrumCsv {
public:
    SpectrumCsv(const Result& result, const LevelOptions& options)
        : m_job(result.resolved), m_levels(measuredLevels(result, options)), m_rows(m_levels.shape()),
          m_columns(m_rows.size(), 1), m_name(levelName(options.scale)), m_unit(levelUnit(result, options.scale)) {
        const bool isSpectrogram = m_job.segmentAxis >= 0 && !options.averaged;
        const int first = m_job.spec.axes.front();
        if (m_job.spec.axes.size() == 1 && !isSpectrogram && m_levels.size() / m_rows[first] <= mostSpectrumColumns) {
            std::swap(m_rows, m_columns);
            std::swap(m_rows[first], m_columns[first]);
        }
        for (int axis = 0; axis < m_levels.rank(); ++axis) {
            if (m_rows[axis] > 1 || isTransformed(m_job.spec, axis))
                m_rowAxes.push_back(axis);
        }
    }

    void write(QIODevice& file) const {
        std::string text = header();
        Shape row(m_rows.size());
        Shape column(m_rows.size());
        Shape index = row;
        do {
            for (int axis : m_rowAxes)
                index[axis] = appendCoordinate(text, axis, row[axis]);
            const double* const levels = &m_levels.at<double>(index);
            do {
                fmt::format_to(std::back_inserter(text), "{},", levels[m_levels.layout().offsetOf(column)]);
            } while (advance(column, m_columns));
            text.back() = '\n';
            if (text.size() > 1 << 20) {
                file.write(text.data(), std::ssize(text));
                text.clear();
            }
        } while (advance(row, m_rows));
        file.write(text.data(), std::ssize(text));
    }

private:
    std::string header() const {
        std::string text;
        for (int axis : m_rowAxes)
            text += csvText(withUnit(m_job.outputAxes[axis].name, m_job.outputAxes[axis].unit)) + ',';
        Shape column(m_columns.size());
        do {
            std::string name = m_name;
            for (std::size_t axis = 0; axis < column.size(); ++axis)
                name += m_columns[axis] > 1 ? " " + positionLabel(m_job.outputAxes[axis], column[axis]) : "";
            text += csvText(withUnit(name, m_unit)) + ',';
        } while (advance(column, m_columns));
        text.back() = '\n';
        return text;
    }

    /// Returns the array index of the axis's `row`-th entry.
    Index appendCoordinate(std::string& text, int axis, Index row) const {
        const Axis& calibration = m_job.outputAxes[axis];
        const Index length = m_job.spec.shape[axis];
        const bool isTwoSided = isTransformed(m_job.spec, axis) && axis != halvedAxis(m_job.spec);
        const Index number = isTwoSided ? row - length / 2 : row;
        if (calibration.labels.empty())
            fmt::format_to(std::back_inserter(text), "{:.15g},",
                           calibration.origin + static_cast<double>(number) * calibration.step + 0.0);
        else
            text += csvText(positionLabel(calibration, row)) + ',';
        return (number + length) % length;
    }

    const ResolvedJob& m_job;
    Array m_levels;
    /// The levels' shape, split between the table's rows and its columns.
    Shape m_rows;
    Shape m_columns;
    std::vector<int> m_rowAxes;
    std::string m_name;
    std::string m_unit;
};

} // namespace

void saveSpectrumCsv(const std::string& path, const Result& result, const LevelOptions& options) {
    const SpectrumCsv table(result, options);
    writeAtomically(path, [&](QIODevice& file) { table.write(file); });
}

} // namespace fftx
