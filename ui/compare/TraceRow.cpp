#include "compare/TraceRow.h"

#include "controls/PlainText.h"
#include "documents/Pin.h"
#include "paint/CurvePainter.h"
#include "theme/Theme.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>

namespace fftx {
namespace {

/// Draws within a square of 16 units.
using TraceGlyph = std::function<void(QPainter&)>;

/// Painted afresh each time, so that it is sharp at any scale and follows the theme.
class TraceButton : public QToolButton {
public:
    using QToolButton::QToolButton;
    TraceGlyph glyph;

    QSize sizeHint() const override { return QSize(1, 1) * (fontMetrics().height() + 6); }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = currentTheme();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        QColor wash = theme.text;
        wash.setAlphaF(isDown() ? 0.16F : underMouse() ? 0.08F : 0.0F);
        painter.setPen(hasFocus() ? QPen(theme.accent) : QPen(Qt::NoPen));
        painter.setBrush(wash);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        const double scale = fontMetrics().height() / 17.0;
        painter.translate(QRectF(rect()).center());
        painter.scale(scale, scale);
        painter.translate(-8, -8);
        painter.setPen(QPen(underMouse() ? theme.text : theme.mutedText, 1.2, Qt::SolidLine, Qt::RoundCap));
        painter.setBrush(Qt::NoBrush);
        glyph(painter);
    }
};

void paintTraceSwatch(QPainter& painter, int index, bool isFilled) {
    const QColor colour = curveColour(currentTheme(), index);
    painter.setPen(QPen(colour, 1.4));
    painter.setBrush(isFilled ? QBrush(colour) : QBrush(Qt::NoBrush));
    painter.drawRoundedRect(QRectF(3, 3, 10, 10), 2.5, 2.5);
}

void paintTraceEye(QPainter& painter, bool isOpen) {
    QPainterPath lids({1.5, 8});
    lids.cubicTo({5, 2.5}, {11, 2.5}, {14.5, 8});
    lids.cubicTo({11, 13.5}, {5, 13.5}, {1.5, 8});
    painter.drawPath(lids);
    if (isOpen)
        painter.drawEllipse(QPointF(8, 8), 1.8, 1.8);
    else
        painter.drawLine(QLineF(3, 13.5, 13, 2.5));
}

QIcon traceSwatchIcon(int index) {
    QPixmap pixmap(64, 64);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(4, 4);
    paintTraceSwatch(painter, index, true);
    painter.end();
    return pixmap;
}

QString traceColourName(int index) {
    const QStringList names{QObject::tr("Blue"),   QObject::tr("Orange"), QObject::tr("Green"), QObject::tr("Red"),
                            QObject::tr("Purple"), QObject::tr("Cyan"),   QObject::tr("Brown"), QObject::tr("Grey")};
    return names.value(index % traceColourCount);
}

} // namespace

TraceRow::TraceRow(Actions actions, QWidget* parent)
    : QWidget(parent), m_actions(std::move(actions)), m_name(new QLineEdit) {
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(0);
    const auto addButton = [&](const char* name, TraceGlyph glyph) {
        auto* button = new TraceButton;
        button->setObjectName(name);
        button->setAttribute(Qt::WA_Hover);
        button->setFocusPolicy(Qt::TabFocus);
        button->glyph = std::move(glyph);
        line->addWidget(button);
        return button;
    };

    m_swatch = addButton("trace-swatch", [this](QPainter& painter) {
        paintTraceSwatch(painter, m_look.colour, m_look.isVisible && !m_look.hasFailed);
    });
    connect(m_swatch, &QToolButton::clicked, this, &TraceRow::chooseColour);

    m_name->setObjectName("trace-label");
    m_name->setFrame(false);
    // Files dropped on a name are meant for the list.
    m_name->setAcceptDrops(false);
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_name->setFixedHeight(m_swatch->sizeHint().height());
    m_name->installEventFilter(this);
    line->addWidget(m_name, 1);
    connect(m_name, &QLineEdit::editingFinished, this, [this] {
        if (const QString name = m_name->text().trimmed(); name != m_look.name)
            m_actions.rename(name);
    });
    if (!m_actions.remove)
        return;

    m_eye = addButton("trace-visible", [this](QPainter& painter) { paintTraceEye(painter, m_look.isVisible); });
    m_eye->setCheckable(true);
    connect(m_eye, &QToolButton::clicked, this, [this](bool isOn) { m_actions.setVisible(isOn); });
    m_remove = addButton("trace-remove", [](QPainter& painter) {
        painter.drawLine(QLineF(4.5, 4.5, 11.5, 11.5));
        painter.drawLine(QLineF(4.5, 11.5, 11.5, 4.5));
    });
    connect(m_remove, &QToolButton::clicked, this, [this] { m_actions.remove(); });
}

QWidgetList TraceRow::controls() const {
    QWidgetList all{m_swatch, m_name, m_eye, m_remove};
    all.removeAll(nullptr);
    return all;
}

void TraceRow::setLook(const Look& look) {
    // Results go on arriving while a name is being typed.
    if (look.name != m_look.name || !m_name->hasFocus()) {
        m_name->setText(look.name);
        m_name->setCursorPosition(m_name->hasFocus() ? static_cast<int>(look.name.size()) : 0);
    }
    m_look = look;
    const QString shown = look.name.isEmpty() ? look.automaticName : look.name;
    m_name->setPlaceholderText(look.automaticName);
    describeControl(m_name, tr("Name of %1").arg(shown), look.tip);
    describeControl(m_swatch, tr("Colour of %1").arg(shown),
                    tr("%1. Click to choose another colour.").arg(traceColourName(look.colour)));
    if (m_eye) {
        m_eye->setChecked(look.isVisible);
        describeControl(m_eye, tr("Show %1").arg(shown),
                        look.isVisible ? tr("Hide this trace.") : tr("Show it again."));
        describeControl(m_remove, tr("Remove %1").arg(shown), tr("Remove this trace. Recent Work keeps it."));
    }
    colourName();
    update();
}

void TraceRow::colourName() {
    const Theme& theme = currentTheme();
    const QColor ink = m_look.hasFailed ? theme.bad : m_look.isVisible ? theme.text : theme.mutedText;
    const bool isEdited = m_name->hasFocus();
    QPalette colours = palette();
    colours.setColor(QPalette::Base, isEdited ? theme.base : QColor(Qt::transparent));
    colours.setColor(QPalette::Text, ink);
    colours.setColor(QPalette::PlaceholderText, isEdited ? theme.mutedText : ink);
    m_name->setPalette(colours);
}

void TraceRow::chooseColour() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int index = 0; index < traceColourCount; ++index) {
        QAction* action = menu->addAction(traceSwatchIcon(index), traceColourName(index), this,
                                          [this, index] { m_actions.setColour(index); });
        action->setIconVisibleInMenu(true);
    }
    menu->popup(m_swatch->mapToGlobal(m_swatch->rect().bottomLeft()));
    menu->setActiveAction(menu->actions().value(m_look.colour % traceColourCount));
}

void TraceRow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        colourName();
    if (event->type() == QEvent::FontChange)
        m_name->setFixedHeight(fontMetrics().height() + 6);
    QWidget::changeEvent(event);
}

bool TraceRow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        colourName();
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        m_name->setText(m_look.name);
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace fftx
