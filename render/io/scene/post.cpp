#include "render/io/scene/post.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/io/lines.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/post_values.hpp"

namespace hadal {
namespace {

using PostValues = std::vector<PostValue>;

constexpr auto multiples = std::to_array<Named<int>>({
    {"", 0},
    {"x", 0},
    {"hundred", 2},
    {"k", 3},
    {"thousand", 3},
    {"m", 6},
    {"million", 6},
    {"b", 9},
    {"bn", 9},
    {"billion", 9},
    {"trillion", 12},
    {"quadrillion", 15},
    {"quintillion", 18},
});

template <class Action>
auto on_line_of(const PostToken& number, const Action& action) {
    return with_context(fmt::format("line {}", number.line), action);
}

// No coordinate is in the thousands, so a comma in one is its point.
Decimal coordinate_of(const PostValue& value) {
    const PostToken& number = value.number;
    if (number.unit == "i" && value.quantity == PostQuantity::re)
        refuse_number(number, "is imaginary, not a real part");
    if (!number.unit.empty() && number.unit != "i") refuse_number(number, "is not a number");
    return on_line_of(number, [&] { return Decimal::parse(replaced(number.text, ",", ".")); });
}

// With its unit, and with an exponent such as that of 10^20.5, which no decimal holds exactly.
WideDouble amount_of(const PostToken& number) {
    const auto* multiple = find_named(multiples, number.unit);
    if (multiple == nullptr) refuse_number(number, "is not a number");
    std::string_view text = number.text;
    double rest = 1;
    const size_t power = text.find_first_of("e^");
    if (const size_t point = text.find('.', power); point != std::string_view::npos) {
        const double base = text[power] == '^' && text[power - 1] == '2' ? 2 : 10;
        rest = std::pow(base, parse_real(text.substr(point)) * (text[power + 1] == '-' ? -1 : 1));
        text = text.substr(0, point);
    }
    const WideDouble amount = on_line_of(number, [&] { return Decimal::parse(text).wide(); });
    if (!(amount.mantissa > 0)) refuse_number(number, "must be above zero");
    return amount * (rest * std::pow(10.0, multiple->value));
}

bool has_quantity(const PostValues& values, PostQuantity quantity) {
    return std::ranges::count(values, quantity, &PostValue::quantity) != 0;
}

// Sets aside what the label alone misleads about.
void reconsider(PostValues& values) {
    constexpr double widest_view = 16;
    const bool r_is_real =
        !has_quantity(values, PostQuantity::re) && std::ranges::count(values, "i", &PostValue::label) != 0;
    const auto is_sure = [](const PostValue& value) { return value.stated || value.number.places() >= 3; };
    const auto has_sure = [&](PostQuantity quantity) {
        return std::ranges::any_of(
            values, [&](const PostValue& value) { return value.quantity == quantity && is_sure(value); });
    };
    const bool has_sure_re = has_sure(PostQuantity::re);
    const bool has_sure_im = has_sure(PostQuantity::im);
    for (PostValue& value : values) {
        const PostQuantity quantity = value.quantity;
        const PostToken& number = value.number;
        if (quantity == PostQuantity::radius && value.label == "r" && r_is_real) {
            value.quantity = PostQuantity::re;
        } else if (quantity == PostQuantity::re || quantity == PostQuantity::im) {
            if (!is_sure(value) && (quantity == PostQuantity::re ? has_sure_re : has_sure_im))
                value.quantity = PostQuantity::unknown;
        } else if (quantity == PostQuantity::zoom || quantity == PostQuantity::limit) {
            const bool video = quantity == PostQuantity::zoom && number.unit == "k";  // "a deep zoom in 4K"
            if (!value.stated && (video || find_named(multiples, number.unit) == nullptr)) value = {{}, number};
        } else if (quantity != PostQuantity::unknown && quantity != PostQuantity::scale) {
            // A file's size, or a picture's in pixels.
            if (!number.unit.empty() || (!number.has_power() && amount_of(number).plain() > widest_view)) {
                value.quantity = PostQuantity::unknown;
            }
        }
    }
}

const PostValue* sole_coordinate(const PostValues& values, PostQuantity quantity) {
    const PostValue* found = nullptr;
    for (const PostValue& value : values) {
        if (value.quantity != quantity) continue;
        if (found != nullptr && found->number.text != value.number.text &&
            coordinate_of(*found) != coordinate_of(value)) {
            refuse_number(value.number,
                          fmt::format("is a second {} part, after that on line {}; give one place at a time",
                                      quantity == PostQuantity::re ? "real" : "imaginary", found->number.line));
        }
        found = &value;
    }
    return found;
}

[[noreturn]] void refuse_without_centre(const PostValues& values, const PostValue* half) {
    constexpr const char* example = "such as 'Re: -0.745 Im: 0.113 Zoom: 200' or '-0.745 + 0.113i'";
    if (half != nullptr) {
        refuse_number(half->number, half->quantity == PostQuantity::re
                                        ? "is a real part, but the imaginary part is missing"
                                        : "is an imaginary part, but the real part is missing");
    }
    if (values.size() == 1) refuse_number(values[0].number, fmt::format("is not a place, {}", example));
    throw InputError(fmt::format("it holds no scene, no palette and no coordinates {}", example));
}

// Rounded, so that a radius of 4e-5 is a zoom of 50000 and not of 49999.99999999999.
WideDouble zoom_for_height(WideDouble height) {
    constexpr int digits = 14;
    const WideDouble zoom = WideDouble(4) / height;
    return Decimal::rounded(zoom, digits - static_cast<int>(std::floor(log10_of(zoom)))).wide();
}

// Beside coordinates that have points, "250,000" is in thousands, though "1,500" may be the usual first zoom of 1.5.
// Beside those that have commas, "2.500" may be in thousands too.
void settle_thousands(PostValues& values, const PostValue& re) {
    const auto re_has = [&](char point) { return re.number.text.find(point) != std::string::npos; };
    for (PostValue& value : values) {
        PostToken& number = value.number;
        const bool zooms = value.quantity == PostQuantity::zoom || value.quantity == PostQuantity::scale;
        if (!zooms || number.has_power() || number.places() != 3 || number.text.starts_with('0')) continue;
        const size_t point = number.text.size() - 4;
        if (number.text[point] == '.' && re_has(',')) refuse_number(number, "is ambiguous: write it without the point");
        if (number.text[point] == ',' && re_has('.') && point <= 3 && (point > 1 || number.unit == "x")) {
            number.text.erase(point, 1);
        }
    }
}

WideDouble zoom_of(const PostValue& value) {
    constexpr double least_sure_zoom = 10;
    const PostToken& number = value.number;
    const WideDouble amount = amount_of(number);
    switch (value.quantity) {
        case PostQuantity::radius: return zoom_for_height(amount * 2.0);
        case PostQuantity::height:
        case PostQuantity::width: return zoom_for_height(amount);
        case PostQuantity::scale:
            // A plain "depth" may count iterations, doublings or digits.
            if (amount.plain() < least_sure_zoom ||
                (value.label == "depth" && !number.has_power() && number.unit.empty())) {
                refuse_number(number, "is ambiguous: write 'zoom', 'radius' or 'iterations' before it");
            }
            return amount;
        default:
            if (log10_of(amount) < min_zoom_log10) {
                refuse_number(number, "is too small for a zoom; if it is the view's radius or size, call it that");
            }
            return amount;
    }
}

// A stated value goes before one in passing, and then the plainer word before the vaguer. The others become unknown.
std::optional<WideDouble> choose_zoom(PostValues& values) {
    const auto rank = [](const PostValue& value) {
        return std::tuple(value.quantity == PostQuantity::scale, !value.stated, value.label.empty(), value.quantity);
    };
    std::vector<PostValue*> sizes;
    for (PostValue& value : values) {
        if (value.quantity >= PostQuantity::zoom && value.quantity <= PostQuantity::scale) sizes.push_back(&value);
    }
    if (sizes.empty()) return std::nullopt;
    const PostValue best = **std::ranges::min_element(sizes, {}, [&](const PostValue* value) { return rank(*value); });
    const WideDouble zoom = zoom_of(best);
    for (PostValue* other : sizes) {
        if (rank(*other) != rank(best)) {
            *other = {PostQuantity::unknown, other->number, other->label, true};
        } else if (zoom_of(*other) != zoom) {
            refuse_number(other->number,
                          fmt::format("is a second zoom, after that on line {}; keep one", best.number.line));
        }
    }
    return zoom;
}

// No count has a fraction, so "50,000" is in thousands. The highest of several is the limit.
std::optional<uint64_t> choose_limit(const PostValues& values) {
    std::optional<uint64_t> highest;
    for (const PostValue& value : values) {
        if (value.quantity != PostQuantity::limit) continue;
        PostToken number = value.number;
        if (number.places() == 3 && !number.has_power() && number.unit.empty()) {
            if (number.text.ends_with(".000")) refuse_number(number, "is ambiguous: write it without the point");
            number.text.erase(number.text.size() - 4, 1);
        }
        const double count = amount_of(number).plain();
        if (count < 1 || count > static_cast<double>(max_iterations) || std::abs(count - std::round(count)) > 1e-3) {
            refuse_number(number, fmt::format("is not a whole number of iterations from 1 to {}", max_iterations));
        }
        highest = std::max(highest.value_or(0), static_cast<uint64_t>(std::llround(count)));
    }
    return highest;
}

void refuse_if_cut_short(const PostValue& re, const PostValue& im, std::optional<WideDouble> zoom) {
    for (const PostToken* number : {&re.number, &im.number}) {
        if (number->elided && zoom && static_cast<double>(number->places()) < log10_of(*zoom) + 1) {
            refuse_number(*number, "ends in '...' before the digits that this zoom needs");
        }
    }
    constexpr size_t usual_difference = 15;
    if (!zoom && im.ends_post && im.number.unit.empty() && im.number.has_point() && !im.number.has_power() &&
        im.number.places() + usual_difference < re.number.places()) {
        refuse_number(im.number, "seems cut off: it is far shorter than the real part, and no zoom follows");
    }
}

// Numbers that may have mattered. One that may be the missing zoom is refused.
std::vector<std::string> unread_values(const PostValues& values, bool has_zoom) {
    constexpr size_t most = 6;
    std::vector<std::string> unread;
    for (const PostValue& value : values) {
        const PostToken& number = value.number;
        if (value.quantity != PostQuantity::unknown) continue;
        if (number.kind == PostToken::word) {
            if (!has_zoom) refuse_number(number, "is not a zoom such as 200 or 1e20");
            continue;
        }
        if (!has_zoom && number.has_power() && !value.stated) {
            refuse_number(number, "is ambiguous: write 'zoom', 'radius' or 'iterations' before it");
        }
        for (const char* word : {"zoom", "log", "exponent"}) {
            if (!has_zoom && value.stated && value.label.find(word) != std::string::npos) {
                refuse_number(number, "may be a zoom or its logarithm; write one such as 'Zoom: 1e20' or 'Zoom: 2^60'");
            }
        }
        if (has_zoom && !value.stated && !number.has_power() && number.places() < 3) continue;
        const std::string label = value.stated && !value.label.empty() ? value.label + " " : "";
        if (unread.size() <= most)
            unread.push_back(unread.size() < most ? in_quotes(label + number.text + number.unit) : "and more");
    }
    return unread;
}

// Coordinates leave the formula alone, so the one that the post names is pointed out. A seed is no place at all.
void note_formula(const std::vector<PostToken>& tokens, const PostValue& re, std::vector<std::string>& left_out) {
    std::string words;
    for (const PostToken& token : tokens) words += token.kind == PostToken::word ? " " + token.text : "";
    const bool julia = replaced(words, "embedded julia", "").find(" julia") != std::string::npos;
    for (const char* label : {"c", "seed", "julia", "set", "constant", "parameter"}) {
        if (julia && re.label == label) refuse_number(re.number, "seems to start a Julia set's seed, not a place");
    }
    const auto note = [&](std::string_view name) {
        left_out.push_back(fmt::format("the formula that the text names ({})", name));
    };
    for (int power = min_power + 1; power <= max_power; ++power) {
        if ((words + " ").find(fmt::format(" z ^{} ", power)) != std::string::npos) note(fmt::format("z^{}", power));
    }
    for (const Family& family : std::span(families).subspan(1)) {
        if (words.find(" " + replaced(family.name, "-", " ")) != std::string::npos) note(family.title);
    }
}

}  // namespace

SceneFile place_from_post(std::string_view text) {
    std::vector<PostToken> tokens;
    PostValues values;
    for (const Links links : {Links::skipped, Links::read}) {
        tokens = tokens_of_post(text, links);
        values = values_of_post(tokens);
        reconsider(values);
        if (has_quantity(values, PostQuantity::re) || has_quantity(values, PostQuantity::im)) break;
    }
    const PostValue* re = sole_coordinate(values, PostQuantity::re);
    const PostValue* im = sole_coordinate(values, PostQuantity::im);
    if (re == nullptr || im == nullptr) refuse_without_centre(values, re != nullptr ? re : im);
    settle_thousands(values, *re);
    const BarePlace place{{coordinate_of(*re), coordinate_of(*im)}, choose_zoom(values), choose_limit(values)};
    refuse_if_cut_short(*re, *im, place.zoom);
    SceneFile file{.scene = moved_to(default_scene(), place),
                   .has_view = true,
                   .left_out = unread_values(values, place.zoom.has_value()),
                   .place = place};
    note_formula(tokens, *re, file.left_out);
    validate(file.scene);
    return file;
}

}  // namespace hadal
