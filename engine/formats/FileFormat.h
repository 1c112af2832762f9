#pragma once

#include "core/Source.h"
#include "formats/InputFile.h"
#include "formats/SourceInfo.h"

// What a reader is made of. To add a format, define it in a file of its own and list it in its folder's header.
namespace fftx {

struct OpenRequest {
    const InputFile& file;
    const SourceSettings& settings;
    const Progress& progress;
    /// The transform was asked to run in double precision.
    bool wantsDouble = false;
};

struct OpenedFile {
    OpenedFile() = default;
    /// Fills in the shape, the stored type and uncalibrated axes.
    OpenedFile(std::string format, std::shared_ptr<Source> values);

    /// Puts a view of the values in their place. The axes stay as they are, so the rank must too.
    void setSource(std::shared_ptr<Source> view);
    /// Makes `axis` the channel axis. Without labels, the channels are numbered.
    void setChannels(int axis, std::vector<std::string> labels = {});
    /// Makes `axis` one of separate pictures, called "Frame 0" and so on, unless the colours are already the channels.
    void setBatch(int axis, const std::string& noun);
    void setVariables(std::vector<VariableInfo> variables, std::size_t chosen);
    void addFact(std::string name, std::string value) { info.facts.push_back({std::move(name), std::move(value)}); }

    SourceInfo info;
    std::shared_ptr<Source> source;
    /// The position of each row, in the first axis's unit, where they are not evenly spaced.
    std::vector<double> times;
    /// The values depend on OpenRequest::wantsDouble.
    bool followsPrecision = false;
    /// Reading a part of `source` unpacks all before it, so it cannot be streamed.
    bool unpacksWhole = false;
};

struct FileFormat {
    std::string name;
    std::string description;
    /// They fill file dialogs, and choose the format of a file whose content no format recognises.
    std::vector<std::string> extensions;
    /// Judges the first few kilobytes. Null for a format with no signature.
    bool (*recognises)(std::string_view head);
    OpenedFile (*open)(const OpenRequest&);
    /// The other files that reading this one would read, so that no output replaces them. Asked of any file.
    std::vector<std::string> (*companions)(const InputFile&) = nullptr;
};

const std::vector<FileFormat>& fileFormats();

/// Picks the format, and opens the file with it.
OpenedFile openFile(const OpenRequest& request);

/// What the formats' `companions` say of it. None if it cannot be read.
std::vector<std::string> companionFiles(const std::string& path);

/// The index of the array that the settings name, or of the largest of the highest role. Throws if there is none.
std::size_t chooseVariable(const OpenRequest& request, const std::vector<VariableInfo>& variables);

/// The decimal that a writer meant: 0.1 for the float nearest to it.
double meantNumber(float value);

/// An axis of pixels if the step is not a positive number or there is no unit.
Axis spacedAxis(std::string name, double step, std::string_view unit);

/// In floating point, as the product of a damaged header's lengths may overflow.
double valueCountOf(const Shape& shape);

/// Throws unless there are 1 to 8 axes, none of them empty. A scalar becomes one value.
Shape checkedShape(const InputFile& file, Shape shape);

/// Bytes with no control characters but white space, or UTF-16 with a byte-order mark.
bool looksLikeText(std::string_view head);

} // namespace fftx
