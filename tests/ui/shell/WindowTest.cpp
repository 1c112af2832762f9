#include "WindowTest.h"

#include "controls/FoldingSection.h"
#include "controls/QuantityField.h"
#include "core/Layouts.h"
#include "formats/Save.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSaveFile>
#include <QSettings>

#include <filesystem>
#include <numbers>

namespace fftx {
namespace {

void demand(bool holds, const std::string& otherwise) {
    if (!holds)
        throw std::runtime_error(otherwise);
}

} // namespace

bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 120000);
}

double relativeGap(const Array& actual, const Array& expected) {
    if (actual.isNull() || expected.isNull() || actual.shape() != expected.shape())
        return INFINITY;
    double gap = 0;
    double largest = 0;
    Shape position(actual.rank());
    do {
        const double distance = std::abs(actual.value(position) - expected.value(position));
        gap = std::isnan(distance) ? INFINITY : std::max(gap, distance);
        largest = std::max(largest, std::abs(expected.value(position)));
    } while (advance(position, actual.shape()));
    return gap / largest;
}

void WindowTest::SetUp() {
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path("preferences"));
}

void WindowTest::TearDown() {
    closeWindow();
}

void WindowTest::launch(SettingTexts texts) {
    texts.insert(texts.begin(), {"backend", "fftw"});
    m_window = std::make_unique<MainWindow>(settingsFromTexts(texts));
    m_window->workspace().opener().setOpensReadable(m_opensReadable);
    m_window->resize(1280, 690);
    m_window->show();
    demand(QTest::qWaitForWindowActive(m_window.get()), "The window did not open.");
}

void WindowTest::closeWindow() {
    if (m_window)
        m_window->close();
    m_window.reset();
    EXPECT_TRUE(Lane::waitForAll(std::chrono::minutes(1)));
}

void WindowTest::awaitPicture() {
    awaitFiles();
    const auto isDrawn = [this] {
        return outcome().exists() && runner().isCurrent() && !outcome().isPreview &&
               !outcome().result.output.isNull() && m_window->grid().isSettled();
    };
    const bool hasEnded = eventually([&] { return isDrawn() || runner().failure(); });
    demand(hasEnded && isDrawn(), "No picture came. " + banner());
}

void WindowTest::awaitState(RunState state) {
    awaitFiles();
    const bool hasEnded = eventually([&] { return runner().state() == state || runner().state() >= RunState::Done; });
    demand(hasEnded && runner().state() == state, "The run ended otherwise. " + banner());
}

void WindowTest::awaitFiles() {
    demand(eventually([this] { return !workspace().hasFileWork(); }), "The file work did not end.");
}

std::string WindowTest::label(const QString& name) {
    return find<QLabel>(name).text().toStdString();
}

std::string WindowTest::unitOf(const QString& name) {
    return dynamic_cast<const QuantityField&>(*find(name).findChild<QLineEdit*>()).unit().toStdString();
}

std::string WindowTest::banner() {
    QStringList lines;
    for (const QLabel* line : m_window->findChildren<QLabel*>("banner-text")) {
        if (line->isVisible())
            lines.append(line->text());
    }
    return lines.join('\n').toStdString();
}

QWidget& WindowTest::reach(const QString& name) {
    const QList<QWidget*> named = m_window->findChildren<QWidget*>(name);
    for (QWidget* control : named) {
        for (QWidget* parent = control; parent; parent = parent->parentWidget()) {
            if (auto* section = qobject_cast<FoldingSection*>(parent); section && !section->isOpen())
                QTest::mouseClick(section->findChild<QAbstractButton*>({}, Qt::FindDirectChildrenOnly), Qt::LeftButton);
        }
        QApplication::processEvents();
        if (control->isVisible() && control->isEnabled())
            return *control;
    }
    throw std::runtime_error("The user cannot reach " + name.toStdString());
}

void WindowTest::click(const QString& name) {
    QWidget& control = reach(name);
    QTest::mouseClick(&control, Qt::LeftButton, {}, QPoint(8, control.height() / 2));
}

void WindowTest::choose(const QString& name, const QString& value) {
    auto& box = dynamic_cast<QComboBox&>(reach(name));
    const QModelIndex entry = box.model()->index(box.findData(value), 0);
    demand(entry.flags().testFlag(Qt::ItemIsEnabled), "The user cannot choose " + value.toStdString());
    QTest::keyClick(&box, Qt::Key_Space);
    box.view()->setCurrentIndex(entry);
    QTest::keyClick(box.view(), Qt::Key_Return);
    demand(eventually([] { return !QApplication::activePopupWidget(); }), "The list stayed open.");
    QApplication::processEvents();
}

void WindowTest::type(const QString& name, const QString& text) {
    QWidget& control = reach(name);
    QWidget* field = control.findChild<QLineEdit*>() ? control.findChild<QLineEdit*>() : &control;
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClick(field, Qt::Key_Delete);
    for (const QString& line : text.split('\n')) {
        QTest::keyClicks(field, line);
        QTest::keyClick(field, Qt::Key_Return);
    }
}

void WindowTest::clickButton(QWidget& parent, const QString& text) {
    for (QPushButton* button : parent.findChildren<QPushButton*>()) {
        if (button->isVisible() && button->text() == text) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    throw std::runtime_error("There is no button " + text.toStdString());
}

void WindowTest::press(const QKeySequence& keys) {
    m_window->activateWindow();
    demand(eventually([this] { return QGuiApplication::focusWindow() == m_window->windowHandle(); }),
           "The window is not active.");
    // A text field would keep keys such as Ctrl+Z for itself.
    m_window->setFocus();
    QTest::keySequence(m_window.get(), keys);
}

void WindowTest::trigger(const QString& actionName) {
    demand(find<QAction>(actionName).isEnabled(), actionName.toStdString() + " is disabled.");
    find<QAction>(actionName).trigger();
}

void WindowTest::chooseLesson(const QString& title) {
    for (const QMenu* chapter : find<QMenu>("lessons").findChildren<QMenu*>()) {
        for (QAction* entry : chapter->actions()) {
            if (entry->text().contains(title))
                return entry->trigger();
        }
    }
    throw std::runtime_error("The menu has no lesson " + title.toStdString());
}

void WindowTest::answerFileDialog(const QString& path) {
    auto& dialog = find<QFileDialog>();
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
    demand(eventually([this] { return !m_window->findChild<QFileDialog*>(); }), "The file dialog stayed open.");
    awaitFiles();
}

void WindowTest::drop(const QMimeData& data) {
    const QPoint centre = m_window->rect().center();
    QDragEnterEvent enter(centre, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(m_window.get(), &enter);
    demand(enter.isAccepted(), "The window refused the drop.");
    QDropEvent release(centre, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(m_window.get(), &release);
    awaitFiles();
}

void WindowTest::dropFile(const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    drop(data);
}

QString WindowTest::writeFile(const QString& name, const QByteArray& bytes) {
    // As another program would: this one refuses to replace what the window has open.
    QSaveFile file(path(name));
    demand(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit(), "Not written.");
    return path(name);
}

QString WindowTest::writeCosine(const QString& name, Index length, int bin) {
    const Array values = Array::uninitialized(DType::Float64, {length});
    for (Index n = 0; n < length; ++n)
        values.at<double>({n}) = std::cos(2 * std::numbers::pi * double(bin * n) / double(length));
    saveNpy(path("unfinished").toStdString(), values);
    std::filesystem::rename(path("unfinished").toStdString(), path(name).toStdString());
    return path(name);
}

Array WindowTest::readArray(const QString& path) {
    return Loader().load({{path.toStdString()}}).data.values;
}

} // namespace fftx
