#pragma once

#include "filter/FilterSettings.h"
#include "settings/FigureSettings.h"
#include "settings/JobSettings.h"
#include "settings/SourceSettings.h"
#include "settings/ViewSettings.h"

namespace fftx {

/// Everything that the user chose. The window edits one, the command line parses into one, and undo is a stack of
/// them. Each member has one row in settingFields().
struct Settings {
    SourceSettings source;
    PrepareSettings prepare;
    TransformSettings transform;
    DeviceSettings device;
    ViewSettings view;
    FigureSettings figure;
    FilterSettings filter;
    /// The file whose values custom device code sees as `user[]`.
    std::string userDataPath;
    /// fftshift the saved spectrum.
    bool shiftOutput = false;

    bool operator==(const Settings&) const = default;
};

} // namespace fftx
