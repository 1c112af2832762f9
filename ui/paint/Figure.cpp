#include "paint/Figure.h"

#include "core/Text.h"
#include "formats/Save.h"
#include "paint/Drawing.h"
#include "paint/FigurePage.h"

#include <fmt/format.h>

#include <QBuffer>
#include <QImageWriter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace fftx {
namespace {

enum class FigureFormat { Png, Svg, Pdf };

FigureFormat figureFormatOf(const std::string& path) {
    const std::string name = lowercase(path);
    if (name.ends_with(".png"))
        return FigureFormat::Png;
    if (name.ends_with(".svg"))
        return FigureFormat::Svg;
    if (name.ends_with(".pdf"))
        return FigureFormat::Pdf;
    throw Error(ErrorCode::Usage, fmt::format("'{}' does not name a kind of figure.", path),
                "End it in .png, .svg or .pdf.");
}

QByteArray encodePng(const QImage& image) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QImageWriter writer(&buffer, "png");
    // zlib's level 1. On noisy spectra the default takes three times as long to save a few percent.
    writer.setQuality(85);
    if (!writer.write(image))
        throw Error(ErrorCode::Output, "The figure could not be encoded: " + writer.errorString().toStdString() + ".");
    return buffer.data();
}

QByteArray encodeSvg(const Drawing& drawing, const FigureStyle& style) {
    // The writer takes whole numbers only, so its resolution is the style's, rounded.
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(qRound(style.dpi));
    svg.setSize(style.size);
    svg.setViewBox(QRect({}, style.size));
    svg.setTitle(QStringLiteral("Figure"));
    svg.setDescription(QStringLiteral("Made with FFT Explorer"));
    drawing(svg, FigurePage::unitSize(style), true);
    return buffer.data();
}

QByteArray encodePdf(const Drawing& drawing, const FigureStyle& style) {
    constexpr int pdfDpi = 1200;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator(QStringLiteral("FFT Explorer"));
    pdf.setResolution(pdfDpi);
    pdf.setPageLayout({QPageSize(QSizeF(style.size) / style.dpi, QPageSize::Inch, {}, QPageSize::ExactMatch),
                       QPageLayout::Portrait,
                       {}});
    drawing(pdf, FigurePage::unitSize(style) * pdfDpi / style.dpi, true);
    return buffer.data();
}

Drawing figureDrawing(const Figure& figure, const FigureStyle& style) {
    return [&](QPaintDevice& device, double scale, bool isVector) {
        FigurePage(figure, style, FigurePage::unitSize(style)).paint(device, scale, isVector);
    };
}

} // namespace

void checkFigureStyle(const FigureStyle& style) {
    constexpr int longestSide = 16384;
    constexpr double mostPixels = 1e8;
    const int width = style.size.width();
    const int height = style.size.height();
    if (std::max(width, height) > longestSide || static_cast<double>(width) * height > mostPixels) {
        throw Error(ErrorCode::TooLarge, fmt::format("A figure of {}x{} pixels is too large.", width, height),
                    fmt::format("The limits are {} pixels a side and 100 million in all.", longestSide));
    }
    if (!(style.dpi >= 30 && style.dpi <= 2400 && style.fontPoints >= 3 && style.fontPoints <= 72))
        throw Error(ErrorCode::Usage, "A figure takes 30 to 2400 dpi, and type of 3 to 72 points.");
    const QSizeF units = QSizeF(style.size) / FigurePage::unitSize(style);
    if (units.width() < 130 || units.height() < 100) {
        throw Error(ErrorCode::Usage,
                    fmt::format("A figure of {}x{} pixels has no room for its labels.", width, height),
                    "Make it larger, or lower the resolution or the type size.");
    }
}

void checkFigureRequest(const std::string& path, const FigureStyle& style) {
    figureFormatOf(path);
    checkFigureStyle(style);
}

QImage renderDrawing(const Drawing& drawing, const FigureStyle& style) {
    checkFigureStyle(style);
    QImage image(style.size, QImage::Format_RGB32);
    if (image.isNull())
        throw Error(ErrorCode::TooLarge, "There is no memory for a figure this large.", "Choose a smaller size.");
    drawing(image, FigurePage::unitSize(style), false);
    image.setDotsPerMeterX(qRound(style.dpi / 0.0254));
    image.setDotsPerMeterY(qRound(style.dpi / 0.0254));
    for (const auto& [keyword, text] : style.pngText)
        image.setText(QString::fromStdString(keyword), QString::fromStdString(text));
    return image;
}

std::function<void()> drawingWriter(const std::string& path, const Drawing& drawing, const FigureStyle& style) {
    checkFigureRequest(path, style);
    const auto store = [path](const QByteArray& bytes) {
        writeAtomically(path, [&](QIODevice& file) { file.write(bytes); });
    };
    const FigureFormat format = figureFormatOf(path);
    if (format == FigureFormat::Png)
        return [store, image = renderDrawing(drawing, style)] { store(encodePng(image)); };
    return [store, bytes = format == FigureFormat::Svg ? encodeSvg(drawing, style) : encodePdf(drawing, style)] {
        store(bytes);
    };
}

void saveDrawing(const std::string& path, const Drawing& drawing, const FigureStyle& style) {
    drawingWriter(path, drawing, style)();
}

void saveFigure(const std::string& path, const Figure& figure, const FigureStyle& style) {
    saveDrawing(path, figureDrawing(figure, style), style);
}

} // namespace fftx
