#pragma once

#include "formats/containers/Container.h"

// What an array's attributes say of its values, by the CF conventions.
namespace fftx {

/// Applies the scale, the offset and the marks of missing values, and takes the unit.
void unpackValues(OpenedFile& opened, const Container& container, const StoredArray& array);

/// The same values, for an array that describes another.
std::shared_ptr<Source> unpackedValues(const StoredArray& array);

/// The symbol of the unit in its attributes. Empty for none, or for a pure number.
std::string statedUnit(const Attributes& attributes);

/// The unit that another attribute gives for `name`: "dt_units" for "dt".
std::string unitBeside(const Attributes& attributes, const std::string& name);

} // namespace fftx
