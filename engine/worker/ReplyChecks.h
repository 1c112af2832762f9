#pragma once

#include "jobs/FilterJob.h"
#include "pipeline/Pipeline.h"

namespace fftx {

/// Bytes that no worker of this build would have sent.
class MalformedMessage : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void requireSound(bool isSound, const char* fault) {
    if (!isSound)
        throw MalformedMessage(fault);
}

/// The Decoder calls these for each such value, however deep it lies. They refuse what the program could not safely
/// index or draw, and add the host, if there is one, to the names of devices.
void admit(Layout& layout, std::string_view host);
void admit(Frame& frame, std::string_view host);
void admit(Inventory& inventory, std::string_view host);
void admit(RouteReport& report, std::string_view host);
void admit(FilterReport& report, std::string_view host);
void admit(ProfileReport& report, std::string_view host);
void admit(DeviceRates& rates, std::string_view host);

/// The number of elements, which times any element's size still fits an Index.
Index soundCount(const Shape& shape);

/// Whether an answer has the size that its question implies. The proxy calls the one that takes a call's value and
/// arguments.
void requireAnswers(const Answers& answers, const std::vector<Question>& questions);
void requireAnswers(const FilterAnswer& answer, const FilterJob& job, const FilterQuery& query);

} // namespace fftx
