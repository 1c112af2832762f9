#include "formats/FileTest.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "formats/FileFormat.h"

#include <fstream>
#include <numeric>

namespace fftx {

std::string FileTest::pathOf(const std::string& name) const {
    return m_folder.path().toStdString() + "/" + name;
}

std::string FileTest::write(const std::string& name, std::string_view bytes) const {
    std::ofstream(pathOf(name), std::ios::binary) << bytes;
    return pathOf(name);
}

std::string FileTest::rows(int count, const std::function<std::string(int)>& row) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += row(i) + "\n";
    return text;
}

std::string contentsOf(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

Settings settingsFor(const std::string& path, const SettingTexts& texts) {
    Settings settings = settingsFromTexts(texts);
    settings.source.path = path;
    return settings;
}

LoadedSource loadFile(const std::string& path, const SettingTexts& texts) {
    return Loader().load(settingsFor(path, texts));
}

std::string refusalOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        EXPECT_NE(error.advice(), "") << error.what();
        return error.what();
    }
    return {};
}

std::string refusalOf(const std::string& path, const SettingTexts& texts) {
    return refusalOf([&] { loadFile(path, texts); });
}

std::vector<double> numbersOf(const Array& values) {
    const bool complex = isComplex(values.dtype());
    const Array packed = values.copy(complex ? DType::Complex128 : DType::Float64);
    const auto* first = reinterpret_cast<const double*>(packed.base());
    return {first, first + packed.size() * (complex ? 2 : 1)};
}

std::vector<double> numbersOf(const LoadedSource& source) {
    return numbersOf(source.data.values);
}

std::vector<double> countingTo(Index count) {
    std::vector<double> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

Array countingArray(DType dtype, const Shape& shape, Order order) {
    Array values = Array::uninitialized(dtype, shape, order);
    visitDType(dtype, [&]<class T>(T) {
        Shape position(shape.size(), 0);
        int count = 0;
        do {
            values.at<T>(position) = T(count++);
        } while (advance(position, shape));
    });
    return values;
}

void expectCutsAreNoticed(const std::string& path) {
    const std::vector<double> whole = numbersOf(loadFile(path, {{"channel", "all"}}));
    const auto size = Index(std::filesystem::file_size(path));
    const OpenedFile stillOpen = openFile({InputFile(path), {}, {}});
    int noticed = 0;
    // A WAV file that lacks one byte may lack only its padding.
    for (Index length = size - 2; length > 0; length -= 1 + size / 40) {
        std::filesystem::resize_file(path, length);
        try {
            const LoadedSource cut = loadFile(path, {{"channel", "all"}});
            EXPECT_TRUE(!cut.data.warnings.empty() || numbersOf(cut) == whole) << length << " of " << size << " bytes";
            noticed += !cut.data.warnings.empty();
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::BadData) << error.what();
            ++noticed;
        }
    }
    EXPECT_GT(noticed, 0);

    // A reader that had the file open all along has the values from before, or says that they are gone.
    std::filesystem::remove(path);
    refusalOf([&] { EXPECT_EQ(numbersOf(stillOpen.source->read(Block::whole(stillOpen.info.shape), {})), whole); });
}

} // namespace fftx
