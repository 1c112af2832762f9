#pragma once

#include "formats/FileFormat.h"

#include <map>

// Named arrays with attributes, as MATLAB, NumPy, HDF5 and netCDF keep them. A reader lists them; which one is the
// measurement, and what the others say of it, is decided here for all.
namespace fftx {

struct Attribute {
    std::vector<double> numbers;
    std::vector<std::string> texts;
    bool isFloating = false;
};

struct Attributes {
    /// Empty if there is none.
    std::string text(const std::string& name) const;
    std::vector<double> numbers(const std::string& name) const;
    /// Unset unless it is one finite number.
    std::optional<double> number(const std::string& name) const;

    std::map<std::string, Attribute> byName;
};

/// An axis that the file names, and perhaps shares among arrays.
struct Dimension {
    std::string name;
    /// The array that holds its positions or its labels; may be empty.
    std::string coordinate;
};

struct StoredArray {
    /// "/run/" of "/run/x", and "s." of "s.x".
    std::string group() const;
    std::string leaf() const;
    /// Of the leaf, in lower case: "sampleRate_Hz" has three.
    std::vector<std::string> words() const;
    /// It has one long axis, as MATLAB's rows and columns do.
    bool isVector() const;

    VariableInfo info;
    std::function<std::shared_ptr<Source>()> open;
    Attributes attributes;
    /// One for each axis, or none.
    std::vector<Dimension> dimensions;
};

struct Container {
    std::string format;
    std::vector<StoredArray> arrays;
    /// By StoredArray::group().
    std::map<std::string, Attributes> groups;
    /// Lists of names, such as those of stations, by the name that a Dimension gives as its coordinate.
    std::map<std::string, std::function<std::vector<std::string>()>> labels;
    /// Values that were never written hold netCDF's default marks.
    bool hasNetcdfFill = false;
};

/// The array that the settings name, or else the measurement, with its values unpacked and its axes calibrated.
OpenedFile openContainer(const OpenRequest& request, Container& container);

} // namespace fftx
