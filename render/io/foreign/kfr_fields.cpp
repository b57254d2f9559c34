#include "render/io/foreign/kfr_fields.hpp"

#include <fmt/format.h>

namespace hadal {
namespace {

constexpr size_t max_keys = 10'000;

bool is_part_of_number(std::string_view text) {
    return text.find_first_not_of("0123456789.,;|/eE+- \t") == std::string_view::npos &&
           text.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace

KfrFields::KfrFields(std::string_view text) {
    constexpr size_t least_wrapped = 30;  // characters in a value that mail or a forum may have wrapped
    for (const Line& line : lines_of(text)) {
        if (!fields_.empty() && is_part_of_number(line.text)) {
            std::string& value = fields_.back().value;
            if (!value.empty() && value.size() < least_wrapped) {
                throw InputError(fmt::format("line {}: {} has no key", line.number, in_quotes(line.text)));
            }
            value += line.text;
            continue;
        }
        if (fields_.size() == max_keys) throw InputError(fmt::format("over {} keys", max_keys));
        // Quotation marks of mail go. Other lines of prose become keys that nobody asks for.
        const std::string_view rest = trimmed(line.text, "> \t");
        const std::string_view key = trimmed(rest.substr(0, rest.find_first_of(":=\t")));
        const std::string_view value = trimmed(rest.substr(key.size()), ":= \t");
        if (const auto words = words_of(key); words.size() == 2 && is_part_of_number(words[1])) {
            fields_.push_back({line.number, std::string(words[0]), std::string(words[1])});
        } else {
            fields_.push_back({line.number, std::string(key), std::string(value)});
        }
    }
}

double KfrFields::real(std::string_view key, double absent) const { return read(key, parse_real).value_or(absent); }

int64_t KfrFields::whole(std::string_view key, int64_t least, int64_t most, int64_t absent) const {
    return read(key, [&](std::string_view value) { return parse_whole(value, least, most); }).value_or(absent);
}

std::string KfrFields::where(const Field& field) { return fmt::format("line {}, {}", field.line, field.key); }

// Versions of the program differ in which of two values they take.
const KfrFields::Field* KfrFields::find(std::string_view key) const {
    const Field* found = nullptr;
    for (const Field& field : fields_) {
        if (field.value.empty() || field.key.size() > 2 * key.size() || !same_name(field.key, key)) continue;
        if (found != nullptr && found->value != field.value) {
            throw InputError(fmt::format("{}: line {} gives it another value", where(field), found->line));
        }
        found = &field;
    }
    return found;
}

}  // namespace hadal
