#pragma once

#include "pipeline/DeviceRates.h"
#include "plan/ProfileReport.h"
#include "worker/HeldArrays.h"
#include "worker/Parcel.h"
#include "worker/Wire.h"
#include "worker/WorkerFolds.h"

// What crosses between the program and its worker, after the worker's greeting has shown that they are one build.
namespace fftx {

template <auto... methods>
struct CallList {};

/// What a worker answers. A call's last parameter is its Progress; for the others and its value, see Wire.h.
using WorkerCalls =
    CallList<&Pipeline::inventoryOf, &Pipeline::describe, &Pipeline::run, &Pipeline::answer, &Pipeline::check,
             &Pipeline::time, &Pipeline::timeFftw, &Pipeline::tune, &Pipeline::kernelSource, &Pipeline::filter,
             &serveFold, &Pipeline::profile, &Pipeline::measureDevice>;

template <auto method, auto first, auto... others>
constexpr std::uint64_t callNumber(CallList<first, others...>) {
    if constexpr (std::is_same_v<CallList<method>, CallList<first>>)
        return 0;
    else
        return 1 + callNumber<method>(CallList<others...>());
}

template <class Method>
struct CallTypes;
template <class Result, class... Parameters>
struct CallTypes<Result (Pipeline::*)(Parameters...)> {
    template <std::size_t... positions>
    static auto leading(std::index_sequence<positions...>)
        -> std::tuple<std::tuple_element_t<positions, std::tuple<std::decay_t<Parameters>...>>...>;

    using Value = Result;
    using Arguments = decltype(leading(std::make_index_sequence<sizeof...(Parameters) - 1>()));
};
template <class Result, class... Parameters>
struct CallTypes<Result (*)(Pipeline&, Parameters...)> : CallTypes<Result (Pipeline::*)(Parameters...)> {};

/// The first message to a worker.
struct WorkerSetup {
    bool isRemote = false;
    /// If there is one, the worker loads no OpenCL driver and gives this reason.
    std::string driverProblem;
};

struct WorkerRequest {
    std::uint64_t call = 0;
    bool needsDrivers = false;
    std::string arguments;
    /// See HeldArrays::Plan.
    std::vector<ArrayId> used;
    std::vector<Parcel> missing;
    std::vector<ArrayId> missingIds;
    std::vector<ArrayId> kept;
};

/// Of the latest request. The stream keeps them in order, so a late one cannot hit the next.
struct WorkerCancel {};

using ToWorker = std::variant<WorkerSetup, WorkerRequest, WorkerCancel>;

struct WorkerActivity {
    std::string phrase;
    double fraction = -1;
};

/// Lets the program tell a driver that cannot even be loaded from a job that crashed.
struct DriverLoading {
    bool isUnderWay = false;
};

struct WorkerFailure {
    ErrorCode code = ErrorCode::Crashed;
    std::string problem;
    std::string advice;
};

/// The last message for each request, unless it is partial.
struct WorkerAnswer {
    std::optional<WorkerFailure> failure;
    std::string value;
    std::vector<Parcel> arrays;
    std::vector<ArrayId> held;
    std::optional<double> residentBytes;
    bool isPartial = false;
};

using FromWorker = std::variant<WorkerActivity, DriverLoading, WorkerAnswer>;

} // namespace fftx
