#include "panels/TransformPanel.h"

#include "pipeline/DeviceDemands.h"
#include "state/Edits.h"

namespace fftx {
namespace {

/// Kind and direction as one choice, since only c2c has a direction.
Binding typeBinding() {
    return {"type",
            [](const Settings& settings) -> std::string {
                const TransformSettings& transform = settings.transform;
                if (transform.inverse && transform.kind.value_or(Kind::C2C) == Kind::C2C)
                    return "inverse";
                return transform.kind ? nameOf(*transform.kind) : "";
            },
            [](Settings& settings, std::string_view text) {
                TransformSettings& transform = settings.transform;
                transform.inverse = text == "inverse";
                transform.kind.reset();
                if (!text.empty())
                    transform.kind = transform.inverse ? Kind::C2C : parseName<Kind>(text);
                if (transform.kind != Kind::C2R)
                    transform.length.reset();
            }};
}

/// A tuning has twiddles of its own, so those are shown, and a choice drops it.
Binding twiddlesBinding() {
    return {"twiddles", [](const Settings& settings) { return nameOf(twiddlesOf(settings.device)); },
            [](Settings& settings, std::string_view text) {
                settings.device.twiddles = parseName<Twiddles>(text);
                settings.device.tuning.clear();
            }};
}

} // namespace

TransformPanel::TransformPanel(Workspace& workspace) : SettingsForm(workspace) {
    addLiveChoice(typeBinding(), tr("Type"),
                  tr("The spectrum of real data is symmetric, so r2c computes and stores only half of it."),
                  [this] { return typeChoices(); });
    auto* length = addQuantity("length", tr("Real length"),
                               tr("M bins can come from 2(M−1) or from 2M−1 real samples. Say which."), tr("2(M−1)"),
                               tr("samples"));
    addLiveChoice("precision", tr("Precision"),
                  tr("Single precision keeps about 7 digits and double about 16. Most GPUs are far slower in double."),
                  [this] { return precisionChoices(); });
    addChoice("norm", tr("Norm"), tr("Which direction is divided by N, as in NumPy."),
              {{tr("Backward"), "backward", tr("The inverse is divided by N; the forward transform is the plain sum.")},
               {tr("Ortho"), "ortho", tr("Both directions are divided by √N, which preserves energy.")},
               {tr("Forward"), "forward", tr("The forward transform is divided by N, so bin 0 is the mean.")}});
    auto* twiddles =
        addChoice(twiddlesBinding(), tr("Twiddles"), tr("Where VkFFT gets its sines and cosines in single precision."),
                  {{tr("Table (accurate)"), "table", tr("Computed in advance, at higher precision.")},
                   {tr("Hardware (3× the error)"), "hardware",
                    tr("The device's fast sine and cosine. Often quicker, with about three times the error; the pass "
                       "limit is tripled to match.")}});

    onRefresh([this, length, twiddles] {
        showRow(length, settings().transform.kind == Kind::C2R || settings().transform.length);
        showRow(twiddles, settings().device.backend == Backend::VkFft);
    });
}

std::vector<Choice> TransformPanel::typeChoices() const {
    const auto& job = draft().job;
    const bool isComplexData = job && isComplex(job->data.dtype());
    return {{isComplexData ? tr("Automatic (c2c)") : tr("Automatic (r2c)"), "", tr("r2c for real data, else c2c.")},
            {tr("Real to complex"), "r2c", tr("NumPy's rfftn."),
             isComplexData ? tr("The data is complex; r2c takes real data.") : QString()},
            {tr("Complex, forward"), "c2c", tr("NumPy's fftn. Real data gets a zero imaginary part.")},
            {tr("Complex, inverse"), "inverse", tr("NumPy's ifftn.")},
            {tr("Complex to real"), "c2r", tr("NumPy's irfftn: the data is taken as half of a symmetric spectrum.")}};
}

std::vector<Choice> TransformPanel::precisionChoices() const {
    const auto device = chosenDevice(workspace().inventory(), settings().device);
    const bool lacksDouble = device && !device->hasDouble && settings().device.backend != Backend::Fftw;
    const auto& resolved = draft().resolved;
    const QString automatic = resolved && !settings().transform.precision
                                  ? tr("Automatic (%1)").arg(toQt(nameOf(resolved->spec.precision)))
                                  : tr("Automatic");
    return {{automatic, "", tr("Double for text, 64-bit data and 32-bit integers, else single.")},
            {tr("Single"), "single", tr("32-bit floating point.")},
            {tr("Double"), "double", tr("64-bit floating point."),
             lacksDouble ? tr("%1 has no double precision. Choose another device, or FFTW.").arg(toQt(device->name))
                         : QString()}};
}

} // namespace fftx
