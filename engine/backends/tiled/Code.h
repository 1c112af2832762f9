#pragma once

#include <fftexplorer/Transform.h>

#include <fmt/format.h>

namespace fftx::tiled {

/// Lines of OpenCL C.
class Code {
public:
    explicit Code(Precision precision) : m_precision(precision) {}

    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        m_text.append(2 * m_depth, ' ');
        fmt::format_to(std::back_inserter(m_text), format, std::forward<Arguments>(arguments)...);
        m_text += '\n';
    }

    /// Starts a block after `head`, which may be empty.
    void open(std::string_view head) {
        line("{}{}{{", head, head.empty() ? "" : " ");
        ++m_depth;
    }
    void close() {
        --m_depth;
        line("}}");
    }

    /// Declares a complex constant, and returns its name.
    template <class... Arguments>
    std::string let(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        std::string name = fmt::format("t{}", m_names++);
        line("const real2 {} = {};", name, fmt::format(format, std::forward<Arguments>(arguments)...));
        return name;
    }

    std::string literal(long double value) const {
        return m_precision == Precision::Single ? fmt::format("{:.8e}f", static_cast<float>(value))
                                                : fmt::format("{:.16e}", static_cast<double>(value));
    }

    const std::string& text() const { return m_text; }

private:
    Precision m_precision;
    std::string m_text;
    std::size_t m_depth = 0;
    int m_names = 0;
};

} // namespace fftx::tiled
