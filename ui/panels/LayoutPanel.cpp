#include "panels/LayoutPanel.h"

#include "core/Lengths.h"
#include "core/Text.h"
#include "panels/MemoryDiagram.h"

#include <QPushButton>

namespace fftx {
namespace {

/// "2² × 3 × 103"
QString factorisation(Index length) {
    const std::vector<Index> factors = primeFactors(length);
    QStringList powers;
    for (auto first = factors.begin(); first != factors.end();) {
        const auto last = std::upper_bound(first, factors.end(), *first);
        QString power = QString::number(*first);
        if (last - first > 1) {
            for (const QChar digit : QString::number(last - first))
                power += QString("⁰¹²³⁴⁵⁶⁷⁸⁹").at(digit.digitValue());
        }
        powers.append(power);
        first = last;
    }
    return powers.join(" × ");
}

QString describeLength(int axis, Index length) {
    QString text = LayoutPanel::tr("Axis %1: %2").arg(axis).arg(length);
    if (length > 1)
        text += largestPrimeFactor(length) == length ? LayoutPanel::tr(", a prime") : " = " + factorisation(length);
    if (nextFastLength(length) != length)
        text += LayoutPanel::tr("; fast sizes nearby are %1 and %2")
                    .arg(previousFastLength(length))
                    .arg(nextFastLength(length));
    return text;
}

QString describeRouteSteps(const RouteReport& route) {
    QStringList lines{LayoutPanel::tr("Route: %1. %2").arg(toQt(nameOf(route.route)), toQt(route.reason))};
    for (const std::string& step : route.steps)
        lines.append(QString("%1. %2").arg(lines.size()).arg(toQt(step)));
    lines.append(LayoutPanel::tr("Memory needed: %1").arg(toQt(formatBytes(static_cast<double>(route.memoryBytes)))));
    return lines.join('\n');
}

} // namespace

LayoutPanel::LayoutPanel(Workspace& workspace) : SettingsForm(workspace) {
    const QString cTip = tr("The last axis is contiguous, as in C and NumPy.");
    const QString fTip = tr("The first axis is contiguous, as in Fortran and MATLAB.");
    addLiveChoice("order", tr("Input order"), tr("How the input lies in the device's memory. The result is the same."),
                  [=, this] {
                      return std::vector<Choice>{defaultOrder(tr("As the data"), false),
                                                 {tr("C order"), "C", cTip},
                                                 {tr("F order"), "F", fTip}};
                  });
    addLiveChoice(
        "out-order", tr("Output order"), tr("An order other than the input's gives a transposed result."), [=, this] {
            return std::vector<Choice>{
                defaultOrder(tr("As the input"), true), {tr("C order out"), "C", cTip}, {tr("F order out"), "F", fTip}};
        });
    addChoice("placement", tr("Placement"),
              tr("In place, the output overwrites the input and saves memory. Real rows are then padded, as their "
                 "spectra need a little more room."),
              {{tr("Out of place"), "out"}, {tr("In place"), "in"}});
    addChoice("complex", tr("Complex"), tr("How the device stores real and imaginary parts."),
              {{tr("Interleaved"), "interleaved", tr("In pairs, in one buffer.")},
               {tr("Planar"), "planar", tr("All real parts in one buffer, all imaginary parts in another.")}});
    addQuantity("memory-limit", tr("Memory"),
                tr("Device memory to stay within. A batch that needs more is streamed through in parts."),
                tr("most of it"), "MiB");
    addSwitch("shift", tr("fftshift the saved spectrum"),
              tr("Saves the spectrum with zero frequency in the centre of each transformed axis that is not halved."));
    addRouteRows();
    addLengthRows();
}

Choice LayoutPanel::defaultOrder(const QString& text, bool isOutput) const {
    const auto& resolved = draft().resolved;
    const TransformSettings& transform = settings().transform;
    if (!resolved || (isOutput ? transform.outputOrder : transform.order))
        return {text, ""};
    return {QString("%1 (%2)").arg(text, toQt(nameOf(isOutput ? resolved->outputOrder : resolved->order))), ""};
}

void LayoutPanel::addRouteRows() {
    auto* diagram = new MemoryDiagram;
    addRow(diagram);
    auto* steps = TextLabel::wrapping();
    steps->setObjectName("route-steps");
    steps->setToolTip(plainTip(tr("How the transform is fitted to its library. Native is a single call; other routes "
                                  "add work, all of it on the chosen device.")));
    addRow(steps);

    onRefresh([this, diagram, steps] {
        const auto& route = draft().route;
        const auto& resolved = draft().resolved;
        if (route && resolved) {
            const ComplexFormat format = settings().transform.complexFormat;
            std::vector<BufferSketch> buffers;
            for (const Layout* layout : {&route->inputLayout, &route->outputLayout}) {
                if (layout->rank() == std::ssize(resolved->spec.shape))
                    buffers.push_back(sketchBuffer(resolved->spec, *layout, layout == &route->outputLayout, format));
            }
            diagram->setBuffers(buffers);
            steps->setText(describeRouteSteps(*route));
        } else {
            diagram->setBuffers({});
            steps->setText(resolved ? tr("The route is not known yet.") : QString());
        }
    });
}

void LayoutPanel::addLengthRows() {
    auto* lengths = TextLabel::wrapping(Tone::Muted);
    lengths->setObjectName("length-factors");
    lengths->setToolTip(plainTip(tr("An FFT splits its length into prime factors. Small ones are fast.")));
    addRow(lengths);
    auto* pad = new QPushButton(tr("Pad to the next fast size"));
    pad->setObjectName("pad-fast");
    pad->setToolTip(plainTip(tr("Appends zeros, which also changes the spacing of the bins.")));
    addRow(pad);
    connect(pad, &QPushButton::clicked, this, [this] {
        workspace().edit(tr("Zero padding"), [](Settings& settings) { settings.prepare.pad = {PadMode::Fast}; });
    });

    onRefresh([this, lengths, pad] {
        QStringList lines;
        bool isSlow = false;
        if (const auto& resolved = draft().resolved) {
            for (const int axis : resolved->spec.axes) {
                const Index length = resolved->spec.shape[axis];
                lines.append(describeLength(axis, length));
                isSlow = isSlow || (nextFastLength(length) != length && resolved->spec.kind != Kind::C2R);
            }
        }
        lengths->setText(lines.join('\n'));
        showRow(pad, isSlow);
    });
}

} // namespace fftx
