#pragma once

#include "documents/Draft.h"
#include "settings/SettingFields.h"

// The ordinary settings under which the window shows a file ready to read, and the way back to the plain transform.
namespace fftx {

/// No detrending, window or segments, and raw levels.
bool isPlainTransform(const Settings& settings);
/// That, with no peaks labelled.
void makePlain(Settings& settings);

/// Chooses the detrending, window, segments, scale and peaks that suit the data.
void makeReadable(Settings& settings, const DataCharacter& data);
/// Does nothing unless the draft has a job.
void makeReadable(Settings& settings, const Draft& draft);

/// A file that was open, and how it was being looked at.
struct EarlierFile {
    Settings settings;
    DataCharacter data;
};

/// Makes the settings of a file that has just been opened readable. If the earlier one is of its kind, what the user
/// changed there stays, as far as it fits. The `named` settings win over both.
void chooseOpeningSettings(Settings& settings, const DataCharacter& data, const std::optional<EarlierFile>& earlier,
                           const SettingTexts& named = {});

} // namespace fftx
