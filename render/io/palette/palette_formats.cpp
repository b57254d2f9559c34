#include "render/io/palette/palette_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>

#include "render/io/lines.hpp"

namespace hadal {

std::vector<Stop> evenly_spaced(std::span<const Srgb8> colors) {
    if (colors.empty()) throw InputError("it holds no colours");
    if (colors.size() > max_stops) throw InputError(fmt::format("it has over {} colours", max_stops));
    std::vector<Stop> stops;
    for (const Srgb8 color : colors) {
        stops.push_back({static_cast<double>(stops.size()) / static_cast<double>(colors.size()), color});
    }
    return stops;
}

std::string palette_name(std::string_view text) {
    constexpr int longest = 80;  // characters
    const auto& utf8 = std::use_facet<std::codecvt<char32_t, char, std::mbstate_t>>(std::locale::classic());
    text = trimmed(text);
    std::string name;
    for (int i = 0; i < longest && !text.empty(); ++i) {
        std::mbstate_t state{};
        // Older facets let these by.
        const bool surrogate = text.size() >= 3 && text[0] == '\xed' && (text[1] & 0xe0) == 0xa0;
        const size_t size = surrogate ? 3 : utf8.length(state, text.data(), text.data() + text.size(), 1);
        name += size == 0 || surrogate ? "?" : text.substr(0, size);
        text.remove_prefix(std::max<size_t>(size, 1));
    }
    return name;
}

}  // namespace hadal
