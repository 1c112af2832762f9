#include "formats/images/TextFields.h"
#include "formats/images/TiffStack.h"

#include <QRegularExpression>

#include <algorithm>

namespace fftx {
namespace {

bool endsWithLengths(const Shape& shape, Shape end) {
    std::erase(end, 1);
    return shape.size() >= end.size() && std::equal(end.rbegin(), end.rend(), shape.rbegin());
}

/// Empty for a letter that says nothing.
std::string shapedAxisName(char letter) {
    switch (letter) {
    case 'X': return "x";
    case 'Y': return "y";
    case 'Z': return "z";
    case 'T': return "time";
    case 'C': return "channel";
    case 'E': return "wavelength";
    case 'A': return "angle";
    case 'H': return "lifetime";
    case 'P': return "phase";
    default: return {};
    }
}

} // namespace

std::optional<TiffStack> shapedStack(const TiffFile& tiff) {
    const std::string description = tiff.bytes(TIFFTAG_IMAGEDESCRIPTION);
    const bool isJson = description.starts_with('{');
    if (!isJson && !description.starts_with("shape="))
        return std::nullopt;
    // Users' metadata may hold NaN, which a JSON parser would refuse.
    static const QRegularExpression shapeField(R"((?:"shape": ?\[|^shape=\()([\d, ]{1,400})[\])])");
    static const QRegularExpression axesField(R"re("axes": ?"([A-Za-z]{1,64})")re");
    const QString text = instrumentText(description);
    const QStringList lengths = shapeField.match(text).captured(1).split(',', Qt::SkipEmptyParts);
    const std::string letters = axesField.match(text).captured(1).toUpper().toStdString();

    TiffStack stack{.mayBeBare = text.contains(R"("truncated": true)")};
    Shape whole;
    for (qsizetype i = 0; i < lengths.size(); ++i) {
        const Index length = lengths[i].toUInt();
        if (length == 0)
            return std::nullopt;
        if (length == 1)
            continue;
        whole.push_back(length);
        if (std::ssize(letters) == lengths.size())
            stack.letters += letters[i];
    }

    const TiffPageKind page(tiff);
    const bool isPlanar = page.samples > 1 && tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const Shape pageShape =
        isPlanar ? Shape{page.samples, page.rows, page.columns} : Shape{page.rows, page.columns, page.samples};
    if (whole.empty() || !endsWithLengths(whole, pageShape))
        return std::nullopt;
    stack.hasSamplesFirst = isPlanar && isJson;
    whole.resize(whole.size() - (3 - std::ranges::count(pageShape, 1)));
    for (const Index length : whole)
        stack.addAxis(length, whole.size() == 1 ? "page" : "");
    // Frames that were saved one by one each state their own shape, and still make a stack.
    if (whole.empty() && !stack.hasSamplesFirst &&
        (stack.letters.empty() || stack.letters == "YX" || stack.letters == "YXS"))
        return std::nullopt;
    return stack;
}

void nameShapedAxes(OpenedFile& opened, const TiffStack& stack) {
    SourceInfo& info = opened.info;
    std::size_t next = 0;
    for (int axis = 0; axis < int(info.shape.size()) && next < stack.letters.size(); ++axis) {
        const std::string name = info.shape[axis] > 1 ? shapedAxisName(stack.letters[next++]) : "";
        if (name.empty() || name == info.axes[axis].name)
            continue;
        // tifffile stores any axis of 3 or 4 in the place of colours.
        if (axis == info.channelAxis) {
            info.channelAxis = -1;
            info.isColour = false;
            info.channelUnits.clear();
        }
        if (name == "channel" && info.channelAxis < 0)
            opened.setChannels(axis);
        else
            info.axes[axis] = {.name = name, .unit = name == "x" || name == "y" ? "px" : ""};
    }
}

} // namespace fftx
