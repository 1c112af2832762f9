#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

/// What to do about missing values, missing rows and uneven time steps. Fit uses the true times, and Keep takes the
/// rows as they stand. Auto is Hold for a log of changes and otherwise Fit.
enum class GapRemedy { Auto, Fit, Keep, Hold, Interpolate, Resample, Zero };
constexpr auto enumNames(GapRemedy) {
    return nameList("auto", "fit", "keep", "hold", "interpolate", "resample", "zero");
}

enum class Separator { Auto, Comma, Semicolon, Tab, Space, Bar };
constexpr auto enumNames(Separator) {
    return nameList("auto", "comma", "semicolon", "tab", "space", "bar");
}

enum class DecimalMark { Auto, Point, Comma };
constexpr auto enumNames(DecimalMark) {
    return nameList("auto", "point", "comma");
}

enum class DateOrder { Auto, DayFirst, MonthFirst };
constexpr auto enumNames(DateOrder) {
    return nameList("auto", "day-first", "month-first");
}

/// Whether a table's columns are separate signals, or the second axis of one matrix.
enum class TableLayout { Auto, Channels, Matrix };
constexpr auto enumNames(TableLayout) {
    return nameList("auto", "channels", "matrix");
}

enum class ByteOrder { Little, Big };
constexpr auto enumNames(ByteOrder) {
    return nameList("little", "big");
}

/// Whether two audio channels are the I and Q of one complex signal. Auto goes by the file's chunks and name.
enum class IqChoice { Auto, On, Off };
constexpr auto enumNames(IqChoice) {
    return nameList("auto", "on", "off");
}

/// What rows with the same time are: several sensors or runs, each a channel, or more samples of one signal.
enum class RepeatedTimes { Auto, Channels, Merge };
constexpr auto enumNames(RepeatedTimes) {
    return nameList("auto", "channels", "merge");
}

/// Corrections to how a text table is read. A column is given by its name or its index from 0.
struct TableSettings {
    Separator separator = Separator::Auto;
    DecimalMark decimal = DecimalMark::Auto;
    DateOrder dateOrder = DateOrder::Auto;
    TableLayout layout = TableLayout::Auto;
    /// Lines at the top to pass over unread.
    Index skipLines = 0;
    /// Empty finds it; "none" makes every column a signal.
    std::string timeColumn;
    /// The unit of that column's numbers; empty takes it from the file.
    std::string timeUnit;
    RepeatedTimes repeatedTimes = RepeatedTimes::Auto;
    /// The columns of values; empty takes all that hold numbers.
    std::vector<std::string> columns;

    bool operator==(const TableSettings&) const = default;
};

/// How to read a file with no header. Its shape is SourceSettings::shape.
struct RawSettings {
    /// One of rawTypeNames(); empty follows the file's extension. Setting it reads any file as raw.
    std::string type;
    ByteOrder byteOrder = ByteOrder::Little;
    Index offsetBytes = 0;

    bool operator==(const RawSettings&) const = default;
};

/// Where the data comes from, and how to read it.
struct SourceSettings {
    /// A file, in UTF-8. If empty, the generator makes the data.
    std::string path;
    GeneratorSpec generator;
    /// Of generated data or a raw file.
    Shape shape;
    /// An index, a name, several of those with commas, "all" or "luma"; empty takes luma for colour images, else all.
    std::string channel;
    /// An array inside a container; empty takes the one that looks like the measurement.
    std::string variable;
    /// These replace the file's calibration: samples a second, or the spacing of each axis.
    std::optional<double> rateHz;
    std::vector<double> steps;
    /// The unit of `steps`. Without them, the file's calibration is converted to it, as from "s" to "year".
    std::string unit;
    /// The unit of the values, in place of the file's.
    std::string valueUnit;
    /// A sensor's output for one unit of what it measures, such as "100 mV/g". The values are converted to that unit.
    std::string sensitivity;
    /// Of a matrix, the axis along which time runs. The other then holds channels.
    std::optional<int> timeAxis;

    /// The name of one of readableFormats(); empty recognises the file by its content.
    std::string format;
    TableSettings table;
    RawSettings raw;
    IqChoice iq = IqChoice::Auto;
    GapRemedy gaps = GapRemedy::Auto;
    /// The part to read, along Excerpt::axis. An unset length reads all of an ordinary file and a first excerpt of a
    /// huge one; 0 reads to the end.
    Index excerptStart = 0;
    std::optional<Index> excerptLength;

    std::vector<BinEdit> editedBins;

    bool operator==(const SourceSettings&) const = default;
};

} // namespace fftx
