#pragma once

#include "core/Text.h"
#include "settings/SettingFields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

namespace fftx {

/// The usual text form of a setting's type. Unset values and empty lists are empty text.
template <class T>
struct FieldText {
    static std::string format(const T& value) {
        if constexpr (std::is_enum_v<T>)
            return nameOf(value);
        else
            return fmt::format("{}", value);
    }

    static T parse(std::string_view text) {
        if constexpr (std::is_enum_v<T>) {
            return parseName<T>(text);
        } else if constexpr (std::is_same_v<T, bool>) {
            return indexOfName(nameList("false", "true"), text) == 1;
        } else if constexpr (std::is_integral_v<T>) {
            const Index number = parseIndex(text);
            if (!std::in_range<T>(number))
                throw Error(ErrorCode::Usage, fmt::format("{} is out of range.", number));
            return static_cast<T>(number);
        } else if constexpr (std::is_floating_point_v<T>) {
            return parseNumber(text);
        } else {
            return T(text);
        }
    }
};

template <class T>
struct FieldText<std::optional<T>> {
    static std::string format(const std::optional<T>& value) { return value ? FieldText<T>::format(*value) : ""; }
    static std::optional<T> parse(std::string_view text) {
        return text.empty() ? std::nullopt : std::optional(FieldText<T>::parse(text));
    }
};

template <class T>
struct FieldText<std::vector<T>> {
    static std::string format(const std::vector<T>& values) {
        std::string text;
        for (const T& value : values)
            text += (text.empty() ? "" : ",") + FieldText<T>::format(value);
        return text;
    }
    static std::vector<T> parse(std::string_view text) {
        std::vector<T> values;
        for (const std::string_view part : split(text, ','))
            values.push_back(FieldText<T>::parse(part));
        return values;
    }
};

/// "single|double": the hint for an enum.
template <class Enum>
std::string choicesOf() {
    return fmt::format("{}", fmt::join(enumNames(Enum{}), "|"));
}

/// Adds the rows for the members of one part of Settings.
template <class Part>
struct FieldBuilder {
    std::vector<SettingField>& fields;
    SettingGroup group;
    /// Null where Part is Settings itself.
    Part Settings::*part = nullptr;

    template <class T>
    void add(const std::string& name, T Part::*member, const std::string& valueHint, const std::string& help,
             std::type_identity_t<T (*)(std::string_view)> parse = FieldText<T>::parse,
             std::type_identity_t<std::string (*)(const T&)> format = FieldText<T>::format) const {
        const auto valueIn = [ part = part, member ](auto& settings) -> auto& {
            if constexpr (std::is_same_v<Part, Settings>)
                return static_cast<void>(part), settings.*member;
            else
                return settings.*part.*member;
        };
        addAt<T>(name, valueIn, valueHint, help, parse, format);
    }

    /// For a value that lies deeper. `valueIn` finds it in settings, whether or not they are const.
    template <class T, class Finder>
    void addAt(const std::string& name, Finder valueIn, const std::string& valueHint, const std::string& help,
               T (*parse)(std::string_view), std::string (*format)(const T&)) const {
        const auto get = [=](const Settings& settings) { return format(valueIn(settings)); };
        const auto set = [=](Settings& settings, std::string_view text) {
            try {
                valueIn(settings) = parse(text);
            } catch (const Error& error) {
                throw Error(error.code(), "--" + name + ": " + error.problem(), error.advice());
            }
        };
        fields.push_back({name, group, valueHint, help, get, set});
    }
};

void addSourceFields(std::vector<SettingField>& fields);
void addJobFields(std::vector<SettingField>& fields);
void addFilterFields(std::vector<SettingField>& fields);
void addFigureFields(std::vector<SettingField>& fields);
void addViewFields(std::vector<SettingField>& fields);

} // namespace fftx
