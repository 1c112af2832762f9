#pragma once

#include "products/Kinds.h"

namespace fftx {

/// Describes an array without computing it: the PSD of a job's output, its peaks, one result minus another. Equal
/// products have equal values, wherever they are computed.
struct Product {
    ProductKind kind;
    std::vector<Product> inputs;

    /// The job that a pipeline must run for it; null if it follows from arrays at hand.
    const Job* job() const;
    /// Whether its frames are read from a file, in this process.
    bool isReread() const;
    /// Whether `other` is this product, or one that it is made from.
    bool uses(const Product& other) const;

    bool operator==(const Product&) const = default;
};

/// A stage of a result: its array if that has been fetched, and otherwise the job that gives it. A
/// fold's spectrogram stands for its output.
Product stageOf(const Result& result, Stage stage);

/// The same product of another filter on the same data.
Product withFilter(Product product, const Shared<FilterJob>& job);

/// The job or product on FFTW in this process: the same to rounding, with nothing to compile.
FilterJob previewOf(FilterJob job);
Product previewOf(Product product);

/// A frame of a product or, without a request, all of it: Frame::ofWhole().
struct Question {
    Product product;
    std::optional<FrameRequest> request;

    bool operator==(const Question&) const = default;
};

} // namespace fftx
