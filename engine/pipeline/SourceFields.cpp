#include "pipeline/FieldBuilder.h"
#include "signal/Generators.h"

namespace fftx {

void addSourceFields(std::vector<SettingField>& fields) {
    using S = SourceSettings;
    const FieldBuilder<S> source{fields, SettingGroup::Source, &Settings::source};
    source.add("file", &S::path, "FILE", "The file to read; the same as naming it on its own");
    source.add("generate", &S::generator, "NAME[:key=value,...]", "Generate the data instead", parseGenerator,
               formatGenerator);
    source.add("shape", &S::shape, "4x1024x1024", "The shape of generated or raw data", parseShape, formatShape);
    source.add("channel", &S::channel, "INDEX|NAME|all|luma", "Default: luma for colour images, else all");
    source.add("variable", &S::variable, "NAME", "An array in a container. Default: the largest");
    source.add("rate", &S::rateHz, "HZ", "The sample rate. Default: the file's");
    source.add("step", &S::steps, "STEP,...", "The spacing of each axis. Default: the file's");
}

} // namespace fftx
