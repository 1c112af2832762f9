#pragma once

#include "paint/Figure.h"
#include "scene/PlotGeometry.h"

// From a figure's settings to the texts of its page and its panels.
namespace fftx {

/// A text of a figure that the user may replace.
struct EditableText {
    /// Its name in `FigureSettings::texts`.
    std::string name;
    /// Its panel, if it has one, and what it is there: "Magnitude", "X axis".
    QString group;
    QString part;
    /// What is shown unless it is replaced.
    QString automatic;

    bool operator==(const EditableText&) const = default;
};

/// Whether the figure lays the spectra of several sets of data over each other.
bool comparesData(const Figure& figure);

/// The user's, or else the data's name, unless the legend has several of those.
std::string titleOfFigure(const Figure& figure);

/// One for each plan, with its texts, letter and font.
std::vector<PlotDressing> dressPanels(const Figure& figure, const std::vector<PlanPointer>& plans);
/// The same without any text of the user's.
std::vector<PlotDressing> plainDressings(const FigureSettings& look, std::size_t count);

/// Those of the title, the legend and each panel. `panels` gives the range of each plan's axes.
std::vector<EditableText> editableTexts(const Figure& figure, const std::vector<PlanPointer>& plans,
                                        const std::vector<PlotGeometry>& panels);

/// The installed families.
QStringList figureFonts();
/// The installed family of this name, in any case; empty stays empty. Throws, where Qt would quietly take another.
QString installedFamily(const std::string& name);

} // namespace fftx
