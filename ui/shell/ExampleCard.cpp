#include "shell/ExampleCard.h"

#include "controls/PlainText.h"
#include "formats/Load.h"
#include "pipeline/ComputedResult.h"
#include "products/ProductStore.h"
#include "scene/PlotPlans.h"
#include "theme/Theme.h"

#include <QPainter>
#include <QPainterPath>

namespace fftx {
namespace {

void paintBareCurves(QPainter& painter, const Picture& picture, const QRectF& area) {
    const Interval across = picture.viewport.x;
    const auto pointOf = [&](double place, double value) {
        const double height = std::clamp((value - picture.range.low) / picture.range.size(), 0.0, 1.0);
        return QPointF(area.left() + (place - across.low) / across.size() * area.width(),
                       area.bottom() - height * area.height());
    };
    for (const Curve& curve : picture.curves) {
        QPolygonF line;
        for (const CurvePoint& point : curve.points) {
            if (!std::isnan(point.low))
                line << pointOf(point.place, point.low) << pointOf(point.place, point.high);
        }
        painter.setPen(QPen(currentTheme().series(curve.colour), 1));
        painter.drawPolyline(line);
    }
}

} // namespace

PicturePointer pictureOfExample(const Example& example) {
    Settings settings = example.settings;
    settings.device.backend = Backend::Fftw;
    const Result result = computeResult(*makeLocalPipeline(), Loader().job(settings), {}).result;
    ViewSettings view = settings.view;
    view.peaks = 0;
    view.measuresDistortion = false;
    const Scene scene(result, view);
    const bool hasSegments = scene.objectionTo(PlotKind::Spectrogram).empty();
    const PlanPointer plan = planPlot(hasSegments ? PlotKind::Spectrogram : PlotKind::Magnitude, scene);
    const QSize size(400, 400);
    ProductStore store;
    return std::make_shared<Picture>(makePicture(plan, {plan->x.viewIn({}), plan->y.viewIn({}), {}, size, size},
                                                 [&](const Question& question) { return store.answer(question); }));
}

ExampleCard::ExampleCard(const Example& example) {
    setText(toQt(example.title));
    describeControl(this, text(), toQt(example.summary));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
}

void ExampleCard::setPicture(PicturePointer picture) {
    m_picture = std::move(picture);
    update();
}

QSize ExampleCard::sizeHint() const {
    return QSize(19, 14) * fontMetrics().height();
}

void ExampleCard::paintEvent(QPaintEvent*) {
    const Theme& theme = currentTheme();
    const int line = fontMetrics().height();
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    painter.fillPath(outline, theme.base);

    const QRectF area = QRectF(rect()).adjusted(0, 0, 0, -4.4 * line);
    painter.setClipPath(outline);
    if (m_picture && m_picture->image.isNull()) {
        paintBareCurves(painter, *m_picture, area.adjusted(8, 8, -8, 0));
    } else if (m_picture) {
        // A spectrum keeps its shape, and loses its top and bottom.
        QRectF part = m_picture->image.rect();
        const double cut = m_picture->plan->cellAspect > 0 ? std::max(0.0, 1 - area.height() / area.width()) / 2 : 0;
        painter.drawImage(area, m_picture->image, part.adjusted(0, cut * part.height(), 0, -cut * part.height()));
    }
    painter.setClipping(false);

    const QRectF words(12, area.bottom() + line / 2.0, width() - 24, line);
    painter.setPen(theme.mutedText);
    painter.drawText(words.adjusted(0, 1.2 * line, 0, 2.4 * line), Qt::TextWordWrap, accessibleDescription());
    QFont titleFont = font();
    titleFont.setWeight(QFont::DemiBold);
    painter.setFont(titleFont);
    painter.setPen(theme.text);
    painter.drawText(words, Qt::AlignVCenter, text());
    painter.strokePath(outline, QPen(underMouse() || hasFocus() ? theme.accent : theme.hairline()));
}

} // namespace fftx
