#pragma once

#include "documents/Lesson.h"
#include "pipeline/Pipeline.h"

// A lesson to take away: a web page whose controls work from computed frames, or a PDF with a step to a page.
namespace fftx {

/// What a handout is made with.
struct HandoutMeans {
    /// For the steps that need OpenCL. The others run on FFTW, in this process.
    Pipeline& worker;
    /// The author's choice, for steps about time or error that name no library of their own.
    DeviceSettings device;
    Progress progress;
};

struct HandoutReport {
    /// For each step, how many pictures it has.
    std::vector<Index> frames;
    Index bytes = 0;
    /// For the author: what was left out, and why. They may name files, which the handout never does.
    std::vector<std::string> warnings;
};

/// Throws what saveHandout() would for this ending or this much text, so that a caller can refuse at once.
void checkHandoutRequest(const std::string& path, const Lesson& lesson);

/// Writes HTML or PDF, as the path's ending says, atomically. It takes seconds, on the main thread or any QThread.
HandoutReport saveHandout(const std::string& path, const Lesson& lesson, const HandoutMeans& means);

} // namespace fftx
