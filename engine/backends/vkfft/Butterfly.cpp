#include "backends/vkfft/Butterfly.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace fftx {

std::string oddButterflySource(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs,
                               const std::string& real, bool isForward) {
    const std::size_t radix = inputs.size();
    const long double unit = (isForward ? -2 : 2) * std::numbers::pi_v<long double> / radix;
    const auto literal = [&](long double value) { return fmt::format("{:.19f}{}", value, real == "float" ? "f" : ""); };
    std::string text = "\t{\n";
    for (std::size_t j = 1; 2 * j < radix; ++j) {
        for (const char part : {'x', 'y'})
            text += fmt::format("\tconst {0} sum{1}{2} = {3}.{2} + {4}.{2}, difference{1}{2} = {3}.{2} - {4}.{2};\n",
                                real, j, part, inputs[j], inputs[radix - j]);
    }
    for (std::size_t k = 0; 2 * k < radix; ++k) {
        for (const char part : {'x', 'y'}) {
            // The sines are multiplied by i, which swaps the parts and negates one.
            const bool isRealPart = part == 'x';
            std::string cosines = fmt::format("{}.{}", inputs[0], part);
            std::string sines;
            for (std::size_t j = 1; 2 * j < radix; ++j) {
                const long double angle = unit * static_cast<long double>(j * k % radix);
                cosines += fmt::format(" + {} * sum{}{}", literal(std::cos(angle)), j, part);
                sines += fmt::format("{}{} * difference{}{}", j > 1 ? " + " : "",
                                     literal(std::sin(isRealPart ? -angle : angle)), j, isRealPart ? 'y' : 'x');
            }
            if (k == 0)
                text += fmt::format("\t{}.{} = {};\n", outputs[0], part, cosines);
            else
                text += fmt::format("\t{{ const {0} even = {1}, odd = {2};\n"
                                    "\t{3}.{5} = even + odd; {4}.{5} = even - odd; }}\n",
                                    real, cosines, sines, outputs[k], outputs[radix - k], part);
        }
    }
    return text + "\t}\n";
}

} // namespace fftx
