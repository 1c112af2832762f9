#pragma once

#include "formats/Load.h"
#include "settings/SettingFields.h"

#include <QTemporaryDir>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace fftx {

using testing::AllOf;
using testing::Contains;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

inline void PrintTo(const Axis& axis, std::ostream* out) {
    *out << axis.name << " from " << axis.origin << " by " << axis.step << " " << axis.unit;
}

/// Gives each test a folder for the files that it makes.
class FileTest : public testing::Test {
protected:
    std::string pathOf(const std::string& name) const;
    /// Returns the path.
    std::string write(const std::string& name, std::string_view bytes) const;
    /// Each ends its line.
    static std::string rows(int count, const std::function<std::string(int)>& row);

private:
    QTemporaryDir m_folder;
};

std::string contentsOf(const std::string& path);

Settings settingsFor(const std::string& path, const SettingTexts& texts = {});
LoadedSource loadFile(const std::string& path, const SettingTexts& texts = {});

/// The message of the Error that the action throws, which must say what to try. Empty if it throws none.
std::string refusalOf(const std::function<void()>& action);
std::string refusalOf(const std::string& path, const SettingTexts& texts = {});

/// In C order; a complex element gives two.
std::vector<double> numbersOf(const Array& values);
std::vector<double> numbersOf(const LoadedSource& source);
/// 0, 1, 2, ...
std::vector<double> countingTo(Index count);
/// Holds its C-order positions.
Array countingArray(DType dtype, const Shape& shape, Order order = Order::C);

template <class T>
std::string bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Cuts the file at many lengths, then deletes it. Each must be refused, be read with a warning, or still give the same
/// values.
void expectCutsAreNoticed(const std::string& path);

} // namespace fftx
