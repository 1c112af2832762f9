#include "state/AutomaticExcerpt.h"

namespace fftx {

Settings settingsWithExcerpt(const Workspace& workspace) {
    Settings settings = workspace.settings();
    if (const Draft& draft = workspace.draft();
        draft.path == settings.source.path && draft.automaticExcerpt && !settings.source.excerptLength)
        settings.source.excerptLength = draft.automaticExcerpt->length;
    if (const Draft& draft = workspace.draft(); draft.recording && draft.path == settings.source.path) {
        PrepareSettings& prepare = settings.prepare;
        prepare.segment = prepare.segment == 0 ? draft.recording->prepare.segment : prepare.segment;
        prepare.window = prepare.window == WindowSpec() ? draft.recording->prepare.window : prepare.window;
    }
    return settings;
}

void saveIfDataIsChosen(Workspace& workspace, const std::function<void()>& save) {
    const std::optional<Excerpt>& excerpt = workspace.draft().automaticExcerpt;
    if (!excerpt) {
        workspace.attempt(save);
        return;
    }
    const auto readAll = [&workspace] {
        workspace.edit(QObject::tr("Read the whole file"), [](Settings& settings) {
            settings.source.excerptStart = 0;
            settings.source.excerptLength = 0;
        });
    };
    const auto saveExcerpt = [&workspace, save] {
        workspace.notices().clear(Topic::Action);
        workspace.attempt(save);
    };
    // The notice of another kind of saving reads the same, and its buttons would stay.
    workspace.notices().clear(Topic::Action);
    workspace.notices().post(Topic::Action, {Severity::Warning,
                                             QObject::tr("Nothing was saved, because only an excerpt is open: %1.")
                                                 .arg(QString::fromStdString(excerpt->label)),
                                             {{QObject::tr("Read the whole file"), readAll},
                                              {QObject::tr("Save only this excerpt"), saveExcerpt}}});
}

} // namespace fftx
