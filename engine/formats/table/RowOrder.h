#pragma once

#include "formats/table/RowTimes.h"

namespace fftx {

/// Puts a table's rows in order of time, and mends their clock on the way. What it does is noted in the RowTimes.
class RowOrder {
public:
    /// Fills in missing times, reverses falling ones and undoes summer time. `columns` hold the signals.
    RowOrder(const OpenRequest& request, const Table& table, RowTimes& time, const std::vector<std::size_t>& columns);

    const std::vector<Index>& rows() const { return m_rows; }
    std::vector<double> timesOf(const std::vector<Index>& rows) const;

    /// Exports that overlap repeat whole rows. False, with nothing changed, if the rows at any one time differ.
    bool dropOverlap(const std::vector<std::size_t>& restarts);
    void joinRuns(const std::vector<std::size_t>& restarts);
    void sortRows();
    /// Ends with the rows of one signal, and leaves only their times. Empty for all rows as they stand.
    std::vector<Index> takeAsOneRun();

private:
    void listRows();
    void refuseSignalAsTime() const;
    void undoSummerTime();
    void undoCorrections();
    /// Makes the time follow on by its usual step at each of these places.
    void closeLeaps(const std::vector<std::size_t>& restarts);
    void dropRepeatedStamps();
    void dropRowsBetweenSamples();

    const OpenRequest& m_request;
    const Table& m_table;
    RowTimes& m_time;
    std::vector<double>& m_times;
    const std::vector<std::size_t>& m_columns;
    std::vector<Index> m_rows;
};

} // namespace fftx
