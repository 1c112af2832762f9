#include "formats/FileBeside.h"

#include <filesystem>

namespace fftx {

std::optional<InputFile> fileBeside(const InputFile& file, const std::string& stated, const std::string& opened) {
    const auto folderOfFile = [](const std::string& path) {
        std::error_code ignored;
        return std::filesystem::absolute(path, ignored).parent_path();
    };
    const std::filesystem::path folder = folderOfFile(file.path());
    const std::filesystem::path root = (opened.empty() ? folder : folderOfFile(opened)).lexically_normal();
    const std::filesystem::path inside = (folder / stated).lexically_normal().lexically_relative(root);
    if (inside.empty() || *inside.begin() == "..")
        return std::nullopt;
    try {
        return InputFile((folder / stated).string());
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace fftx
