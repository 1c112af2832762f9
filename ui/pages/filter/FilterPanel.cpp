#include "pages/filter/FilterPanel.h"

#include "controls/Dialogs.h"
#include "filter/Kernels.h"
#include "jobs/FilterJob.h"
#include "pages/filter/MaskRows.h"
#include "signal/Generators.h"

#include <QFileInfo>

namespace fftx {
namespace {

/// The slider for the count of coefficients has this many steps, on a logarithmic scale.
constexpr int keptSteps = 400;

Choice chosenFile(const std::string& path) {
    return {QFileInfo(toQt(path)).fileName(), "chosen-file", toQt(path)};
}

} // namespace

FilterOperation shownOperation(const Settings& settings) {
    try {
        return operationOf(settings.filter);
    } catch (const Error&) {
        return FilterOperation::Mask;
    }
}

FilterPanel::FilterPanel(Workspace& workspace, Brush& brush, const std::function<bool()>& isSeparable)
    : SettingsForm(workspace) {
    // First, so that the rows find the new grid.
    onRefresh([this] {
        try {
            const FilterGeometry geometry = filterGeometry(filterJobOf(draft().job.value_or(Job{}), settings()));
            m_grid = geometry.grid;
            m_unit = toQt(geometry.frequencyUnit);
        } catch (const Error&) {
            return; // The banner says what is wrong.
        }
    });
    addOperationRows();
    addMaskRows(*this, brush);
    addStrongestRows();
    addSwapRows();
    addKernelRows();
    addMethodRows(isSeparable);
    addEndRows();
    addPlotRow();

    const Binding colour(
        "in-colour", [](const Settings& settings) { return settings.source.channel == "all" ? "true" : "false"; },
        [](Settings& settings, std::string_view text) { settings.source.channel = text == "true" ? "all" : ""; });
    auto* box = addSwitch(colour, tr("In colour"), tr("Filters red, green and blue each by itself."));
    showWhen(box, [this](const FilterSettings&) { return draft().info && draft().info->isColour; });
}

void FilterPanel::showWhen(QWidget* row, const Condition& condition) {
    onRefresh([=, this] {
        FilterSettings filter = settings().filter;
        filter.operation = shownOperation(settings());
        showRow(row, condition(filter));
    });
}

NumberSlider* FilterPanel::addNumber(const char* name, const QString& label,
                                     const std::function<std::optional<ParameterInfo>(const FilterSettings&)>& read,
                                     const std::function<void(FilterSettings&, double)>& write) {
    NumberSlider* slider =
        addSlider(label, [write](Settings& settings, double value) { write(settings.filter, value); });
    slider->setObjectName(name);
    showWhen(slider, [=](const FilterSettings& filter) {
        std::optional<ParameterInfo> parameter = read(filter);
        if (parameter) {
            parameter->name = label.toStdString();
            slider->setParameter(*parameter, parameter->defaultValue);
        }
        return parameter.has_value();
    });
    return slider;
}

Binding FilterPanel::withFileChoice(const Binding& binding, const QString& title,
                                    const std::function<void(FilterSettings&, const std::string&)>& setPath) {
    return {binding.name, binding.get, [=, this](Settings& settings, std::string_view text) {
                if (text == "file")
                    askForFile(this, workspace().preferences(), {title, {tr("All files (*)")}},
                               [=, this](const QString& path) {
                                   workspace().edit(
                                       title, [&](Settings& later) { setPath(later.filter, path.toStdString()); });
                               });
                else if (text != "chosen-file")
                    binding.set(settings, text);
            }};
}

void FilterPanel::addOperationRows() {
    const Binding operation(
        "operation", [](const Settings& settings) { return nameOf(shownOperation(settings)); },
        settingField("operation").set);
    addChoice(operation, tr("Operation"), tr("What happens between the transform and its inverse."),
              {{tr("Mask the spectrum"), "mask", tr("Paint on the spectrum, or drag a shape's handles.")},
               {tr("Keep the strongest"), "strongest", tr("A few coefficients hold most of a signal.")},
               {tr("Magnitude alone"), "magnitude", tr("Sets every phase to zero.")},
               {tr("Phase alone"), "phase", tr("Sets every magnitude to one.")},
               {tr("Swap the phase"), "swap", tr("This data's magnitude with the phase of other data.")},
               {tr("Convolve"), "convolve", tr("Blur, sharpen or find edges with a kernel.")},
               {tr("Deconvolve"), "deconvolve", tr("Undoes a blur whose kernel is known, as far as noise allows.")},
               {tr("Correlate"), "correlate", tr("Peaks where the data resembles the kernel.")},
               {tr("Autocorrelate"), "autocorrelate", tr("Peaks at the lags where the data repeats.")}});
}

void FilterPanel::addStrongestRows() {
    const QString tip = tr("How many coefficients of the full spectrum to keep. A real sinusoid takes two.");
    auto* slider = new SideSlider;
    slider->setObjectName("keep");
    slider->setMaximum(keptSteps);
    describeControl(slider, tr("Coefficients to keep"), tip);
    addRow(tr("Keep"), slider);
    const auto countAt = [this](int position) {
        return static_cast<Index>(
            std::llround(std::pow(m_grid.stack.points(), static_cast<double>(position) / keptSteps)));
    };
    connect(slider, &SideSlider::gestureEnded, &workspace().store(), &SettingsStore::endAdjustment);
    connect(slider, &QSlider::valueChanged, this, [=, this](int position) {
        workspace().adjust(tr("Keep"), [&](Settings& settings) { settings.filter.keep = countAt(position); });
    });
    const Binding field("keep");
    QLineEdit* text = addText({"keep-count", field.get, field.set}, tr("Count"), tip, tr("1% of them"));
    showWhen(text, [](const FilterSettings& filter) { return filter.operation == FilterOperation::Strongest; });
    showWhen(slider, [=, this](const FilterSettings& filter) {
        const Index points = std::max<Index>(2, m_grid.stack.points());
        const QSignalBlocker blocker(slider);
        if (const Index count = filter.keep.value_or(defaultKeptCount(points)); count != countAt(slider->value()))
            slider->setValue(qRound(keptSteps * std::log(count) / std::log(points)));
        return filter.operation == FilterOperation::Strongest;
    });
}

void FilterPanel::addSwapRows() {
    const auto take = [](FilterSettings& filter, const std::string& path, const std::string& generator) {
        filter.phasePath = path;
        filter.phaseGenerator = {generator};
        filter.operation = FilterOperation::Swap;
    };
    const Binding lender(
        "phase-from",
        [](const Settings& settings) {
            return settings.filter.phasePath.empty() ? settings.filter.phaseGenerator.name : "chosen-file";
        },
        [take](Settings& settings, std::string_view text) { take(settings.filter, {}, std::string(text)); });
    const auto setPath = [take](FilterSettings& filter, const std::string& path) { take(filter, path, {}); };
    auto* box = addLiveChoice(withFileChoice(lender, tr("Phase from"), setPath), tr("Phase from"),
                              tr("The second data set, which lends its phase."), [this] {
                                  std::vector<Choice> choices{{tr("Nothing yet"), ""}, {tr("A file…"), "file"}};
                                  if (!settings().filter.phasePath.empty())
                                      choices.push_back(chosenFile(settings().filter.phasePath));
                                  for (const GeneratorInfo& generator : generators())
                                      choices.push_back({toQt(generator.title), generator.name, toQt(generator.help)});
                                  return choices;
                              });
    showWhen(box, [](const FilterSettings& filter) { return filter.operation == FilterOperation::Swap; });
}

void FilterPanel::addEndRows() {
    const Binding boundary(
        "boundary",
        [](Settings settings) {
            settings.filter.operation = shownOperation(settings);
            return nameOf(boundaryOf(settingsForFilter(std::move(settings)).filter));
        },
        settingField("boundary").set);
    const auto choices = [this]() -> std::vector<Choice> {
        const Choice wrap{tr("Wrap"), "wrap", tr("The data repeats, as a plain FFT takes it to.")};
        if (canExtendEnds(shownOperation(settings())))
            return {{tr("Extend"), "extend", tr("The data goes on as it was going, and so keeps its ends.")}, wrap};
        return {{tr("Zero"), "zero", tr("A picture's border darkens.")},
                {tr("Clamp"), "clamp", tr("The nearest sample repeats.")},
                wrap};
    };
    showWhen(addLiveChoice(boundary, tr("Boundary"), tr("What the filter meets beyond the data."), choices),
             [](const FilterSettings& filter) { return hasBoundary(operationOf(filter)); });

    auto* prepared = addSwitch("prepared", tr("Prepare the data first"),
                               tr("Detrends, windows, rolls and pads the data before it is filtered, as the Spectrum "
                                  "and Prepare sections say. Otherwise those serve only the Explore page."));
    showWhen(prepared, [this](const FilterSettings& filter) {
        const PrepareSettings& prepare = settings().prepare;
        return filter.isPrepared || prepare != PrepareSettings{prepare.slice, prepare.segment, prepare.overlap};
    });
}

void FilterPanel::addKernelRows() {
    const auto hasKernel = [](const FilterSettings& filter) { return usesKernel(operationOf(filter)); };
    const Binding kind(
        "kernel",
        [](const Settings& settings) {
            const KernelKind chosen = settings.filter.kernel.value_or(KernelSpec{}).kind;
            return chosen == KernelKind::File ? "chosen-file" : nameOf(chosen);
        },
        [](Settings& settings, std::string_view text) {
            settingField("kernel").set(settings, text == "generated" ? "generated:64:chirp" : text);
            if ((text == "disc" || text == "laplacian" || text == "generated") &&
                settings.filter.method == ConvolutionMethod::Separable)
                settings.filter.method = ConvolutionMethod::Direct;
        });
    const auto setPath = [](FilterSettings& filter, const std::string& path) {
        filter.kernel = {.kind = KernelKind::File, .path = path};
    };
    const auto kernels = [this] {
        std::vector<Choice> choices{
            {tr("Gaussian"), "gaussian", tr("Blurs without ringing.")},
            {tr("Box"), "box", tr("A moving average.")},
            {tr("Disc"), "disc", tr("The blur of a lens out of focus. Not separable.")},
            {tr("Sobel, along x"), "sobel-x", tr("Finds upright edges.")},
            {tr("Sobel, along y"), "sobel-y", tr("Finds level edges."),
             m_grid.isLine() ? tr("It needs two axes.") : ""},
            {tr("Laplacian"), "laplacian", tr("The second derivative. Not separable.")},
            {tr("Generated"), "generated", tr("Any generator or formula, such as a chirp to look for.")},
            {tr("A file…"), "file"}};
        if (const auto& kernel = settings().filter.kernel; kernel && kernel->kind == KernelKind::File)
            choices.push_back(chosenFile(kernel->path));
        return choices;
    };
    showWhen(addLiveChoice(withFileChoice(kind, tr("Kernel"), setPath), tr("Kernel"),
                           tr("The weights that slide over the data."), kernels),
             hasKernel);
    const Binding generator(
        "kernel-generator",
        [](const Settings& settings) {
            const auto& kernel = settings.filter.kernel;
            return kernel && kernel->kind == KernelKind::Generated ? formatGenerator(kernel->generator) : "";
        },
        [](Settings& settings, std::string_view text) {
            if (settings.filter.kernel)
                settings.filter.kernel->generator = parseGenerator(text.empty() ? "chirp" : text);
        });
    showWhen(addText(generator, tr("Generator"),
                     tr("Such as chirp:start=0,stop=16, in cycles across the kernel, or formula(sinc(8*x))."), {}),
             [=](const FilterSettings& filter) {
                 return hasKernel(filter) && filter.kernel && filter.kernel->kind == KernelKind::Generated;
             });
    addNumber(
        "kernel-size", tr("Size"),
        [=, this](const FilterSettings& filter) -> std::optional<ParameterInfo> {
            const KernelSpec kernel = filter.kernel.value_or(KernelSpec{});
            if (hasKernel(filter) && kernel.kind == KernelKind::Generated)
                return ParameterInfo{{}, "The width, in samples.",       kernel.size,
                                     1,  m_grid.isLine() ? 1024.0 : 128, true};
            if (!hasKernel(filter) || kernel.kind > KernelKind::Disc)
                return {};
            return kernel.kind == KernelKind::Gaussian
                       ? ParameterInfo{{}, "Sigma, in samples.", kernel.size, 0.3, 20.3}
                       : ParameterInfo{{}, "The width, in samples.", kernel.size, 1, 101, true};
        },
        [](FilterSettings& filter, double size) {
            filter.kernel = filter.kernel.value_or(KernelSpec{});
            filter.kernel->size = filter.kernel->kind == KernelKind::Gaussian ? size : std::max(1.0, std::round(size));
        })
        ->setUnit(tr("samples"));
}

void FilterPanel::addMethodRows(const std::function<bool()>& isSeparable) {
    addNumber(
        "noise-ratio", tr("Noise ratio"),
        [](const FilterSettings& filter) -> std::optional<ParameterInfo> {
            if (filter.operation != FilterOperation::Deconvolve)
                return {};
            const double decibels = std::round(100 * std::log10(filter.noiseRatio.value_or(defaultNoiseRatio))) / 10;
            return ParameterInfo{
                {},
                "The power of the noise over that of the signal. Lower gives more detail, and more noise.",
                decibels,
                -80,
                0};
        },
        [](FilterSettings& filter, double decibels) {
            filter.noiseRatio =
                QString::number(std::pow(10, std::clamp(decibels, -200.0, 30.0) / 10), 'g', 3).toDouble();
        })
        ->setUnit("dB");
    showWhen(addLiveChoice(
                 "method", tr("Method"), tr("All give the same result, to rounding, in different times."),
                 [isSeparable]() -> std::vector<Choice> {
                     return {{tr("FFT"), "fft", tr("Multiplies the spectra. Its time hardly depends on the kernel.")},
                             {tr("Direct"), "direct", tr("Sums every product, tile by tile.")},
                             {tr("Separable"), "separable", tr("One short pass along each axis."),
                              isSeparable() ? "" : tr("This kernel is no product of one line for each axis.")}};
                 }),
             [](const FilterSettings& filter) { return slidesKernel(operationOf(filter)); });
}

void FilterPanel::addPlotRow() {
    addChoice(
        "filter-view", tr("Plots"), tr("Fewer plots are larger."),
        {{tr("Automatic"), "", tr("Those that suit the operation.")},
         {tr("Input, result"), "input,result"},
         {tr("Input, spectrum, result"), "input,spectrum,result"},
         {tr("Input, kernel, result"), "input,kernel,result", tr("A mask's kernel is its response to an impulse.")},
         {tr("Input, result, difference"), "input,result,difference"},
         {tr("Kernel, spectrum, result"), "kernel,spectrum,result"},
         {tr("Kernel, result"), "kernel,result"},
         {tr("Spectrum, result"), "spectrum,result"}});
}

} // namespace fftx
