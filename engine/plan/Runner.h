#pragma once

#include "plan/Arrangement.h"
#include "plan/Measures.h"
#include "plan/Program.h"

namespace fftx {

struct ProfileReport;

/// A source that has been uploaded. It outlives runners, so that a new plan does not upload the data again.
struct Upload {
    std::shared_ptr<Compute> compute;
    Array host;
    Storage storage;
    BufferPtr buffer;
};

/// Runs one RunRequest on any number of sources. Arrays that it returns never change afterwards.
class Runner {
public:
    virtual ~Runner() = default;

    virtual const Arrangement& arrangement() const = 0;

    /// The trial of this plan with such a preparation, unless it has passed on this driver; see plan/Trial.h. A trial
    /// overwrites the latest run, and lets go of the upload if the device is short of room.
    virtual void prove(const Remap& preparation, Upload& upload, const Progress& progress) = 0;
    /// Uploads the source unless `upload` holds that very view, then prepares and transforms it. May return before
    /// the device has finished. Only the values of `preparation` matter, not its two storages.
    virtual void run(const Array& source, const Remap& preparation, Upload& upload, const Progress& progress) = 0;

    // These refer to the latest run.
    virtual void finish() = 0;
    virtual Array input() = 0;
    virtual Array output() = 0;
    /// Unset where downloading the array and reducing it on the host is the better way.
    virtual std::optional<Frame> reduce(bool ofInput, const FrameRequest& request) = 0;
    /// `peak` is the largest magnitude in the input. Without transfers, only the transform is measured.
    /// This overwrites the output, even if it is cancelled, so run again before reading it.
    virtual TimingReport time(double peak, bool withTransfers, const Progress& progress) = 0;
    /// Times each launch, and leaves the device's facts unset. It overwrites the output too.
    virtual ProfileReport profile(double peak, const Progress& progress) = 0;
};

/// Plans and compiles.
std::unique_ptr<Runner> makeRunner(const RunRequest& request, const Executor& executor, const Progress& progress = {});

/// A one-off plainRequest().
Array transformOnce(const std::shared_ptr<Library>& library, const TransformSpec& spec, const Array& input);

} // namespace fftx
