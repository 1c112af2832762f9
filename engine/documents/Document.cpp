#include "documents/Document.h"

#include "core/Memory.h"
#include "formats/InputFile.h"
#include "settings/HostName.h"

#include <QIODevice>
#include <QResource>
#include <QStandardPaths>
#include <QTextStream>
#include <fmt/format.h>

namespace fftx {

Error DocumentKind::damaged(const std::string& problem) const {
    return {ErrorCode::BadData, fmt::format("The {} is damaged: {}", noun, problem), std::string(advice)};
}

void DocumentKind::requireReadableSize(Index bytes) const {
    if (largestBytes && bytes > *largestBytes)
        throw damaged(fmt::format("it is larger than {} MiB.", *largestBytes >> 20));
    constexpr double copiesWhileParsing = 6;
    requireHostMemory(copiesWhileParsing * static_cast<double>(bytes), fmt::format("Opening this {}", noun));
}

std::string DocumentKind::readText(const std::string& path) const {
    const InputFile input = [&] {
        try {
            const QResource builtIn(QString::fromStdString(path));
            return path.starts_with(":/") ? InputFile(path, builtIn.uncompressedData()) : InputFile(path);
        } catch (const Error& error) {
            throw Error(error.code(), fmt::format("The {} cannot be read: {}", noun, error.problem()), error.advice());
        }
    }();
    QIODevice& file = input.device();
    requireReadableSize(file.size());
    // Anything else may be the byte order mark of a text editor.
    if (file.peek(1) == "{")
        return file.readAll().toStdString();
    return QTextStream(&file).readAll().toStdString();
}

DocumentJson DocumentKind::parse(std::string_view text) const {
    // Copying and comparing JSON values recurses, so their depth is limited here.
    int parts = 0;
    const auto limitDepth = [&](int depth, DocumentJson::parse_event_t, const DocumentJson&) {
        constexpr int deepestNesting = 8;
        // A small value takes many times the memory of its text.
        constexpr int mostParts = 1 << 20;
        if (++parts > mostParts)
            throw damaged("it has too many values.");
        if (depth > deepestNesting)
            throw damaged("it is nested too deeply.");
        return true;
    };
    DocumentJson json;
    try {
        json = DocumentJson::parse(text, limitDepth);
    } catch (const DocumentJson::parse_error& error) {
        const auto line = 1 + std::ranges::count(text.substr(0, error.byte - 1), '\n');
        throw damaged(fmt::format("it is cut off, or is not JSON, at line {}.", line));
    } catch (const DocumentJson::out_of_range&) {
        throw damaged("it has a number that is too large.");
    }
    if (!json.is_object() || json["format"] != formatName())
        throw Error(ErrorCode::BadData, fmt::format("This is not an FFT Explorer {}.", noun),
                    fmt::format(R"(One starts with "format": "{}".)", formatName()));
    if (!json["version"].is_number_unsigned() || json["version"] == 0)
        throw damaged("it has no version.");
    if (json["version"].get<std::uint64_t>() > static_cast<std::uint64_t>(version))
        throw Error(ErrorCode::BadData,
                    fmt::format("The {} is from a newer FFT Explorer: it has format {}, and this one reads {}.", noun,
                                json["version"].dump(), version),
                    "Update the program to open it.");
    return json;
}

Settings DocumentKind::parseSettings(const DocumentJson& json) const {
    if (!json.is_object())
        throw damaged("it has no settings.");
    SettingTexts texts;
    for (const auto& entry : json.items()) {
        if (std::ranges::count(settingFields(), entry.key(), &SettingField::name) == 0)
            throw Error(ErrorCode::BadData,
                        fmt::format("The {} has the setting '{}', which this version lacks.", noun, entry.key()),
                        "It may be misspelt, or from a newer FFT Explorer.");
        if (entry.value().is_structured() || entry.value().is_null())
            throw damaged(fmt::format("the setting '{}' is not text.", entry.key()));
        texts.emplace_back(entry.key(), textOfScalar(entry.value()));
    }
    Settings settings;
    try {
        settings = settingsFromTexts(texts);
    } catch (const Error& error) {
        throw damaged(error.problem());
    }
    if (settings.source.path.empty() == settings.source.generator.name.empty())
        throw damaged("it must name either a file or a generator.");
    settings.device = withoutHost(settings.device);
    return settings;
}

std::string textOfScalar(const DocumentJson& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string documentText(const DocumentJson& json, int indent) {
    return json.dump(indent, ' ', true, DocumentJson::error_handler_t::replace);
}

std::string userDataFolder(std::string_view below) {
    // Commands read their project before there is an application object, whose names AppDataLocation needs.
    return fmt::format("{}/fft-explorer/fft-explorer/{}",
                       QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString(), below);
}

} // namespace fftx
