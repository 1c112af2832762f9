#pragma once

#include <fftexplorer/Transform.h>

#include <QString>

namespace fftx {

struct CodeExample {
    QString title;
    /// Whether it runs after the transform, rather than before.
    bool isPost = false;
    std::string code;
};

/// Custom device code to start from, written for the axes and types of this normalised transform.
std::vector<CodeExample> codeExamples(const TransformSpec& spec);

} // namespace fftx
