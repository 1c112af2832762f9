#include "pages/explore/ScaleBarTool.h"

#include "analysis/UnitNames.h"
#include "controls/PlainText.h"
#include "documents/SettingEdits.h"
#include "formats/FilterFiles.h"
#include "pages/explore/Overlays.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPainter>
#include <QRegularExpression>
#include <QVBoxLayout>

namespace fftx {
namespace {

bool isInputImage(const PlotPlan& plan) {
    return plan.kind == PlotKind::Input && plan.isImage;
}

/// Pixels are centred on whole places, and a scale bar starts and ends between two.
QPointF onPixelEdge(QPointF place) {
    return {std::floor(place.x()) + 0.5, std::floor(place.y()) + 0.5};
}

} // namespace

void ScaleBarTool::setOn(bool isOn) {
    m_isOn = isOn;
    m_plot.reset();
    m_grid.update();
}

void ScaleBarTool::paint(QPainter& painter, const ShownPlot& plot) const {
    if (!m_isOn || !isInputImage(*plot.plan))
        return;
    if (!m_plot)
        return paintOverlayLabel(painter, plot.geometry, plot.geometry.area.topLeft() + QPointF(6, 6),
                                 QObject::tr("Drag along the scale bar. The wheel zooms."));
    const QLineF line(plot.geometry.pointOf(m_line.p1()), plot.geometry.pointOf(m_line.p2()));
    const QLineF normal = line.normalVector().unitVector();
    const QPointF across = line.isNull() ? QPointF(0, 7) : QPointF(normal.dx(), normal.dy()) * 7;
    for (const QPen& pen : {QPen(currentTheme().base, 3.5), QPen(currentTheme().accent, 1.5)}) {
        painter.setPen(pen);
        painter.drawLines(
            QList<QLineF>{line, {line.p1() - across, line.p1() + across}, {line.p2() - across, line.p2() + across}});
    }
    paintOverlayLabel(painter, plot.geometry, line.center() - QPointF(24, 32),
                      QObject::tr("%1 px").arg(lineLength(), 0, 'g', 5));
}

std::optional<Qt::CursorShape> ScaleBarTool::cursorAt(const ShownPlot& plot, QPointF) const {
    return m_isOn && isInputImage(*plot.plan) ? std::optional(Qt::CrossCursor) : std::nullopt;
}

void ScaleBarTool::beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) {
    m_plot = plot;
    const QPointF start = onPixelEdge(plot.geometry.placeAt(point));
    m_line = {start, start};
}

void ScaleBarTool::continueDrag(QPointF point) {
    if (!m_plot)
        return;
    m_line.setP2(onPixelEdge(m_plot->geometry.placeAt(point)));
    // A hand cannot draw a level line, and scale bars are level or upright.
    constexpr double slant = 0.08;
    if (std::abs(m_line.dy()) < slant * std::abs(m_line.dx()))
        m_line.setP2({m_line.x2(), m_line.y1()});
    else if (std::abs(m_line.dx()) < slant * std::abs(m_line.dy()))
        m_line.setP2({m_line.x1(), m_line.y2()});
}

void ScaleBarTool::endDrag() {
    if (m_plot && lineLength() >= 2)
        askForLength();
    else
        m_plot.reset();
}

double ScaleBarTool::lineLength() const {
    const std::vector<SourceRange>& ranges = m_plot->plan->selectable;
    const auto stride = [&](std::size_t axis) { return axis < ranges.size() ? double(ranges[axis].step) : 1; };
    return std::hypot(m_line.dx() * stride(0), m_line.dy() * stride(1));
}

void ScaleBarTool::askForLength() {
    auto* dialog = new QDialog(&m_grid);
    dialog->setObjectName("scale-bar-dialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Set the scale"));
    auto* field = new QLineEdit;
    field->setObjectName("scale-bar-length");
    field->setPlaceholderText(QObject::tr("such as 200 nm"));
    describeControl(field, QObject::tr("Length"), QObject::tr("A number and its unit. um stands for µm."));
    auto* problem = TextLabel::wrapping(Tone::Bad);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(new QLabel(
        QObject::tr("The line is %1 pixels long. What length does it stand for?").arg(lineLength(), 0, 'g', 5)));
    layout->addWidget(field);
    layout->addWidget(problem);
    layout->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=, this, pixels = lineLength()] {
        try {
            calibrate(pixels, field->text());
            dialog->accept();
        } catch (const Error& error) {
            problem->setText(toQt(error.problem()));
        }
    });
    QObject::connect(dialog, &QDialog::finished, &m_grid, [this](int outcome) {
        setOn(outcome != QDialog::Accepted);
        m_changed();
    });
    dialog->open();
}

void ScaleBarTool::calibrate(double pixels, const QString& length) {
    // "1,000 nm" could be either of two lengths.
    static const QRegularExpression pattern(
        R"(^\s*(?![1-9]\d{0,2},\d{3}\b)(\d*[.,]?\d++(?:[eE][-+]?\d++)?+)\s*([^\d\s.,]\S*)\s*$)");
    const QRegularExpressionMatch match = pattern.match(length);
    const double step = match.captured(1).replace(',', '.').toDouble() / pixels;
    if (!std::isnormal(step))
        throw Error(ErrorCode::Usage, "Type a length and its unit, such as 0.5 µm or 1000 nm.");
    const Draft& draft = m_workspace.draft();
    const Scene* scene = m_grid.scene();
    if (!scene || !scene->isImage() || !draft.job)
        throw Error(ErrorCode::Usage, "The image is no longer on show.");

    // One unit serves all axes. The depth of a volume keeps its length where it has one.
    const std::string unit = unitSymbol(match.captured(2).toStdString());
    const double rounded = QString::number(step, 'g', 7).toDouble();
    std::vector<double> steps;
    const std::vector<Axis>& axes = draft.job->data.axes;
    for (int axis = 0; axis < std::ssize(axes); ++axis) {
        const std::optional<double> factor = unitFactor(axes[axis].unit, unit);
        if (axis != draft.job->data.channelAxis)
            steps.push_back(axis == scene->xAxis || axis == scene->yAxis || !factor ? rounded
                                                                                    : axes[axis].step * *factor);
    }
    m_workspace.store().edit(QObject::tr("Scale"), [&](Settings& settings) {
        const SourceSettings before = settings.source;
        settings.source.steps = steps;
        settings.source.unit = unit;
        settings.source.rateHz.reset();
        settings.view.band.clear();
        if (draft.info)
            keepMaskOnItsBins(settings, before, *draft.info, *draft.job);
    });
    m_grid.resetZoom();
    m_grid.bringIntoFocus(PlotKind::Magnitude);
    m_workspace.notices().announce(QObject::tr("One pixel is now %1 %2").arg(rounded).arg(toQt(unit)));
}

} // namespace fftx
