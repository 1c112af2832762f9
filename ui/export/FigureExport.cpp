#include "export/FigureExport.h"

#include "controls/Dialogs.h"
#include "export/ExportDialog.h"
#include "export/ProjectInFigure.h"
#include "export/VideoFile.h"
#include "formats/FrameFiles.h"
#include "paint/AnimationPages.h"
#include "paint/BareSpectrum.h"
#include "paint/ShownLevels.h"
#include "state/AutomaticExcerpt.h"
#include "state/Edits.h"

#include <fmt/format.h>

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QPushButton>

namespace fftx {
namespace {

void announceSaved(Workspace& workspace, const std::string& what) {
    workspace.notices().announce(QObject::tr("Saved %1").arg(toQt(what)));
}

/// Makes the page in the background, and hands it to `use` on the GUI thread.
void withPage(Workspace& workspace, const Figure& figure, const FigureStyle& style,
              const std::function<void(const FigurePage&)>& use) {
    checkFigureStyle(style);
    const auto page = std::make_shared<std::unique_ptr<FigurePage>>();
    workspace.doFileWork([=] { *page = std::make_unique<FigurePage>(figure, style, FigurePage::unitSize(style)); },
                         [=] { use(**page); });
}

void saveChosenFigure(Workspace& workspace, Settings settings, const ExportChoice& choice, const std::string& path) {
    if (choice.isBare) {
        const auto scale = std::make_shared<BareScale>();
        workspace.doFileWork([=] { *scale = saveBareSpectrum(path, choice.figure); },
                             [=, &workspace] { announceSaved(workspace, path + ": " + describeBareScale(*scale)); });
        return;
    }
    checkFigureRequest(path, choice.style);
    const auto save = [&workspace, path, figure = choice.figure](const FigureStyle& style) {
        withPage(workspace, figure, style, [&workspace, path, style](const FigurePage& page) {
            workspace.doFileWork(drawingWriter(path, page.drawing(), style),
                                 [&workspace, path] { announceSaved(workspace, path); });
        });
    };
    settings.view.plots = choice.figure.view.plots;
    settings.view.peaks = choice.figure.view.peaks;
    settings.figure = choice.figure.dressing;
    // A new mask gives no new outcome, whose own may therefore be old. That of other data is not this figure's.
    if (settings.source == settingsWithExcerpt(workspace).source || workspace.runner().isCurrent())
        settings.filter = workspace.settings().filter;
    const Project project = projectOf(settings, choice.figure.zoom, workspace.pin().stored());
    if (choice.holdsProject)
        withProjectInFigure(workspace, project, path, choice.style, save);
    else
        save(choice.style);
}

struct FrameSaving {
    FrameSaving(const Settings& settings, const Animation& animation, const ExportChoice& choice, std::string target)
        : pages(settings, animation, choice.figure, choice.style), style(choice.style), path(std::move(target)),
          frames(animation.frames), files(path, frames) {}

    AnimationPages pages;
    FigureStyle style;
    std::string path;
    Index frames = 0;
    FrameFiles files;
    std::unique_ptr<FigurePage> page;
};

/// Each frame is a question of its own to the worker, so the status line shows progress and Cancel stops it.
void saveFramesFrom(Index frame, Workspace& workspace, const std::shared_ptr<FrameSaving>& saving) {
    const auto make = [=](Pipeline& worker, const Lane::Context& context) {
        saving->page = std::make_unique<FigurePage>(saving->pages.page(frame, worker, context.progress));
    };
    const auto next = [=, &workspace] {
        const bool isLast = frame + 1 == saving->frames;
        if (isLast)
            saving->files.finish();
        announceSaved(workspace, isLast ? numberedPath(saving->path, 0) + " to " + numberedPath(saving->path, frame)
                                        : fmt::format("frame {} of {}", frame + 1, saving->frames));
        if (!isLast)
            saveFramesFrom(frame + 1, workspace, saving);
    };
    workspace.runner().ask(make, [=, &workspace](const std::optional<Error>& failure) {
        if (failure) {
            workspace.report(Error(ErrorCode::Output,
                                   saving->files.earlier().empty()
                                       ? fmt::format("Only {} of {} frames were saved.", frame, saving->frames)
                                       : "The earlier frames were kept.",
                                   failure->what()));
            return;
        }
        workspace.attempt([&] {
            workspace.doFileWork(drawingWriter(saving->files.pathOf(frame), saving->page->drawing(), saving->style),
                                 next);
        });
    });
}

/// The file dialog asked about the name without its numbers, which is never written.
void saveFramesWithConsent(Workspace& workspace, QWidget* window, const std::shared_ptr<FrameSaving>& saving) {
    const std::vector<std::string>& earlier = saving->files.earlier();
    if (earlier.empty()) {
        saveFramesFrom(0, workspace, saving);
        return;
    }
    auto* question = new QMessageBox(QMessageBox::Warning, QObject::tr("Save frames"), {}, QMessageBox::Cancel, window);
    question->setAttribute(Qt::WA_DeleteOnClose);
    question->setTextFormat(Qt::PlainText);
    question->setText(QObject::tr("An animation of this name is already there, from %1 to %2. Replace all of it?")
                          .arg(toQt(earlier.front()), toQt(earlier.back())));
    QObject::connect(question->addButton(QObject::tr("Replace"), QMessageBox::DestructiveRole), &QPushButton::clicked,
                     window, [&workspace, saving] { saveFramesFrom(0, workspace, saving); });
    question->setDefaultButton(QMessageBox::Cancel);
    question->open();
}

/// One question to the worker, so the status line shows progress and Cancel stops it.
void saveChosenVideo(Workspace& workspace, const Settings& settings, const Animation& animation,
                     const ExportChoice& choice, const std::string& path) {
    checkFigureStyle(choice.style);
    requireFfmpeg();
    const auto save = [=](Pipeline& worker, const Lane::Context& context) {
        AnimationPages pages(settings, animation, choice.figure, choice.style);
        const auto frameAt = [&](Index frame) {
            return renderDrawing(pages.page(frame, worker, context.progress).drawing(), choice.style);
        };
        saveVideo(path, animation.frames, frameAt, context.progress);
    };
    const auto done = [&workspace, path](const std::optional<Error>& failure) {
        if (!failure)
            announceSaved(workspace, path);
        else if (failure->code() == ErrorCode::Cancelled)
            workspace.notices().announce(QObject::tr("The animation was not saved"));
        else
            workspace.report(*failure);
    };
    workspace.runner().scheduler().ask({save, done});
}

ExportDialog* makeExportDialog(Workspace& workspace, const PlotGrid& grid, std::optional<PlotKind> only,
                               bool isForFrames, QWidget* window) {
    Figure figure = grid.figure(only);
    figure.dressing = workspace.settings().figure;
    auto* dialog = new ExportDialog(figure, grid.availablePlots(), isForFrames, workspace.preferences(), window);
    // All the edits of one visit are one step to undo.
    QObject::connect(dialog, &ExportDialog::dressingEdited, &workspace, [&workspace](const FigureSettings& dressing) {
        workspace.adjust(QObject::tr("Edit the figure"), [&](Settings& settings) { settings.figure = dressing; });
    });
    QObject::connect(dialog, &QDialog::finished, &workspace, [&workspace] { workspace.store().endAdjustment(); });
    return dialog;
}

using ChoiceSaver = std::function<void(const ExportChoice&, const std::string& path)>;

/// The dialog stays open behind the file dialog, so that cancelling that loses nothing.
void saveFromDialog(Workspace& workspace, ExportDialog* dialog, const QString& stem, const ChoiceSaver& save) {
    QObject::connect(dialog, &ExportDialog::saveRequested, dialog, [=, &workspace] {
        const ExportChoice choice = dialog->choice();
        askForFile(dialog, workspace.preferences(),
                   {dialog->windowTitle(), {choice.filter}, stem + '.' + choice.ending},
                   [=, &workspace](const QString& path) {
                       workspace.attempt([&] { save(choice, path.toStdString()); });
                       dialog->accept();
                   });
    });
    dialog->open();
}

void askToSaveTable(Workspace& workspace, QWidget* window, const QString& title, const QString& stem,
                    const std::function<void(const std::string& path)>& save) {
    const FileQuestion question{title, {QObject::tr("CSV table (*.csv)")}, stem + ".csv"};
    askForFile(window, workspace.preferences(), question, [&workspace, save](const QString& path) {
        workspace.doFileWork([=] { save(path.toStdString()); },
                             [&workspace, path] { announceSaved(workspace, path.toStdString()); });
    });
}

void askToSaveLevelsOf(const Figure& figure, const QString& title, const QString& stem, Workspace& workspace,
                       QWidget* window) {
    if (figure.result.resolved.spec.direction != Direction::Forward)
        throw Error(ErrorCode::Usage, "Only a forward transform has levels.", "Save the output as .npy instead.");
    askToSaveTable(workspace, window, QObject::tr("Save levels: %1").arg(title), stem,
                   [figure](const std::string& path) { saveShownLevels(path, figure); });
}

} // namespace

Settings shownSettings(const Workspace& workspace) {
    if (workspace.live().isShown())
        throw Error(ErrorCode::Usage, "A live input cannot be exported.", "Freeze it first (Ctrl+L).");
    if (!workspace.outcome().exists())
        throw Error(ErrorCode::Usage, "There is no result yet.", "Wait for the transform, or run it again.");
    Settings settings = workspace.outcome().settings;
    settings.view = workspace.settings().view;
    settings.figure = workspace.settings().figure;
    settings.shiftOutput = workspace.settings().shiftOutput;
    return settings;
}

void askToExportFigure(Workspace& workspace, const PlotGrid& grid, QWidget* window, std::optional<PlotKind> only) {
    const Settings settings = shownSettings(workspace);
    auto* dialog = makeExportDialog(workspace, grid, only, false, window);
    QObject::connect(dialog, &ExportDialog::copyRequested, dialog, [&workspace, dialog] {
        workspace.attempt([&] { copyFigureToClipboard(workspace, dialog->choice().figure, dialog->choice().style); });
        dialog->accept();
    });
    saveFromDialog(workspace, dialog, fileStem(settings) + '-' + toQt(only ? nameOf(*only) : "figure"),
                   [&workspace, settings](const ExportChoice& choice, const std::string& path) {
                       saveChosenFigure(workspace, settings, choice, path);
                   });
}

void askToSaveAnimation(Workspace& workspace, const PlotGrid& grid, QWidget* window, const Animation& animation) {
    const Settings settings = shownSettings(workspace);
    auto* dialog = makeExportDialog(workspace, grid, {}, true, window);
    saveFromDialog(workspace, dialog, fileStem(settings) + '-' + toQt(animation.key),
                   [&workspace, window, settings, animation](const ExportChoice& choice, const std::string& path) {
                       if (isVideoPath(path))
                           return saveChosenVideo(workspace, settings, animation, choice, path);
                       checkFigureRequest(path, choice.style);
                       saveFramesWithConsent(workspace, window,
                                             std::make_shared<FrameSaving>(settings, animation, choice, path));
                   });
}

void copyFigureToClipboard(Workspace& workspace, const Figure& figure, const FigureStyle& style) {
    Figure dressed = figure;
    dressed.dressing = workspace.settings().figure;
    withPage(workspace, dressed, style, [&workspace, style](const FigurePage& page) {
        QApplication::clipboard()->setImage(renderDrawing(page.drawing(), style));
        workspace.notices().announce(QObject::tr("Copied the figure"));
    });
}

void askToSaveLevels(Workspace& workspace, const PlotGrid& grid, QWidget* window) {
    const Settings settings = shownSettings(workspace);
    const Figure figure = grid.figure();
    const PlotKind kind = levelPlotOf(figure);
    askToSaveLevelsOf(figure, plotTitle(kind),
                      fileStem(settings) + '-' + toQt(kind == PlotKind::Magnitude ? "spectrum" : nameOf(kind)),
                      workspace, window);
}

void askToSaveCurves(Workspace& workspace, PlotGrid& grid, QWidget* window, PlotKind kind) {
    saveIfDataIsChosen(workspace, [&workspace, &grid, window, kind] {
        shownSettings(workspace);
        workspace.attemptWithArrays([&workspace, &grid, window, kind] {
            askToSaveTable(workspace, window, QObject::tr("Save curves: %1").arg(plotTitle(kind)),
                           fileStem(shownSettings(workspace)) + '-' + toQt(nameOf(kind)),
                           [figure = grid.figure(kind)](const std::string& path) { saveShownCurves(path, figure); });
        });
    });
}

void askToSavePinnedLevels(Workspace& workspace, QWidget* window) {
    const std::optional<Outcome>& pinned = workspace.pin().outcome();
    if (!pinned)
        throw Error(ErrorCode::Usage, "Nothing is pinned.", "Pin a result (Ctrl+P), or freeze a live signal.");
    Figure figure{.result = pinned->result, .view = workspace.settings().view};
    figure.view.plots = {PlotKind::Magnitude};
    const bool isHeld = pinned->result.isHeldMaximum;
    askToSaveLevelsOf(figure, isHeld ? QObject::tr("Held maximum") : QObject::tr("Pinned"),
                      fileStem(pinned->settings) + (isHeld ? "-maximum" : "-pinned"), workspace, window);
}

} // namespace fftx
