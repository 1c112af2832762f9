#include "RandomUser.h"

#include "documents/Project.h"
#include "formats/Save.h"
#include "panels/HostDialog.h"
#include "settings/SettingFields.h"
#include "signal/Generators.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QSlider>
#include <QStackedWidget>
#include <QTabBar>
#include <QTest>
#include <QTimer>

#include <csignal>

namespace fftx {
namespace {

QString nameOfControl(const QWidget& control) {
    return control.accessibleName().isEmpty() ? control.objectName() : control.accessibleName();
}

/// Sweeps and self-tests would take the processor for minutes, and have tests of their own.
bool startsLongWork(const QWidget& control) {
    for (const QWidget* widget = &control; widget; widget = widget->parentWidget()) {
        if (widget->objectName().endsWith("-benchmark") || widget->objectName() == "page-devices")
            return true;
    }
    return false;
}

QStringList textsFor(const QString& field) {
    if (field == "shape")
        return {"1", "17", "64", "309", "1000", "12x10", "31x64", "3x16x12", "2x3x8x5", "96x96", "0", "999999x999999"};
    if (field == "slice")
        return {"", "::2", "::-1", "1:,::-1", "2:9", "5:2", "1,2,3,4,5,6"};
    return {"", "", "0", "1", "-1", "2", "0,1", "1,0", "7", "0.25", "16", "40", "-60", "1e99", "nan", "<b>µ"};
}

} // namespace

RandomUser::RandomUser(MainWindow& window, unsigned seed, const QDir& folder) : m_window(window), m_random(seed) {
    const auto newFile = [&](const QString& name) {
        m_files.append(folder.filePath(name));
        return m_files.back().toStdString();
    };
    saveNpy(newFile("trace.npy"), generate({"chirp"}, {1001}, {}, Precision::Double).values);
    saveNpy(newFile("volume.npy"), generate({"disc"}, {12, 20, 15}, {}, Precision::Single).values);
    saveNpy(newFile("complex.npy"), generate({"noise", {{"complex", 1}}}, {24, 32}, {}, Precision::Single).values);
    for (const auto& [name, text] : {std::pair("gaps.csv", "t,a,b\n0,1,5\n1,2,4\n2,,3\n3,4,1\n4,5,9\n"),
                                     {"empty.wav", ""},
                                     {"damaged.fftx", "{\"format\":"}})
        writeAtomically(newFile(name), [text = text](QIODevice& file) { file.write(text); });
    saveProject(newFile("pinned.fftx"), {settingsFromTexts({{"generate", "tone"}, {"shape", "64"}}),
                                         {},
                                         {{settingsFromTexts({{"generate", "noise"}, {"shape", "64"}})}}});
    newFile("missing.png");
    m_growingFile = folder.filePath("growing.wav");
}

QString RandomUser::act() {
    using Act = QString (RandomUser::*)();
    const std::vector<std::pair<Act, int>> shares{
        {&RandomUser::chooseFromList, 16}, {&RandomUser::dragSlider, 12}, {&RandomUser::clickButton, 16},
        {&RandomUser::typeText, 11},       {&RandomUser::useMenu, 16},    {&RandomUser::usePlot, 12},
        {&RandomUser::dropFile, 4},        {&RandomUser::changePage, 3},  {&RandomUser::resizeWindow, 2},
        {&RandomUser::killWorker, 1},      {&RandomUser::changeHost, 1},  {&RandomUser::dropLink, 2},
        {&RandomUser::useLiveInput, 4}};
    QString done;
    while (done.isEmpty()) {
        int lot = below(100);
        const auto drawn = std::ranges::find_if(shares, [&](const auto& share) { return (lot -= share.second) < 0; });
        done = (this->*drawn->first)();
    }
    return done;
}

void RandomUser::closeDialogs() {
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (widget != &m_window && widget->isVisible())
            widget->close();
    }
}

template <class Widget>
Widget* RandomUser::anyVisible() {
    QList<Widget*> widgets = m_window.findChildren<Widget*>();
    widgets.removeIf([](const Widget* one) { return !one->isVisible() || !one->isEnabled() || startsLongWork(*one); });
    return widgets.isEmpty() ? nullptr : anyOf(widgets);
}

QPoint RandomUser::pointIn(const QWidget& widget) {
    const int x = below(std::max(1, widget.width()));
    return {x, below(std::max(1, widget.height()))};
}

QString RandomUser::chooseFromList() {
    auto* box = anyVisible<QComboBox>();
    if (!box || box->count() == 0)
        return {};
    const int entry = below(box->count());
    if (!box->model()->index(entry, 0).flags().testFlag(Qt::ItemIsEnabled))
        return {};
    QString done = QString("choose %1: %2").arg(nameOfControl(*box), box->itemText(entry));
    box->setCurrentIndex(entry);
    emit box->activated(entry);
    return done;
}

QString RandomUser::dragSlider() {
    const QPointer<QSlider> slider = anyVisible<QSlider>();
    if (!slider)
        return {};
    const QString name = nameOfControl(*slider);
    for (int move = 0; move < 4 && slider; ++move) {
        slider->setValue(slider->minimum() + below(qsizetype(slider->maximum()) - slider->minimum() + 1));
        QApplication::processEvents();
    }
    return "drag " + name;
}

QString RandomUser::clickButton() {
    auto* button = anyVisible<QAbstractButton>();
    if (!button)
        return {};
    // A button's menu waits for an answer; useMenu() reaches its entries.
    QTimer::singleShot(0, &m_window, [this] { closeDialogs(); });
    QString done = "click " + button->text() + ' ' + nameOfControl(*button);
    button->click();
    return done;
}

QString RandomUser::typeText() {
    auto* field = anyVisible<QLineEdit>();
    if (!field)
        return {};
    const QString text = anyOf(textsFor(field->objectName()));
    QString done = QString("type %1: %2").arg(nameOfControl(*field), text);
    field->setText(text);
    field->setModified(true);
    QTest::keyClick(field, Qt::Key_Return);
    return done;
}

QString RandomUser::useMenu() {
    QMenu* menu = anyOf(m_window.findChildren<QMenu*>());
    const QWidget* owner = menu->parentWidget();
    if (startsLongWork(*menu) || !(owner->isVisible() || owner->inherits("QMenu")))
        return {};
    while (true) {
        emit menu->aboutToShow();
        QAction* action = menu->isEmpty() ? nullptr : anyOf(menu->actions());
        // The microphone belongs to whoever runs this, and the start screen would hide what is compared.
        if (!action || action->isSeparator() || !action->isEnabled() || action->objectName() == "quit" ||
            action->objectName() == "live-audio" || action->objectName() == "show-start")
            return {};
        menu = action->menu();
        if (!menu) {
            QString done = "menu " + action->iconText();
            action->trigger();
            return done;
        }
    }
}

QString RandomUser::usePlot() {
    auto* pages = m_window.findChild<QStackedWidget*>("pages");
    const QPointer<QWidget> target = pages->childAt(pointIn(*pages));
    if (!target || target->focusPolicy() == Qt::NoFocus || startsLongWork(*target) ||
        target->inherits("QAbstractButton") || target->inherits("QComboBox"))
        return {};
    const QString name = nameOfControl(*target);
    const QPoint start = pointIn(*target);
    const QPoint end = pointIn(*target);
    if (below(2) == 0) {
        QWheelEvent wheel(start, target->mapToGlobal(start), {}, {0, 120 * (below(7) - 2)}, {}, {}, {}, false);
        QApplication::sendEvent(target, &wheel);
        return "wheel on " + name;
    }
    QTest::mousePress(target, Qt::LeftButton, {}, start);
    QTest::mouseMove(target, end);
    if (target)
        QTest::mouseRelease(target, Qt::LeftButton, {}, end);
    return "drag on " + name;
}

QString RandomUser::dropFile() {
    const QString path = anyOf(m_files);
    drop(path);
    return "drop " + QFileInfo(path).fileName();
}

void RandomUser::drop(const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(&m_window, &enter);
    QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(&m_window, &drop);
}

QString RandomUser::changePage() {
    auto* tabs = m_window.findChild<QTabBar*>();
    tabs->setCurrentIndex(below(2) == 0 ? 0 : below(tabs->count()));
    return "page " + m_window.pageName();
}

QString RandomUser::resizeWindow() {
    const int width = 900 + below(500);
    m_window.resize(width, 560 + below(300));
    return "resize";
}

QString RandomUser::changeHost() {
    Workspace& workspace = m_window.workspace();
    if (!workspace.settings().device.remote.empty()) {
        workspace.removeHost("loopback");
        return "remove the host";
    }
    moveToHost(
        &m_window, workspace,
        {.remote = "loopback", .remoteProgram = QApplication::applicationDirPath().toStdString() + "/fft-explorer"});
    return "add a host";
}

/// The process of a remote job is its ssh.
QString RandomUser::dropLink() {
    return m_window.workspace().settings().device.remote.empty() || killWorker().isEmpty() ? "" : "drop the link";
}

QString RandomUser::useLiveInput() {
    LiveSession& live = m_window.workspace().live();
    const int lot = below(20);
    if (lot == 0)
        return growFile();
    if (lot < 3 && m_pipe) {
        m_pipe.reset();
        return "close the pipe";
    }
    if (lot < 7 && live.input()) {
        m_window.findChild<QAction*>("freeze")->trigger();
        return "freeze or resume";
    }
    const bool isNew = lot < 10 || !m_pipe || !live.hasOpenPipe();
    if (isNew) {
        const std::vector<SettingTexts> sources{{{"raw-type", "f32"}, {"rate", "8000"}},
                                                {{"raw-type", "cu8"}, {"rate", "2.4e6"}},
                                                {{"raw-type", "s16"}},
                                                {{"raw-type", "u8"}, {"shape", "24x32"}},
                                                {}};
        live.openPipe(m_pipe.emplace().takeOrigin(), settingsFromTexts(anyOf(sources)).source);
    }
    const Index samples = 1 + below(60000);
    m_pipe->write(cosineBytes(below(50) / 100.0, 0.5, samples));
    return isNew ? "open a pipe" : "feed the pipe";
}

QString RandomUser::growFile() {
    constexpr int piecesOfRecording = 12;
    // The picture would rightly stay behind the file.
    if (!m_window.findChild<QAction*>("watch")->isChecked())
        return {};
    QFile file(m_growingFile);
    file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    file.write(QByteArray::fromStdString(waveHeaderBytes(3, 32, 1, 8000, 0) + cosineBytes(0.1, 0.5, 1000)));
    drop(m_growingFile);
    for (int piece = 0; piece < piecesOfRecording; ++piece) {
        QTest::qWait(100);
        file.write(QByteArray::fromStdString(cosineBytes(0.1, 0.5, 800)));
    }
    // The window must have seen the last write before a picture is compared with the file.
    QTest::qWait(700);
    return "record a file";
}

QString RandomUser::killWorker() {
    const auto worker = static_cast<pid_t>(m_window.workspace().runner().workerProcessId());
    return worker > 0 && kill(worker, SIGKILL) == 0 ? "kill the worker" : QString();
}

} // namespace fftx
