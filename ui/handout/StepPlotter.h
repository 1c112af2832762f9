#pragma once

#include "formats/Load.h"
#include "handout/Handout.h"
#include "handout/JobTimes.h"
#include "paint/FigurePage.h"

namespace fftx {

/// What a step shows at one position of its controls.
struct StepView {
    /// Empty if there is no picture.
    std::vector<PlanPointer> plans;
    Answerer answer;
    /// Under the picture, its times and errors; or in its place, why there is none. They name no file or host.
    std::vector<std::string> lines;
    /// Of the transform.
    Index points = 0;
    /// In units of the layout. Unset takes what suits the plots.
    std::optional<QSize> size;
    /// As in the window; empty where the plots share the page.
    std::vector<PlotKind> inFocus;

    /// `scale` is the pixels in one unit of the layout.
    FigureStyle style(double scale) const;
    /// The ranges of `held` are widened where the plots need more.
    FigurePage page(double scale, const Zoom& held = {}) const;
};

/// Computes what the window would show for one step. Its views need it for as long as they are used.
class StepPlotter {
public:
    StepPlotter(const Lesson& lesson, std::size_t index, const HandoutMeans& means, JobTimes& times,
                std::vector<std::string>& warnings);

    const LessonStep& step() const { return m_step; }
    /// Tells of progress; `share` is of this step.
    void report(double share) const;
    void warn(const std::string& text);

    /// What this computer cannot show gives a view with no plans. Throws Error for a fault of the lesson or its data.
    StepView view(const Settings& settings);
    /// The same for the step's own settings, whose faults name the step.
    StepView writtenView();

private:
    struct Trace {
        Settings settings;
        Result result;
        /// Its time and error, if the step is about those.
        std::string measured;
        /// What it was timed on: "processor, AMD EPYC".
        std::string device;
        bool isSteady = true;
    };

    Settings withDevice(Settings settings, bool isAboutLibrary) const;
    Job jobOf(const Settings& settings, Loader& loader) const;
    Trace traceOf(const Settings& settings, const std::vector<PlotKind>& plots, Loader& loader);
    void addWarning(const std::string& warning);
    void addCost(Trace& trace, Pipeline& pipeline, const RouteReport& route);
    StepView exploreView(const Settings& settings);
    StepView filterView(const Settings& settings);

    const LessonStep& m_step;
    std::size_t m_index;
    std::size_t m_stepCount;
    const HandoutMeans& m_means;
    JobTimes& m_times;
    std::vector<std::string>& m_warnings;
    /// Cancels, but leaves the reporting to report().
    Progress m_quiet;
    std::unique_ptr<Pipeline> m_local = makeLocalPipeline();
    Loader m_loader;
    Loader m_pinLoader;
    /// A comparison that the controls leave alone is computed once.
    std::optional<Trace> m_pin;
    std::vector<PlotKind> m_pinPlots;
};

} // namespace fftx
