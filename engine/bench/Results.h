#pragma once

#include "pipeline/Reports.h"
#include "settings/SettingFields.h"

#include <span>

namespace fftx {

enum class Preset { Current, Sizes, Batches, Layouts, Volumes, Accuracy, Scaling, Peers, Random };
constexpr auto enumNames(Preset) {
    return nameList("current", "sizes", "batches", "layouts", "volumes", "accuracy", "scaling", "peers", "random");
}

/// Only Ok rows count in advice, ratios and charts of time, so that a fast wrong answer cannot win.
enum class BenchStatus { Ok, Inaccurate, TooLarge, Unsupported, Skipped, TimedOut, Failed, Crashed };
constexpr auto enumNames(BenchStatus) {
    return nameList("ok", "inaccurate", "too-large", "unsupported", "skipped", "timed-out", "failed", "crashed");
}

/// One transform on one device and back end.
struct BenchRow {
    /// Names the transform, and is the same on every device and back end: "r2c single 24 of 64x64x64".
    std::string label;
    /// Normalised.
    TransformSpec spec;
    Order order = Order::C;
    Order outputOrder = Order::C;
    Placement placement = Placement::OutOfPlace;
    /// The length that a sweep varies; otherwise that of the last transformed axis.
    Index length = 0;

    /// Empty if the computer has none for this back end.
    std::string device;
    /// As asked for, so it may be Auto.
    Backend backend = Backend::ClFft;
    Twiddles twiddles = Twiddles::Table;
    /// What repeats the case with the `transform` command.
    SettingTexts settings;

    BenchStatus status = BenchStatus::Skipped;
    /// Why the status is not Ok, or why FFTW's time is missing.
    std::string reason;
    std::optional<RouteReport> route;
    std::optional<ErrorReport> error;
    std::optional<TimingReport> timing;
    /// If FFTW has a row of its own for this transform, that row's time.
    std::optional<FftwTimingReport> fftw;
    /// Between the route's steps, the data travels between the host and a device.
    bool isStaged = false;

    bool isOk() const { return status == BenchStatus::Ok; }
    /// A staged time is mostly transfers, and says nothing about the library.
    bool countsInRatios() const { return isOk() && !isStaged; }
    /// NaN where it was not measured.
    double milliseconds(bool withTransfers = false) const;
    double fftwMilliseconds() const;
    /// NaN for a staged row too.
    double speedUpOverFftw(bool withTransfers) const;
    /// Takes FFTW's time from FFTW's own row, so that one table has one such time. Says so if that row has none.
    void takeFftwTime(const BenchRow& fftwRow, int threads);
    /// "clFFT", "VkFFT (hardware twiddles)"
    std::string backendName() const;
};

/// One run of a preset, with what a reader needs to judge it.
struct BenchResults {
    Preset preset = Preset::Current;
    /// The file that these came from; empty for this computer's own.
    std::string origin;
    std::string programVersion;
    /// ISO 8601, in UTC.
    std::string started;
    std::string system;
    Inventory inventory;
    std::string method;
    /// For Preset::Sizes: the user's own length.
    Index ownLength = 0;
    Index plannedRows = 0;
    std::vector<BenchRow> rows;

    /// Null for FFTW.
    const DeviceInfo* deviceOf(const BenchRow& row) const;
    std::string originName() const {
        return !origin.empty() ? origin : inventory.host.empty() ? "this computer" : inventory.host;
    }
    bool isComplete() const { return std::ssize(rows) >= plannedRows; }
};

/// The rows of one back end on one device in one run.
struct Contender {
    /// As short as tells it from the others.
    std::string name;
    const BenchResults* results = nullptr;
    /// Never empty.
    std::vector<const BenchRow*> rows;

    const BenchRow& first() const { return *rows.front(); }
    /// Null unless that transform has a row that counts in ratios.
    const BenchRow* comparable(const std::string& label) const;
};

/// The device's name, with its index if there are two cards of that model.
std::string distinctName(const DeviceInfo& device, const Inventory& inventory);

/// FFTW's processor does not count.
bool spanSeveralDevices(const std::vector<BenchRow>& rows);

std::vector<Contender> contendersOf(std::span<const BenchResults> runs);

} // namespace fftx
