#pragma once

#include "core/Dataset.h"
#include "settings/SourceSettings.h"

namespace fftx {

/// One line about how a file was read: {"Separator", "semicolon"}.
struct SourceFact {
    std::string name;
    std::string value;
};

/// What a file says of an array, in rising order of its claim to be the default. Auxiliary arrays are coordinates,
/// flags, thumbnails and renderings.
enum class VariableRole { Auxiliary, Unstated, Measurement };

/// A numeric array in a container. Its name is a value for SourceSettings::variable.
struct VariableInfo {
    std::string name;
    Shape shape;
    std::string storedType;
    VariableRole role = VariableRole::Unstated;
};

/// Unused columns hold numbers, and could be chosen; Text ones cannot.
enum class ColumnRole { Time, Values, Unused, Text };
constexpr auto enumNames(ColumnRole) {
    return nameList("time", "values", "unused", "text");
}

/// A column of a table. Its name, or its index in SourceInfo::columns, is a value for TableSettings.
struct ColumnInfo {
    std::string name;
    std::string unit;
    ColumnRole role = ColumnRole::Text;
};

/// What is missing from the data as stored, whether or not SourceSettings::gaps has mended it.
struct GapReport {
    /// Empty cells, NaN and Inf.
    Index missingValues = 0;
    /// Rows that an otherwise even time column passes over.
    Index missingRows = 0;
    /// The time steps differ by more than rounding explains.
    bool uneven = false;
    /// "59 of 2284 values are missing (empty, NaN or Inf)." Empty if nothing is wrong.
    std::string summary;
    /// The values of SourceSettings::gaps that would help, best first.
    std::vector<GapRemedy> remedies;
};

/// The part of a file that was read. SourceSettings::excerptStart and excerptLength move it.
struct Excerpt {
    /// An axis of SourceInfo::shape, whose whole length is `total`.
    int axis = 0;
    Index start = 0;
    Index length = 0;
    Index total = 0;
    /// "samples 0 to 1048575 of 5000000000"
    std::string label;
};

/// What a file holds and how it was read, before any choice of channel or excerpt.
struct SourceInfo {
    /// "PNG image, 16 bits per channel"
    std::string format;
    /// The reader, as a value for SourceSettings::format. "table" heeds TableSettings and "raw" RawSettings.
    /// Empty for generated data.
    std::string formatName;
    Shape shape;
    /// NumPy's name for the type in the file.
    std::string storedType;
    /// With the settings' calibration applied. The channel axis has a label for each channel, and the time axis of a
    /// radio capture its centre frequency.
    std::vector<Axis> axes;
    /// The same before that calibration.
    std::vector<Axis> fileAxes;
    /// The step that the masks in projects of version 1 count in, where it is not that of `fileAxes`.
    std::optional<double> stepInVersion1;
    /// For a table of dates: when the first axis is zero, in seconds since 1970.
    std::optional<double> startDate;
    int channelAxis = -1;
    /// The first three channels are red, green and blue, so "luma" is offered and is the default.
    bool isColour = false;
    /// Of the values. Where channels differ it is empty, and `channelUnits` has one for each.
    std::string unit;
    std::vector<std::string> channelUnits;
    std::vector<std::string> warnings;

    /// To show as they are.
    std::vector<SourceFact> facts;
    /// A container's arrays, and the name of the one that was read.
    std::vector<VariableInfo> variables;
    std::string variable;
    /// A table's columns; empty for a matrix.
    std::vector<ColumnInfo> columns;
    /// What was taken by convention, with the option that overrules it. The commands print these.
    std::vector<std::string> assumptions;
    /// The time step that the file states beside a matrix, without saying for which axis.
    std::optional<double> stepBesideMatrix;
    /// The choices that were made for a table or a raw file, with nothing left on Auto.
    TableSettings table;
    RawSettings raw;
    /// On or Off for sound with two channels; otherwise Auto.
    IqChoice iq = IqChoice::Auto;
    GapReport gaps;
    /// Set if only a part was read.
    std::optional<Excerpt> excerpt;
};

} // namespace fftx
