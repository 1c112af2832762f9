#include "formats/Identity.h"

#include "formats/Load.h"
#include "settings/SettingFields.h"

#include <algorithm>
#include <filesystem>

namespace fftx {

SourceIdentity identityOf(const OpeningStage& opening, const Settings& settings) {
    Settings naming{.source = settings.source,
                    .prepare = {.slice = settings.prepare.slice},
                    .transform = {.axes = settings.transform.axes, .precision = settings.transform.precision}};
    SourceSettings& source = naming.source;
    std::error_code ignored;
    source.path = systemPathOf(source.path);
    // The length is spelt out, so that it names the same values of a file that is still growing.
    const OpenedFile& file = opening.file;
    const std::optional<Excerpt> part = excerptFor(file, source);
    const std::optional<Excerpt> first = excerptFor(file, {.path = source.path, .excerptLength = 1});
    source.excerptLength = part ? part->length : first ? first->total : 1;

    SourceIdentity identity{settingsToTexts(naming), opening.modifiedMs, opening.bytes};
    for (const std::string& companion : companionFiles(source.path)) {
        if (const auto bytes = Index(std::filesystem::file_size(companion, ignored)); bytes > 0) {
            identity.revision = std::max(identity.revision, modificationTimeMs(companion));
            identity.bytes += bytes;
        }
    }
    return identity;
}

std::shared_ptr<Source> openByIdentity(const SourceIdentity& identity, const Progress& progress) {
    const Settings settings = settingsFromTexts(identity.settings);
    const std::optional<Job> job = Loader().streamedJob(settings, progress);
    const SourceIdentity now = job ? job->data.source->identity() : SourceIdentity();
    if (!job || now.settings != identity.settings || (now != identity && now.bytes <= identity.bytes))
        throw InputFile(settings.source.path).changed();
    return job->data.source;
}

} // namespace fftx
