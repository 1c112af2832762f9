#pragma once

#include "documents/Document.h"
#include "plan/Measures.h"

#include <cmath>

namespace fftx {

/// Carries values into a JSON object or out of one, so that each key is spelt once. A key may be a path, as in
/// "time_ms/plan".
class JsonFields {
public:
    JsonFields(DocumentJson& object, bool isReading) : m_object(object), m_isReading(isReading) {}

    template <class Value>
    void operator()(const std::string& key, Value& value) {
        const DocumentJson::json_pointer path("/" + key);
        if constexpr (std::is_enum_v<Value>) {
            std::string name = nameOf(value);
            (*this)(key, name);
            value = parseName<Value>(name);
        } else if (!m_isReading) {
            m_object[path] = value;
        } else if constexpr (std::is_floating_point_v<Value>) {
            value = m_object.at(path).is_null() ? NAN : m_object.at(path).get<Value>(); // JSON has no NaN.
        } else {
            m_object.at(path).get_to(value);
        }
    }

    /// Whether there is such a part to carry. If not, the key is null.
    template <class Part>
    bool has(const std::string& key, std::optional<Part>& part) {
        if (!m_isReading)
            m_object[key] = nullptr;
        else if (!m_object.at(key).is_null())
            part.emplace();
        return part.has_value();
    }

    template <class Item>
    void list(const std::string& key, std::vector<Item>& items, void (*carry)(JsonFields, Item&)) {
        const DocumentJson::json_pointer path("/" + key);
        if (m_isReading)
            items.resize(m_object.at(path).size());
        else
            m_object[path] = DocumentJson::array_t(items.size());
        for (std::size_t i = 0; i < items.size(); ++i)
            carry({m_object.at(path).at(i), m_isReading}, items[i]);
    }

    void texts(const std::string& key, SettingTexts& texts) {
        std::map<std::string, std::string> byName(texts.begin(), texts.end());
        (*this)(key, byName);
        texts.assign(byName.begin(), byName.end());
    }

private:
    DocumentJson& m_object;
    bool m_isReading;
};

inline void carryTiming(JsonFields fields, TimingReport& timing) {
    fields("time_ms/plan", timing.planMs);
    for (const auto& [name, duration] : {std::pair("upload", &timing.upload), std::pair("transform", &timing.transform),
                                         std::pair("download", &timing.download), std::pair("copy", &timing.copy)}) {
        fields(std::string("time_ms/") + name, duration->medianMs);
        fields(std::string("spread_ms/") + name, duration->spreadMs);
        fields(std::string("runs/") + name, duration->runs);
    }
    fields("gflops", timing.gflops);
}

} // namespace fftx
