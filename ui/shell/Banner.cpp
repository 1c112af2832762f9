#include "shell/Banner.h"

#include "controls/Dialogs.h"
#include "controls/PlainText.h"
#include "theme/Theme.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace fftx {
namespace {

constexpr int mostBannerLines = 3;
constexpr int mostBannerCharacters = 420;

class BannerRow : public QWidget {
public:
    explicit BannerRow(Severity severity) : m_severity(severity) {}

protected:
    void paintEvent(QPaintEvent*) override {
        const Theme& theme = currentTheme();
        QColor colour = std::array{theme.accent, theme.warning, theme.bad}.at(static_cast<std::size_t>(m_severity));
        QPainter painter(this);
        painter.fillRect(QRect(0, 0, 4, height()), colour);
        colour.setAlphaF(0.14F);
        painter.fillRect(rect(), colour);
    }

private:
    Severity m_severity;
};

} // namespace

Banner::Banner(Notices& notices) : m_notices(notices) {
    setObjectName("banner");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(1);
    connect(&notices, &Notices::changed, this, &Banner::rebuild);
    rebuild();
}

void Banner::rebuild() {
    // Showing a row resizes the plots, which can start work and so change the notices again.
    if (std::exchange(m_isRebuilding, true))
        return;
    std::map<Topic, Notice> shown;
    do {
        shown = m_notices.current();
        showRows(shown);
    } while (shown != m_notices.current());
    m_isRebuilding = false;
}

void Banner::showRows(const std::map<Topic, Notice>& notices) {
    while (const std::unique_ptr<QLayoutItem> item{layout()->takeAt(0)}) {
        // One of its own buttons may be what brought us here.
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const auto& [topic, notice] : notices) {
        QWidget* row = makeRow(topic, notice);
        layout()->addWidget(row);
        row->show();
        QAccessibleEvent alert(row, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
    setVisible(!notices.empty());
}

QWidget* Banner::makeRow(Topic topic, const Notice& notice) {
    auto* row = new BannerRow(notice.severity);
    row->setAccessibleName(notice.text);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(12, 4, 4, 4);

    const QString start = notice.text.section('\n', 0, mostBannerLines - 1).left(mostBannerCharacters);
    auto* text = TextLabel::wrapping();
    text->setObjectName("banner-text");
    text->setText(start == notice.text ? start : start + " …");
    layout->addWidget(text, 1);

    std::vector<Remedy> remedies = notice.remedies;
    if (start != notice.text)
        remedies.push_back({tr("Details"), [this, whole = notice.text] { showText(window(), tr("Details"), whole); }});
    for (const Remedy& remedy : remedies) {
        auto* button = new QPushButton(withoutMnemonic(remedy.label));
        connect(button, &QPushButton::clicked, this, remedy.apply);
        layout->addWidget(button);
    }

    auto* close = new QToolButton;
    close->setText("×");
    close->setAutoRaise(true);
    describeControl(close, tr("Dismiss"), tr("Dismiss this message."));
    connect(close, &QToolButton::clicked, this, [this, topic] { m_notices.dismiss(topic); });
    layout->addWidget(close);
    return row;
}

} // namespace fftx
