// The words of a parameter set, such as `center-mag=-0.5/0/0.667`. Faults are InputErrors that name the setting.
#pragma once

#include <optional>

#include "render/io/lines.hpp"
#include "render/math/decimal.hpp"

namespace hadal {

struct ParSetting {
    std::string key;    // in lower case
    std::string value;  // as written

    [[nodiscard]] std::string text() const { return value.empty() ? key : key + "=" + value; }
    // The parts between slashes, in lower case.
    [[nodiscard]] std::vector<std::string> words() const;
    [[nodiscard]] std::vector<Decimal> numbers(size_t least, size_t most) const;
    // The first number, without its fraction.
    [[nodiscard]] int64_t whole(int64_t least, int64_t most) const;
    // False for "no" or 0.
    [[nodiscard]] bool is_on() const;
};

class ParSettings {
public:
    explicit ParSettings(std::string_view body);

    // The last with one of these keys, or null.
    [[nodiscard]] const ParSetting* find(std::string_view key, std::string_view other_key = {}) const;
    // In lower case.
    [[nodiscard]] std::string word(std::string_view key, std::string_view otherwise = "") const;
    [[nodiscard]] const std::vector<ParSetting>& all() const { return settings_; }
    // Of the program that wrote it: 2004 for Fractint 20.04. Iterated Dynamics comes after all of those.
    [[nodiscard]] int version() const;

private:
    std::vector<ParSetting> settings_;
};

// Tells a parameter set's body from a formula's, and from prose.
bool is_parameter_set(std::string_view body);

}  // namespace hadal
