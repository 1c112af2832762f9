#pragma once

#include "formats/FileTest.h"
#include "formats/NpyHeader.h"

#include <zip.h>

#include <cmath>
#include <numbers>

namespace fftx {

using Formula = std::function<double(double)>;

inline double wobbleAt(double i) {
    return std::sin(2 * std::numbers::pi * 0.05 * i);
}

/// Builds an .npz.
class ArchiveTest : public FileTest {
protected:
    /// The formula is given each element's position in C order.
    template <class T = double>
    void add(const std::string& name, const Shape& shape, const Formula& formula = wobbleAt) {
        std::vector<T> values(elementCount(shape));
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = T(formula(double(i)));
        m_members.emplace_back(name + ".npy", npyPreamble(dtypeOf<T>(), shape, Order::C) + bytesOf(values));
    }
    void addScalar(const std::string& name, double value) {
        add(name, {1}, [=](double) { return value; });
    }
    void addText(const std::string& name, const std::string& text) {
        const std::string header =
            "{'descr': '<U" + std::to_string(text.size()) + "', 'fortran_order': False, 'shape': (), }\n";
        std::string bytes = std::string(npyMagic) + std::string{1, 0, char(header.size()), 0} + header;
        for (const char letter : text)
            bytes += std::string{letter, 0, 0, 0};
        m_members.emplace_back(name + ".npy", bytes);
    }
    static Formula ramp(double step, double start = 0) {
        return [=](double i) { return start + step * i; };
    }

    /// Saves what was added, and starts afresh.
    std::string archive() {
        zip_t* zip = zip_open(pathOf("a.npz").c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, bytes] : m_members)
            zip_set_file_compression(
                zip, zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0),
                ZIP_CM_STORE, 0);
        zip_close(zip);
        m_members.clear();
        return pathOf("a.npz");
    }
    LoadedSource load(const SettingTexts& texts = {}) { return loadFile(archive(), texts); }

    std::vector<std::pair<std::string, std::string>> m_members;
};

} // namespace fftx
