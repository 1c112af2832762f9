#include "documents/Draft.h"

#include "documents/Fingerprint.h"

namespace fftx {
namespace {

std::optional<SourceInfo> infoIfReadable(const Settings& settings) {
    try {
        return inspectSource(settings);
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

void DraftReader::attempt(const Settings& settings, bool mustReread, Draft& draft,
                          const std::function<void()>& reading) {
    if (mustReread)
        m_loader.forget();
    if (std::exchange(m_path, settings.source.path) != settings.source.path || mustReread || m_modifiedMs == 0)
        m_modifiedMs = modificationTimeMs(settings.source.path);
    draft.modifiedMs = m_modifiedMs;
    try {
        reading();
    } catch (const AmbiguousFile& doubt) {
        draft.readings = doubt.readings();
        throw;
    } catch (const Error& error) {
        // With the file's variables and channels listed, the user can put a wrong choice right.
        if (error.code() != ErrorCode::Cancelled)
            draft.info = infoIfReadable(settings);
        throw;
    }
}

DataCharacter DraftReader::examine(const Settings& settings, bool mustReread, Draft& draft, const Progress& progress) {
    DataCharacter character;
    attempt(settings, mustReread, draft, [&] {
        // A long recording may never be read into memory.
        if (const std::optional<Job> unread = m_loader.streamedJob(settings, progress))
            character = characterOf(*unread);
        if (character.kind != DataKind::Signal || !(character.isLong || character.isHuge))
            character = characterOf(m_loader.job(m_loader.forViewing(settings, progress).settings, progress));
    });
    return character;
}

void DraftReader::read(Settings& settings, bool mustReread, Draft& draft, const Progress& progress) {
    attempt(settings, mustReread, draft, [&] {
        draft.recording = recordingFor(m_loader, settings, progress);
        if (const std::optional<Recording>& recording = draft.recording) {
            draft.info = m_loader.latestInfo();
            draft.job = recording->result.job;
            draft.resolved = recording->result.resolved;
            settings.prepare = recording->prepare;
            return;
        }
        const ViewedSource viewed = m_loader.forViewing(settings, progress);
        settings = viewed.settings;
        draft.automaticExcerpt = viewed.automaticExcerpt;
        draft.info = m_loader.load(settings, progress).info;
    });
    if (draft.recording)
        return;
    draft.job = m_loader.job(settings, progress);
    if (draft.automaticExcerpt)
        draft.job->data.warnings.push_back("The file is large, so this is an excerpt: " +
                                           draft.automaticExcerpt->label + ". Move or resize it under Data.");
    draft.resolved = resolveJob(*draft.job);
}

} // namespace fftx
