#include "panels/PlayPanel.h"

#include "panels/AnimationControls.h"
#include "panels/SoundButton.h"
#include "pipeline/Pipeline.h"
#include "products/Measurement.h"

#include <QHBoxLayout>

namespace fftx {
namespace {

const Result& audibleResult(const Workspace& workspace) {
    const Result& result = workspace.outcome().result;
    if (!workspace.outcome().exists() || result.resolved.spec.axes.size() != 1)
        throw Error(ErrorCode::Usage, "There is no one-dimensional result to play yet.");
    return result;
}

SoundButton::SoundMaker inputSound(const Result& result) {
    // Segments overlap, so the data is played as it was before it was cut.
    Job whole = result.job;
    whole.prepare.segment = 0;
    return [whole] {
        const ResolvedJob job = resolveJob(whole);
        return soundOf({job.source, job.inputAxes, whole.data.channelAxis, {}, whole.data.unit}, job.spec.axes.front());
    };
}

SoundButton::SoundMaker resultSound(const Result& result, Index terms) {
    return [result, terms] {
        const ResolvedJob& job = result.resolved;
        const bool isForward = job.spec.direction == Direction::Forward;
        const Product output = previewOf(stageOf(result, Stage::Output));
        const Product heard = isForward ? Product{product::Rebuilt{meaningOf(result), terms}, {output}} : output;
        return soundOf({makeLocalPipeline()->answer({{heard}}).frames.at(0).values,
                        isForward ? job.inputAxes : job.outputAxes,
                        channelAxisOf(result),
                        {},
                        result.job.data.unit},
                       job.spec.axes.front());
    };
}

} // namespace

PlayPanel::PlayPanel(Workspace& workspace, PlotGrid& grid) : SettingsForm(workspace) {
    addTermsRow();
    addSoundRow();
    const auto isFile = [](const Settings& settings) { return !settings.source.path.empty(); };
    const Binding wave(
        "wave",
        [=](const Settings& settings) {
            return !settings.view.hideWave && (settings.view.showWave || !isFile(settings)) ? "true" : "false";
        },
        [=](Settings& settings, std::string_view text) {
            settings.view.showWave = text == "true" && isFile(settings);
            settings.view.hideWave = text != "true" && !isFile(settings);
        });
    addSwitch(wave, tr("Draw the wave of the bin"),
              tr("The input plot shows the wave that the bin under the pointer stands for."));
    addRow(new AnimationControls(workspace, grid));
}

void PlayPanel::addTermsRow() {
    NumberSlider* slider = addSlider(tr("Terms"), [](Settings& settings, double value) {
        settings.view.terms = static_cast<Index>(std::clamp(value, 0.0, 1e15));
    });
    slider->setObjectName("terms");
    onRefresh([this, slider] {
        const auto& job = draft().resolved;
        const Index length = job ? job->spec.shape[job->spec.axes.back()] : 2;
        slider->setEnabled(!job || job->spec.direction == Direction::Forward);
        slider->setParameter({"terms", "Rebuilds the input from this many of its lowest frequencies; 0 shows it whole",
                              0, 0, static_cast<double>(std::clamp<Index>(length / 2, 1, 100)), true},
                             static_cast<double>(settings().view.terms));
    });
}

void PlayPanel::addSoundRow() {
    auto* input = new SoundButton(workspace(), tr("Input"), [this] { return inputSound(audibleResult(workspace())); });
    input->setObjectName("play-input");
    auto* result = new SoundButton(workspace(), tr("Result"),
                                   [this] { return resultSound(audibleResult(workspace()), settings().view.terms); });
    result->setObjectName("play-result");
    auto* buttons = new QWidget;
    auto* layout = new QHBoxLayout(buttons);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(input);
    layout->addWidget(result);
    addRow(tr("Listen"), buttons);
    onRefresh([this, input, result] {
        const auto& job = draft().resolved;
        const bool isTrace = job && job->spec.axes.size() == 1;
        const bool isInverse = job && job->spec.direction == Direction::Inverse;
        input->setEnabled(isTrace && !isInverse);
        result->setEnabled(isTrace && job->segmentAxis < 0 && (isInverse || settings().view.terms > 0));
        const QString obstacle = isTrace ? QString() : tr(" It needs a transform along one axis.");
        describeControl(input, tr("Play the input"),
                        tr("Plays the data, or the part of it that is selected.") + obstacle);
        describeControl(result, tr("Play the result"),
                        tr("Plays the sum of the terms set above, or the output of an inverse transform.") + obstacle);
    });
}

} // namespace fftx
