#include "shell/StartScreen.h"

#include "controls/PlainText.h"
#include "shell/ExampleCard.h"
#include "theme/Icons.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>

namespace fftx {

StartScreen::StartScreen(Workspace& workspace, QAction* open, QMenu* live, QMenu* lessons) {
    setObjectName("start-screen");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusPolicy(Qt::ClickFocus);
    auto* title = new TextLabel;
    title->setText("FFT Explorer");
    title->setEmphasis(2.1, true);
    auto* motto = new TextLabel(Tone::Muted);
    motto->setText(tr("The spectrum of your data, how fast your device computed it, and how wrong it is."));
    motto->setEmphasis(1.15, false);

    auto* ways = new QHBoxLayout;
    ways->setSpacing(12);
    const auto addWay = [&](const char* name, Icon icon, const QString& text, const QString& tip) {
        auto* button = new QPushButton(iconOf(icon), ' ' + text);
        button->setObjectName(name);
        describeControl(button, text, tip);
        button->setIconSize(QSize(1, 1) * (fontMetrics().height() + 5));
        button->setMinimumHeight(fontMetrics().height() * 11 / 4);
        ways->addWidget(button, 1);
        return button;
    };
    QPushButton* file = addWay("start-open", Icon::Open, tr("Open a file, or drop one here"),
                               tr("A table, a recording, an oscilloscope's capture, an image or an array."));
    file->setDefault(true);
    connect(file, &QPushButton::clicked, open, &QAction::trigger);
    addWay("start-live", Icon::Microphone, tr("Listen to the microphone"), tr("The spectrum of a sound as it happens."))
        ->setMenu(live);
    addWay("start-lessons", Icon::Lesson, tr("Take a lesson"), tr("Guided steps, each with its own sliders."))
        ->setMenu(lessons);

    auto* heading = new TextLabel(Tone::Muted);
    heading->setText(tr("Or begin with an example. Help > Start Screen brings this page back."));
    auto* skip = new QPushButton(tr("Skip"));
    skip->setObjectName("start-skip");
    skip->setFlat(true);
    skip->setToolTip(tr("Go to the plots (Esc)."));
    connect(skip, &QPushButton::clicked, this, &StartScreen::left);
    auto* headingLine = new QHBoxLayout;
    headingLine->addWidget(heading, 1);
    headingLine->addWidget(skip);

    auto* column = new QVBoxLayout;
    column->addStretch();
    column->addWidget(title);
    column->addWidget(motto);
    column->addSpacing(12);
    column->addLayout(ways);
    column->addSpacing(8);
    column->addLayout(headingLine);
    column->addLayout(makeExamples(workspace));
    column->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->addStretch(1);
    layout->addLayout(column);
    layout->addStretch(1);
}

QLayout* StartScreen::makeExamples(Workspace& workspace) {
    auto* grid = new QGridLayout;
    grid->setSpacing(12);
    for (const Example& example : examples()) {
        auto* card = new ExampleCard(example);
        const int index = grid->count();
        card->setObjectName(QString("example-%1").arg(index));
        grid->addWidget(card, index / 3, index % 3);
        connect(card, &ExampleCard::clicked, this, [this, &workspace, example] {
            workspace.edit(toQt(example.title), [&](Settings& settings) {
                const DeviceSettings device = settings.device;
                settings = example.settings;
                settings.device = device;
            });
            emit left();
        });
        const auto picture = std::make_shared<PicturePointer>();
        m_pictures.start([picture, example](const Lane::Context&) { *picture = pictureOfExample(example); },
                         [picture, card](const std::optional<Error>&) { card->setPicture(*picture); });
    }
    return grid;
}

void StartScreen::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Escape ? emit left() : QWidget::keyPressEvent(event);
}

} // namespace fftx
