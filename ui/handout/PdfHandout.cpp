#include "handout/ControlStops.h"
#include "handout/HandoutFormats.h"
#include "handout/PrintedPictures.h"
#include "paint/PlotRenderer.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>

#include <algorithm>

namespace fftx {
namespace {

/// An upright A4 sheet is this many units wide, and has this box within its margins.
constexpr double sheetWidth = 707;
constexpr QRectF sheetBox(36, 36, 635, 928);
constexpr double printedPixelsPerUnit = 3;
/// The plots of a variant are shrunk to this, which leaves them type of about 7 points.
constexpr double variantScale = 0.68;
/// Steps share a sheet with a picture only while it keeps this much.
constexpr double leastPictureRoom = 560;
constexpr double gapOnSheet = 14;

QString escapedForSheet(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

QString linesForSheet(const std::vector<std::string>& lines) {
    QStringList escaped;
    for (const std::string& line : lines)
        escaped.append(escapedForSheet(line));
    return escaped.join("<br>");
}

/// Paragraphs under each other.
class SheetText {
public:
    explicit SheetText(double width = sheetBox.width()) : m_width(width) {}

    /// In type of `size` units, or as much smaller as keeps it within `mostHeight`.
    void add(const QString& html, int size, double mostHeight, const QColor& colour, double gap) {
        if (html.isEmpty())
            return;
        // Laid out large, so that no letter is fitted to a screen's pixels.
        constexpr int largeSize = 96;
        QFont font = plotFont();
        font.setPixelSize(largeSize);
        font.setHintingPreference(QFont::PreferNoHinting);
        auto document = std::make_unique<QTextDocument>();
        document->setDocumentMargin(0);
        document->setDefaultFont(font);
        document->setUseDesignMetrics(true);
        document->setHtml("<p style=\"line-height: 112%\">" + html);
        double scale = static_cast<double>(size) / largeSize;
        for (document->setTextWidth(m_width / scale); document->size().height() * scale > mostHeight;) {
            scale *= 0.92;
            document->setTextWidth(m_width / scale);
        }
        const double top = std::exchange(m_height, m_height + document->size().height() * scale + gap);
        m_paragraphs.push_back({std::move(document), scale, top, colour});
    }

    double height() const { return m_height; }

    void paint(QPainter& painter, QPointF corner) const {
        for (const Paragraph& paragraph : m_paragraphs) {
            painter.save();
            painter.translate(corner + QPointF(0, paragraph.top));
            painter.scale(paragraph.scale, paragraph.scale);
            QAbstractTextDocumentLayout::PaintContext context;
            context.palette.setColor(QPalette::Text, paragraph.colour);
            paragraph.document->documentLayout()->draw(&painter, context);
            painter.restore();
        }
    }

private:
    struct Paragraph {
        std::unique_ptr<QTextDocument> document;
        double scale = 1;
        double top = 0;
        QColor colour;
    };

    double m_width;
    double m_height = 0;
    std::vector<Paragraph> m_paragraphs;
};

QString readingForSheet(const LessonControl& control, const std::string& reading) {
    return escapedForSheet(control.label) + ": <b>" + escapedForSheet(reading) + "</b>";
}

QString controlsInWords(const LessonStep& step) {
    const std::vector<std::string> readings =
        settingsAtStops(step, stopsOfControls(step), StopIndices(step.controls.size(), 0)).readings;
    QStringList words;
    for (std::size_t i = 0; i < readings.size(); ++i) {
        if (!readings[i].empty())
            words.append(readingForSheet(step.controls[i], readings[i]));
    }
    return words.join(" &nbsp; · &nbsp; ");
}

/// A step that waits for its sheet to be full.
struct PrintedStep {
    std::unique_ptr<StepPlotter> plotter;
    PrintedPictures pictures;
    SheetText text;

    bool hasPicture() const { return !pictures.main.plans.empty(); }
};

SheetText textOfPrintedStep(const Lesson& lesson, std::size_t index, const StepView& view) {
    const Theme& theme = lightTheme();
    SheetText text;
    text.add(QString("<b>Step %1 of %2</b>").arg(index + 1).arg(lesson.steps.size()), 12, 20, theme.accent, 2);
    text.add(QString::fromStdString(lessonHtml(lesson.steps[index].text)), 15, 260, theme.text, 8);
    if (!view.plans.empty())
        text.add(controlsInWords(lesson.steps[index]), 12, 36, theme.mutedText, 4);
    text.add(linesForSheet(view.lines), 12, 70, theme.mutedText, 4);
    return text;
}

/// `scale` is the units of the sheet in one of the plots' layout.
void paintPlotsOnSheet(PlotRenderer::Page& sheet, StepView view, const Zoom& held, const QRectF& box, double scale) {
    view.size = (box.size() / scale).toSize();
    const FigurePage page = view.page(printedPixelsPerUnit, held);
    QPainter& painter = sheet.painter();
    painter.save();
    painter.translate(box.topLeft());
    painter.scale(box.width() / page.size().width(), box.width() / page.size().width());
    for (const FigurePage::Panel& panel : page.panels())
        sheet.paintPlot(panel.corner, panel.picture, panel.geometry);
    painter.restore();
}

/// The main picture, and the variants in a row under it. Returns the height that they took.
double paintPicturesOnSheet(PlotRenderer::Page& sheet, const PrintedStep& step, const QRectF& room) {
    const PrintedPictures& pictures = step.pictures;
    const auto columns = static_cast<double>(std::max<std::size_t>(2, pictures.variants.size()));
    const double width = (room.width() - (columns - 1) * gapOnSheet / 2) / columns;
    std::vector<SheetText> captions;
    double captionHeight = 0;
    double variantHeight = 0;
    for (const PrintedPictures::Variant& variant : pictures.variants) {
        SheetText& caption = captions.emplace_back(width - gapOnSheet / 2);
        caption.add(readingForSheet(step.plotter->step().controls.front(), variant.reading), 12, 34, lightTheme().text,
                    2);
        caption.add(linesForSheet(variant.view.lines), 10, 44, lightTheme().mutedText, 2);
        captionHeight = std::max(captionHeight, gapOnSheet + caption.height());
        variantHeight = std::max(variantHeight, variant.view.plans.size() > 1 ? 350 : 0.85 * width);
    }
    const QSizeF natural = pictures.main.style(1).size;
    const double scale = room.width() / natural.width();
    const double squeeze = std::min(1.0, (room.height() - captionHeight) / (natural.height() * scale + variantHeight));
    const QRectF main(room.topLeft(), QSizeF(room.width(), natural.height() * scale * squeeze));
    paintPlotsOnSheet(sheet, pictures.main, pictures.held, main,
                      std::max(scale * squeeze, std::min(scale, variantScale)));

    QRectF box(room.left(), main.bottom() + captionHeight, width, variantHeight * squeeze);
    for (std::size_t i = 0; i < captions.size(); ++i, box.translate(width + gapOnSheet / 2, 0)) {
        captions[i].paint(sheet.painter(), {box.left() + gapOnSheet / 2, main.bottom() + gapOnSheet});
        paintPlotsOnSheet(sheet, pictures.variants[i].view, pictures.held, box, variantScale);
    }
    return box.bottom() - room.top();
}

double heightOfTexts(const std::vector<PrintedStep>& steps) {
    double height = 0;
    for (const PrintedStep& step : steps)
        height += step.text.height() + gapOnSheet;
    return height;
}

/// A sheet holds one step with a picture, and the neighbours without one that fit.
bool joinsSheet(const std::vector<PrintedStep>& steps, const PrintedStep& next, double room) {
    const auto pictures = std::ranges::count_if(steps, &PrintedStep::hasPicture) + (next.hasPicture() ? 1 : 0);
    const double left = room - heightOfTexts(steps) - next.text.height() - gapOnSheet;
    return steps.empty() || (pictures <= 1 && left >= (pictures > 0 ? leastPictureRoom : 0));
}

void paintSheet(PlotRenderer::Page& sheet, const std::vector<PrintedStep>& steps, const QRectF& room) {
    QPointF corner = room.topLeft();
    const QSizeF pictureRoom(room.width(), room.height() - heightOfTexts(steps));
    for (const PrintedStep& step : steps) {
        step.text.paint(sheet.painter(), corner);
        corner.ry() += step.text.height();
        if (step.hasPicture())
            corner.ry() += paintPicturesOnSheet(sheet, step, {corner, pictureRoom});
        corner.ry() += gapOnSheet;
    }
}

} // namespace

QByteArray pdfHandout(const Lesson& lesson, const HandoutMeans& means, HandoutReport& report) {
    const Theme& theme = lightTheme();
    const CourseWords course = courseWordsOf(lesson);
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    pdf.setCreator(QStringLiteral("FFT Explorer"));
    pdf.setTitle(plainLine(course.name));
    pdf.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
    PlotRenderer renderer;
    PlotRenderer::Page sheet(renderer, pdf, pdf.width() / sheetWidth, theme, true);

    SheetText head;
    head.add(escapedForSheet(course.heading), 12, 20, theme.mutedText, 0);
    head.add("<b>" + escapedForSheet(lesson.title) + "</b>", 22, 36, theme.text, 8);
    SheetText foot;
    foot.add(escapedForSheet(course.next), 12, 20, theme.accent, 0);
    const QRectF room = sheetBox.adjusted(0, head.height(), 0, -foot.height());

    JobTimes times;
    std::vector<PrintedStep> waiting;
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        PrintedStep step{std::make_unique<StepPlotter>(lesson, i, means, times, report.warnings), {}, SheetText()};
        step.pictures = printedPicturesOf(*step.plotter);
        step.text = textOfPrintedStep(lesson, i, step.pictures.main);
        report.frames.push_back(step.hasPicture() ? 1 + std::ssize(step.pictures.variants) : 0);
        if (!joinsSheet(waiting, step, room.height())) {
            head.paint(sheet.painter(), sheetBox.topLeft());
            paintSheet(sheet, std::exchange(waiting, {}), room);
            pdf.newPage();
        }
        waiting.push_back(std::move(step));
    }
    head.paint(sheet.painter(), sheetBox.topLeft());
    paintSheet(sheet, waiting, room);
    foot.paint(sheet.painter(), room.bottomLeft());
    sheet.painter().end();
    return buffer.data();
}

} // namespace fftx
