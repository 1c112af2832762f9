#pragma once

#include "formats/table/Table.h"

namespace fftx {

/// What 0.1.0 made of a text table, which is what the masks and slices in its projects count in.
class Version1Table {
public:
    /// Reads the file.
    explicit Version1Table(const SourceSettings& source);

    /// It was a matrix, and its rows are now signals.
    bool isTurned() const { return m_isTurned; }
    /// As SourceInfo::table has it: a label, or "none".
    std::string timeColumn() const;
    /// The header's rate, which 0.1.0 took for granted, cannot be read with certainty.
    bool lacksStep() const { return !m_column && !m_table.metadata.step && !m_table.metadata.unreadStep.empty(); }
    /// The axis of rows that have no times.
    Axis countedAxis() const;
    /// The step between today's rows, in the numbers and the unit of 0.1.0. Unset if its times were true.
    std::optional<Axis> axisFor(const SourceSettings& source, const SourceInfo& today) const;

private:
    std::optional<std::size_t> chooseColumn(const TableSettings& settings) const;
    std::optional<double> statedStep() const;
    /// What a rise of 1 in the time column stood for. Unset for dates and clocks.
    std::optional<Axis> axisOfNumbers() const;

    InputFile m_file;
    Table m_table;
    /// The lines above the data.
    std::vector<std::string> m_header;
    DecimalMark m_decimal = DecimalMark::Point;
    bool m_isTurned = false;
    std::optional<std::size_t> m_column;
};

} // namespace fftx
