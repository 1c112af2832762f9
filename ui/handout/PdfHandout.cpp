#include "handout/ControlStops.h"
#include "handout/HandoutFormats.h"
#include "handout/StepPlotter.h"
#include "paint/PlotRenderer.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>

namespace fftx {
namespace {

/// An A4 sheet on its side is this many units wide, and has this box within its margins.
constexpr double sheetWidth = 1000;
constexpr QRectF sheetBox(50, 40, 900, 630);
constexpr double printedPixelsPerUnit = 3;

QString escapedForSheet(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

/// In type of `size` units, or as much smaller as keeps it in the box. Returns the height that it took.
double paintParagraph(QPainter& painter, const QString& html, const QRectF& box, int size, const QColor& colour) {
    // Laid out large, so that no letter is fitted to a screen's pixels.
    constexpr int largeSize = 96;
    QFont font = plotFont();
    font.setPixelSize(largeSize);
    font.setHintingPreference(QFont::PreferNoHinting);
    QTextDocument document;
    document.setDocumentMargin(0);
    document.setDefaultFont(font);
    document.setUseDesignMetrics(true);
    document.setHtml("<p style=\"line-height: 112%\">" + html);
    double scale = static_cast<double>(size) / largeSize;
    for (document.setTextWidth(box.width() / scale); document.size().height() * scale > box.height();) {
        scale *= 0.92;
        document.setTextWidth(box.width() / scale);
    }
    painter.save();
    painter.translate(box.topLeft());
    painter.scale(scale, scale);
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, colour);
    document.documentLayout()->draw(&painter, context);
    painter.restore();
    return document.size().height() * scale;
}

QString controlsInWords(const LessonStep& step) {
    const std::vector<std::string> readings =
        settingsAtStops(step, stopsOfControls(step), StopIndices(step.controls.size(), 0)).readings;
    QStringList words;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (!readings[i].empty())
            words.append(escapedForSheet(step.controls[i].label) + ": <b>" + escapedForSheet(readings[i]) + "</b>");
    }
    return words.join(" &nbsp; · &nbsp; ");
}

void paintSheet(PlotRenderer::Page& sheet, const Lesson& lesson, std::size_t index, const StepView& view) {
    const Theme& theme = lightTheme();
    QPainter& painter = sheet.painter();
    QRectF room = sheetBox;
    const auto write = [&](const QString& html, int size, double mostHeight, const QColor& colour, double gap) {
        const QRectF box(room.topLeft(), QSizeF(room.width(), mostHeight));
        if (!html.isEmpty())
            room.setTop(room.top() + paintParagraph(painter, html, box, size, colour) + gap);
    };
    const QString place = QString("Step %1 of %2").arg(index + 1).arg(lesson.steps.size());
    write(lesson.chapter.empty() ? place : escapedForSheet(lesson.chapter) + " · " + place, 13, 20, theme.accent, 0);
    write("<b>" + escapedForSheet(lesson.title) + "</b>", 26, 40, theme.text, 8);
    write(QString::fromStdString(lessonHtml(lesson.steps[index].text)), 18, 200, theme.text, 8);
    if (!view.plans.empty())
        write(controlsInWords(lesson.steps[index]), 14, 40, theme.mutedText, 4);
    QStringList lines;
    for (const std::string& line : view.lines)
        lines.append(escapedForSheet(line));
    write(lines.join("<br>"), 14, 70, theme.mutedText, 4);
    if (view.plans.empty())
        return;

    room.setTop(room.top() + 8);
    const FigurePage page = view.page(printedPixelsPerUnit);
    const QSizeF size = page.size().scaled(room.size(), Qt::KeepAspectRatio);
    painter.save();
    painter.translate(room.center().x() - size.width() / 2, room.top());
    painter.scale(size.width() / page.size().width(), size.width() / page.size().width());
    for (const FigurePage::Panel& panel : page.panels())
        sheet.paintPlot(panel.corner, panel.picture, panel.geometry);
    painter.restore();
}

} // namespace

QByteArray pdfHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator(QStringLiteral("FFT Explorer"));
    pdf.setTitle(plainLine(lesson.title));
    pdf.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, {}});
    PlotRenderer renderer;
    PlotRenderer::Page sheet(renderer, pdf, pdf.width() / sheetWidth, lightTheme(), true);
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        StepPlotter plotter(lesson, i, means, report.warnings);
        plotter.report(0);
        const StepView view = plotter.writtenView();
        if (i > 0)
            pdf.newPage();
        paintSheet(sheet, lesson, i, view);
        report.frames.push_back(view.plans.empty() ? 0 : 1);
    }
    sheet.painter().end();
    return buffer.data();
}

} // namespace fftx
