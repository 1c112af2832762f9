#pragma once

#include <QWidget>

#include <optional>
#include <string>

namespace fftx {

class SettingsForm;

/// What the entries of the Export menu describe. Spectrum stands for all that only the Explore page has.
enum class ExportKind { Figure, Command, Methods, Spectrum };

/// One tab of the window. MainWindow::addPages() lists them.
class Page : public QWidget {
public:
    /// Settings that the side bar shows, below the data, only while this page is in front. Asked for once.
    virtual SettingsForm* makeSidePanel() { return nullptr; }
    /// The same for a control beside the tabs.
    virtual QWidget* makeHeaderControl() { return nullptr; }

    /// Turns to a part of the page. A lesson names it after the page: "benchmark:scaling".
    virtual void showTopic(const QString& /*topic*/) {}

    /// Entries that would describe something else are disabled while the page is in front.
    virtual bool offers(ExportKind /*kind*/) const { return false; }
    /// The page in front is offered the Export menu's figure entries; false leaves them to the spectrum's plots.
    virtual bool askToSaveFigure() { return false; }
    virtual bool copyFigure() { return false; }
    /// The same for Copy as Command, and for the methods sentence.
    virtual std::optional<std::string> commandLine(const std::string& /*program*/) const { return {}; }
    virtual std::optional<std::string> methods() const { return {}; }

    /// Every page is offered a file that is opened or dropped, before it is read as data. True brings the page forward.
    virtual bool takeFile(const QString& /*path*/) { return false; }
};

} // namespace fftx
