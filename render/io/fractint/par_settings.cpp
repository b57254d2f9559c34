#include "render/io/fractint/par_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/fractint/entries.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

// A '\' at a line's end joins it to the first word of the next.
std::string with_lines_joined(std::string_view body) {
    std::string joined;
    for (size_t at = body.find("\\\n"); at != std::string_view::npos; at = body.find("\\\n")) {
        joined += body.substr(0, at);
        body.remove_prefix(std::min(body.find_first_not_of(entry_blanks, at + 1), body.size()));
    }
    return joined.append(body);
}

}  // namespace

std::vector<std::string> ParSetting::words() const {
    std::vector<std::string> parts;
    for (size_t at = 0; at < value.size(); at += parts.back().size() + 1)
        parts.push_back(lower_case(value.substr(at, value.find('/', at) - at)));
    return parts;
}

std::vector<Decimal> ParSetting::numbers(size_t least, size_t most) const {
    return with_context(key, [&] {
        const std::vector<std::string> parts = words();
        if (parts.size() < least || parts.size() > most) {
            const std::string count = least == most ? std::to_string(least) : fmt::format("{} to {}", least, most);
            throw InputError(fmt::format("it takes {} numbers, not {}", count, parts.size()));
        }
        std::vector<Decimal> values;
        values.reserve(parts.size());
        for (const std::string& part : parts) values.push_back(part.empty() ? Decimal() : Decimal::parse(part));
        return values;
    });
}

int64_t ParSetting::whole(int64_t least, int64_t most) const {
    const double number = std::trunc(with_context(key, [&] { return parse_real(value.substr(0, value.find('/'))); }));
    if (number < static_cast<double>(least) || number > static_cast<double>(most))
        throw InputError(fmt::format("{} must be from {} to {}, not {}", key, least, most, in_quotes(value)));
    return static_cast<int64_t>(number);
}

bool ParSetting::is_on() const {
    const std::string first = value.empty() ? "0" : words().front();
    return first != "0" && first != "n" && first != "no" && first != "none";
}

ParSettings::ParSettings(std::string_view body) {
    const std::string joined = replaced(with_lines_joined(body), " = ", "=");
    for (const std::string_view word : words_of(joined, entry_blanks)) {
        const size_t equals = std::min(word.find('='), word.size());
        const std::string key = lower_case(std::string(word.substr(0, equals)));
        // It may be the rest of a number, on a line that a mail program broke.
        if (key.empty() || (equals == word.size() && key != "reset"))
            throw InputError(in_quotes(word) + " is not of the form name=value");
        settings_.push_back({key, std::string(word.substr(std::min(equals + 1, word.size())))});
    }
}

const ParSetting* ParSettings::find(std::string_view key, std::string_view other_key) const {
    const ParSetting* found = nullptr;
    for (const ParSetting& setting : settings_) {
        if (setting.key == key || setting.key == other_key) found = &setting;
    }
    return found;
}

std::string ParSettings::word(std::string_view key, std::string_view otherwise) const {
    const ParSetting* setting = find(key);
    return setting != nullptr ? lower_case(setting->value) : std::string(otherwise);
}

// Fractint began to write its version after 17.30. That of Iterated Dynamics is 100, 101 or of the form 1/2.
int ParSettings::version() const {
    constexpr int latest = 9999;
    const ParSetting* reset = find("reset");
    if (reset == nullptr) return latest;
    if (!reset->is_on()) return 1730;
    const auto number = static_cast<int>(reset->whole(0, latest));
    return number < 1000 ? latest : number;
}

bool is_parameter_set(std::string_view body) {
    const std::string text = lower_case(std::string(body));
    return std::ranges::any_of(words_of(text, entry_blanks), [](std::string_view word) {
        const std::string_view key = word.substr(0, word.find('=') + 1);
        return word == "reset" || key == "reset=" || key == "type=" || key == "center-mag=" || key == "corners=" ||
               key == "colors=";
    });
}

}  // namespace hadal
