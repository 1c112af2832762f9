#include "pages/bench/VerdictBar.h"

#include "bench/ComparisonReport.h"
#include "controls/ChoiceBox.h"
#include "controls/PlainText.h"

#include <QHBoxLayout>

#include <algorithm>
#include <utility>

namespace fftx {

VerdictBar::VerdictBar() : m_oldBox(new ChoiceBox), m_newBox(new ChoiceBox), m_verdict(TextLabel::wrapping()) {
    m_oldBox->setObjectName("bench-old");
    m_newBox->setObjectName("bench-new");
    m_verdict->setObjectName("bench-verdict");
    describeControl(m_oldBox, tr("Old run"), tr("The results to compare with."));
    describeControl(m_newBox, tr("New run"), tr("The results that the verdict is about."));
    m_verdict->setEmphasis(1, true);
    connect(m_oldBox, &ChoiceBox::chosen, this, [this](const std::string& name) { pick(m_old, m_new, name); });
    connect(m_newBox, &ChoiceBox::chosen, this, [this](const std::string& name) { pick(m_new, m_old, name); });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 2, 0, 4);
    for (const auto& [title, box] : {std::pair(tr("Old"), m_oldBox), std::pair(tr("New"), m_newBox)}) {
        box->setMinimumContentsLength(13);
        layout->addWidget(new QLabel(title));
        layout->addWidget(box);
    }
    layout->addSpacing(6);
    layout->addWidget(m_verdict, 1);
    hide();
}

void VerdictBar::pick(std::string& side, std::string& other, const std::string& name) {
    if (name == other)
        other = side;
    side = name;
    emit picked();
}

std::optional<RunComparison> VerdictBar::compare(std::span<const BenchResults> runs) {
    setVisible(runs.size() > 1);
    if (runs.size() < 2)
        return std::nullopt;
    std::vector<const BenchResults*> byAge;
    for (const BenchResults& run : runs)
        byAge.push_back(&run);
    std::ranges::stable_sort(byAge, {},
                             [](const BenchResults* run) { return std::pair(run->started, run->origin.empty()); });
    std::vector<Choice> choices;
    std::vector<std::string> offered;
    for (const BenchResults* run : byAge) {
        // The local run has no origin, and a file may have any name.
        offered.push_back(run->started + '/' + run->origin);
        choices.push_back({toQt(run->originName()), offered.back(), tr("Started %1").arg(toQt(run->started))});
    }
    if (std::exchange(m_offered, offered) != offered) {
        m_old = offered[offered.size() - 2];
        m_new = offered.back();
    }
    m_oldBox->setChoices(choices, m_old);
    m_newBox->setChoices(choices, m_new);

    const auto runNamed = [&](const std::string& name) {
        return byAge.at(std::ranges::find(offered, name) - offered.begin());
    };
    RunComparison comparison = compareRuns(*runNamed(m_old), *runNamed(m_new));
    m_verdict->setText(toQt(verdictSentence(comparison)));
    m_verdict->setTone(comparison.isRegression()                   ? Tone::Bad
                       : comparison.verdict == BenchChange::Faster ? Tone::Good
                                                                   : Tone::Normal);
    return comparison;
}

} // namespace fftx
