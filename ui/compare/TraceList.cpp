#include "compare/TraceList.h"

#include "compare/OverlayFiles.h"
#include "compare/TraceRow.h"
#include "controls/ChoiceBox.h"
#include "controls/PlainText.h"
#include "documents/SettingWords.h"
#include "documents/TraceNames.h"
#include "settings/SettingFields.h"
#include "theme/Theme.h"

#include <QApplication>
#include <QDropEvent>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

namespace fftx {
namespace {

QString tipOfTrace(const PinEntry& entry) {
    const SourceSettings& source = entry.pin.settings.source;
    const QString origin = toQt(source.path.empty() ? source.generator.name : source.path);
    QStringList lines{entry.awaitsScreen  ? QObject::tr("Waiting for the result.")
                      : entry.pin.follows ? QObject::tr("%1, read with the current settings.").arg(origin)
                                          : QObject::tr("%1, as it was when it was pinned.").arg(origin)};
    if (entry.failure)
        lines << toQt(entry.failure->problem());
    for (const std::string& warning : entry.outcome ? entry.outcome->warnings : std::vector<std::string>())
        lines << toQt(withoutFlags(warning));
    return (lines << QObject::tr("Type to rename it.")).join('\n');
}

} // namespace

TraceList::TraceList(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_lines(new QVBoxLayout), m_add(new QPushButton(tr("Add files…"))),
      m_compare(new ChoiceBox) {
    setObjectName("trace-list");
    setAccessibleName(tr("Traces"));
    setAcceptDrops(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    const auto rename = [this](const QString& name) {
        m_workspace.edit(tr("Rename"), [&](Settings& settings) { settings.view.traceName = name.toStdString(); });
    };
    const auto setColour = [this](int colour) {
        m_workspace.edit(tr("Colour"), [&](Settings& settings) { settings.view.traceColour = colour; });
    };
    m_current = new TraceRow({rename, setColour});
    m_current->setObjectName("trace-current");
    m_lines->setSpacing(1);
    m_lines->addWidget(m_current);

    m_add->setObjectName("add-files");
    m_add->setFlat(true);
    m_add->setCursor(Qt::PointingHandCursor);
    colourLink();
    m_add->setToolTip(plainTip(tr("Overlay other files, read with the same settings. You can also drop them here.")));
    connect(m_add, &QPushButton::clicked, this, [this] { askToOverlayFiles(m_workspace, window()); });
    m_compare->setObjectName("compare");
    describeControl(m_compare, tr("Compare"), tr("How the other traces appear beside the current one."));
    connect(m_compare, &ChoiceBox::chosen, this, [this](const std::string& value) {
        m_workspace.edit(tr("Compare"), [&](Settings& settings) { settingField("compare").set(settings, value); });
    });
    auto* foot = new QHBoxLayout;
    foot->addWidget(m_add);
    foot->addStretch(1);
    foot->addWidget(m_compare, 3);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 2, 8, 6);
    layout->setSpacing(3);
    layout->addLayout(m_lines);
    layout->addLayout(foot);

    connect(&workspace.pin(), &Pins::changed, this, &TraceList::refresh);
    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        const Settings& now = m_workspace.settings();
        if (subjectName(now.source) != subjectName(before.source) || now.view != before.view)
            refresh();
    });
    refresh();
}

TraceRow* TraceList::makeRow(int id) {
    Pins* pins = &m_workspace.pin();
    auto* row = new TraceRow({[=](const QString& name) { pins->rename(id, name.toStdString()); },
                              [=](int colour) { pins->setColour(id, colour); },
                              [=](bool isVisible) { pins->setVisible(id, isVisible); }, [=] { pins->remove(id); }});
    row->setObjectName("trace-pin");
    return row;
}

void TraceList::matchRowsToPins() {
    const std::vector<PinEntry>& entries = m_workspace.pin().entries();
    for (auto row = m_rows.begin(); row != m_rows.end();) {
        if (std::ranges::count(entries, row->first, &PinEntry::id) > 0) {
            ++row;
            continue;
        }
        TraceRow* gone = row->second;
        row = m_rows.erase(row);
        if (gone->isAncestorOf(QApplication::focusWidget()))
            (row == m_rows.end() ? m_add : row->second->controls().back())->setFocus();
        // One of its own buttons may be what brought us here.
        gone->hide();
        gone->setObjectName({});
        gone->deleteLater();
    }
    for (const PinEntry& entry : entries) {
        if (m_rows.contains(entry.id))
            continue;
        QWidget* previous = (m_rows.empty() ? m_current : m_rows.rbegin()->second)->controls().back();
        TraceRow* row = m_rows[entry.id] = makeRow(entry.id);
        m_lines->addWidget(row);
        for (QWidget* control : row->controls())
            setTabOrder(std::exchange(previous, control), control);
    }
}

void TraceList::refresh() {
    matchRowsToPins();
    const Settings& settings = m_workspace.settings();
    const Pins& pins = m_workspace.pin();
    const std::vector<std::string> names = pins.automaticNames();
    m_current->setLook({toQt(settings.view.traceName),
                        toQt(names.front().empty() ? subjectName(settings.source) : names.front()),
                        tr("The current result. Type to rename it."), settings.view.traceColour});
    auto name = names.begin();
    for (const PinEntry& entry : pins.entries())
        m_rows.at(entry.id)->setLook({toQt(entry.pin.name), toQt(*++name), tipOfTrace(entry), entry.pin.colour,
                                      entry.pin.isVisible, entry.failure.has_value()});
    m_compare->setChoices(
        {{tr("Overlay"), "overlay"},
         {tr("Difference"), "difference", tr("The current level minus that of the last visible trace.")}},
        nameOf(settings.view.comparison));
    m_compare->setVisible(pins.isOn());
}

void TraceList::colourLink() {
    QPalette colours = palette();
    colours.setColor(QPalette::ButtonText, currentTheme().accent);
    m_add->setPalette(colours);
}

void TraceList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        colourLink();
    QWidget::changeEvent(event);
}

void TraceList::setTargeted(bool isTargeted) {
    m_isTargeted = isTargeted;
    update();
}

void TraceList::dragEnterEvent(QDragEnterEvent* event) {
    if (event->source() != nullptr || localFilesIn(*event->mimeData()).isEmpty())
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
    setTargeted(true);
}

void TraceList::dragLeaveEvent(QDragLeaveEvent*) {
    setTargeted(false);
}

void TraceList::dropEvent(QDropEvent* event) {
    setTargeted(false);
    overlayFiles(m_workspace, localFilesIn(*event->mimeData()));
    // Never a move, after which the sender would delete the files.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void TraceList::paintEvent(QPaintEvent*) {
    if (!m_isTargeted)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(currentTheme().accent, 1.5, Qt::DashLine));
    painter.drawRoundedRect(QRectF(rect()).adjusted(3, 1, -3, -1), 5, 5);
}

} // namespace fftx
