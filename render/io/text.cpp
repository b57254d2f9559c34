#include "render/io/text.hpp"

#include <fmt/format.h>

#include "render/math/decimal.hpp"
#include "render/scene/scene_number.hpp"
#include "render/system/lower_case.hpp"

namespace hadal {
namespace {

std::string folded(std::string_view name) {
    std::string result;
    for (const char c : name) {
        if (std::string_view(" \t-_").find(c) == std::string_view::npos) result += lower_case(c);
    }
    return result;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) { return folded(a) == folded(b); }

double parse_real(std::string_view text) {
    const WideDouble value = Decimal::parse(text).wide();
    if (log10_of(value) > 300) throw InputError(in_quotes(text) + " is too large");
    return value.plain();
}

int64_t parse_whole(std::string_view text, int64_t least, int64_t most) {
    const Decimal exact = Decimal::parse(text);
    const double value = exact.to_double();
    if (exact.rounded(0) != exact || value < static_cast<double>(least) || value > static_cast<double>(most)) {
        throw InputError(fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least, most));
    }
    return static_cast<int64_t>(value);
}

double parse_number(std::string_view text, const SceneNumber& number) {
    if (!number.is_whole()) return parse_real(text);
    return static_cast<double>(
        parse_whole(text, static_cast<int64_t>(number.least), static_cast<int64_t>(number.most)));
}

std::string listed(const std::vector<std::string>& items, std::string_view last_joint) {
    std::string text;
    for (size_t i = 0; i < items.size(); ++i) {
        if (i > 0) text += i + 1 == items.size() ? last_joint : ", ";
        text += items[i];
    }
    return text;
}

}  // namespace hadal
