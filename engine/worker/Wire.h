#pragma once

#include "core/Sampling.h"
#include "jobs/Job.h"
#include "worker/Members.h"
#include "worker/ReplyChecks.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <variant>

// Values as bytes. Numbers, enums, strings, the standard containers, Array and any plain struct of those need no code
// of their own. A reply may come from another host, so the Decoder believes nothing that it reads.
namespace fftx {

/// An enum needs enumNames(), or one of these.
constexpr ErrorCode lastValue(ErrorCode) {
    return ErrorCode::Cancelled;
}
constexpr PadMode lastValue(PadMode) {
    return PadMode::Lengths;
}
constexpr Quantity lastValue(Quantity) {
    return Quantity::MeanReal;
}
constexpr Stage lastValue(Stage) {
    return Stage::Difference;
}
template <class Enum>
requires requires {
    enumNames(Enum{});
}
constexpr Enum lastValue(Enum) {
    return static_cast<Enum>(enumNames(Enum{}).size() - 1);
}

template <class T, template <class...> class Template>
inline constexpr bool isInstanceOf = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool isInstanceOf<Template<Arguments...>, Template> = true;

template <class T>
concept WireNumber = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8) ||
                     std::is_same_v<T, std::complex<float>> || std::is_same_v<T, std::complex<double>>;
template <class T>
concept WireList = isInstanceOf<T, std::vector> || std::is_same_v<T, std::string>;
template <class T>
concept WireTuple = requires {
    std::tuple_size<T>::value;
};

template <class Struct, class Visit>
void visitWireMembers(Struct& value, const Visit& visit) {
    if constexpr (std::is_same_v<std::remove_const_t<Struct>, Dataset>)
        visit(value.values, value.axes, value.channelAxis, value.name, value.unit, value.warnings, value.channelUnits,
              value.sampling);
    else if constexpr (WireTuple<std::remove_const_t<Struct>>)
        std::apply(visit, value);
    else
        visitMembers(value, visit);
}

/// Writes values, and sets their arrays aside to travel in whatever way suits them.
class Encoder {
public:
    template <class... Values>
    explicit Encoder(const Values&... values) {
        (put(values), ...);
    }

    std::string bytes;
    /// Each view once.
    std::vector<Array> arrays;
    /// Those of them that are only to be looked at.
    std::vector<Array> pictures;
    /// These point into the values.
    std::vector<const Job*> jobs;
    std::vector<const DeviceSettings*> devices;

private:
    void putIndex(std::size_t index) { put(static_cast<std::uint64_t>(index)); }

    void put(const Array& array) {
        if (array.isNull())
            return putIndex(0);
        const auto known = std::ranges::find_if(arrays, [&](const Array& other) { return other.isSameView(array); });
        putIndex(static_cast<std::size_t>(known - arrays.begin()) + 1);
        if (known == arrays.end())
            arrays.push_back(array);
    }

    /// Its job is not to be run, so it does not choose the host. The view of its data is made anew there.
    void put(const Meaning& meaning) {
        const std::pair counts(jobs.size(), devices.size());
        ResolvedJob resolved = meaning->resolved;
        resolved.source = {};
        put(meaning->job);
        put(resolved);
        jobs.resize(counts.first);
        devices.resize(counts.second);
    }

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_same_v<T, Job>)
            jobs.push_back(&value);
        else if constexpr (std::is_same_v<T, DeviceSettings>)
            devices.push_back(&value);
        else if constexpr (std::is_same_v<T, Frame>)
            pictures.insert(pictures.end(), {value.isWhole() ? Array() : value.values, value.companion});
        else if constexpr (std::is_same_v<T, Dataset>)
            value.view().base(); // Throws for values that are still in their file.

        if constexpr (WireNumber<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
            putIndex(static_cast<std::size_t>(value));
        } else if constexpr (isInstanceOf<T, std::optional> || isInstanceOf<T, std::shared_ptr>) {
            put(static_cast<bool>(value));
            if (value)
                put(*value);
        } else if constexpr (isInstanceOf<T, std::variant>) {
            putIndex(value.index());
            std::visit([this](const auto& held) { this->put(held); }, value);
        } else if constexpr (WireList<T> || isInstanceOf<T, std::map>) {
            putIndex(value.size());
            if constexpr (WireNumber<typename T::value_type>) {
                bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
            } else {
                for (const auto& element : value)
                    put(element);
            }
        } else {
            visitWireMembers(value, [this](const auto&... members) { (this->put(members), ...); });
        }
    }
};

/// Throws MalformedMessage.
class Decoder {
public:
    /// `host` is where the values come from; empty for this computer.
    explicit Decoder(std::string_view bytes, std::span<const Array> arrays = {}, std::string_view host = {})
        : m_bytes(bytes), m_arrays(arrays), m_host(host), m_allowance(64 * bytes.size() + (1 << 20)) {}

    template <class Value>
    Value whole() {
        Value value{};
        take(value);
        requireSound(m_bytes.empty(), "it is too long");
        return value;
    }

private:
    void takeBytes(void* target, std::size_t count) {
        requireSound(count <= m_bytes.size(), "it ends early");
        std::copy_n(m_bytes.data(), count, static_cast<char*>(target));
        m_bytes.remove_prefix(count);
    }

    std::size_t takeIndex(std::size_t most) {
        std::uint64_t index = 0;
        take(index);
        requireSound(index <= most, "a count or a choice is out of range");
        return static_cast<std::size_t>(index);
    }

    /// An element can take far more room in memory than in the message.
    void allow(std::size_t count, std::size_t size) {
        requireSound(count <= m_allowance / size, "it would take too much memory");
        m_allowance -= count * size;
    }

    template <class Variant, std::size_t candidate = 0>
    void takeAlternative(Variant& value, std::size_t index) {
        if (index == candidate)
            take(value.template emplace<candidate>());
        else if constexpr (candidate + 1 < std::variant_size_v<Variant>)
            takeAlternative<Variant, candidate + 1>(value, index);
    }

    void take(Array& array) {
        const std::size_t index = takeIndex(m_arrays.size());
        array = index == 0 ? Array() : m_arrays[index - 1];
    }

    void take(Meaning& meaning) {
        Result result;
        take(result.job);
        take(result.resolved);
        result.resolved.source = resolveJob(result.job).source;
        meaning = meaningOf(std::move(result));
    }

    template <class T>
    void take(T& value) {
        constexpr int deepest = 200;
        requireSound(++m_depth < deepest, "it is nested too deeply");
        if constexpr (WireNumber<T>) {
            takeBytes(&value, sizeof value);
        } else if constexpr (std::is_same_v<T, bool>) {
            value = takeIndex(1) == 1;
        } else if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(takeIndex(static_cast<std::size_t>(lastValue(T{}))));
        } else if constexpr (isInstanceOf<T, std::optional>) {
            value.reset();
            if (takeIndex(1) == 1)
                take(value.emplace());
        } else if constexpr (isInstanceOf<T, std::shared_ptr>) {
            value.reset();
            if (takeIndex(1) == 1) {
                allow(1, sizeof *value);
                const auto made = std::make_shared<std::remove_const_t<typename T::element_type>>();
                take(*made);
                value = made;
            }
        } else if constexpr (isInstanceOf<T, std::variant>) {
            takeAlternative(value, takeIndex(std::variant_size_v<T> - 1));
        } else if constexpr (isInstanceOf<T, std::map>) {
            value.clear();
            for (std::size_t count = takeIndex(m_bytes.size()); count > 0; --count) {
                std::pair<typename T::key_type, typename T::mapped_type> entry;
                allow(1, sizeof entry);
                take(entry);
                value.insert(std::move(entry));
            }
        } else if constexpr (WireList<T>) {
            using Element = typename T::value_type;
            const std::size_t count = takeIndex(m_bytes.size() / (WireNumber<Element> ? sizeof(Element) : 1));
            allow(count, sizeof(Element));
            value.resize(count);
            if constexpr (WireNumber<Element>) {
                takeBytes(value.data(), count * sizeof(Element));
            } else {
                for (Element& element : value)
                    take(element);
            }
        } else {
            visitWireMembers(value, [this](auto&... members) { (this->take(members), ...); });
        }
        if constexpr (requires { admit(value, m_host); })
            admit(value, m_host);
        --m_depth;
    }

    std::string_view m_bytes;
    std::span<const Array> m_arrays;
    std::string_view m_host;
    std::size_t m_allowance;
    int m_depth = 0;
};

} // namespace fftx
