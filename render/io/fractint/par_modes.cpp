#include "render/io/fractint/par_modes.hpp"

#include <algorithm>
#include <bit>

#include "render/io/colouring/colouring_library.hpp"

namespace hadal {
namespace {

struct Mode {
    std::string_view key;
    std::string_view name;
    std::string_view number;  // which older files give for it
};

constexpr std::array<Mode, 15> all_modes{{
    {"inside", "zmag", "-59"},
    {"inside", "bof60", "-60"},
    {"inside", "bof61", "-61"},
    {"inside", "epsiloncross", "-100"},
    {"inside", "startrail", "-101"},
    {"inside", "period", "-102"},
    {"inside", "fmod", "-103"},
    {"inside", "atan", "-104"},
    {"outside", "real", "-2"},
    {"outside", "imag", "-3"},
    {"outside", "mult", "-4"},
    {"outside", "summ", "-5"},
    {"outside", "atan", "-6"},
    {"outside", "fmod", "-7"},
    {"outside", "tdis", "-8"},
}};

Decimal decimal_of(int64_t number) { return Decimal::parse(std::to_string(number)); }

using ModeNumbers = std::vector<Named<Decimal>>;

// With those of the `numbers` that it has a parameter for.
Layer mode_layer(std::string_view mode, const ModeNumbers& numbers) {
    Layer layer = named(colouring_library(), "Fractint " + std::string(mode), "colouring");
    for (const auto& [name, number] : numbers) {
        if (layer.typed && find_named(layer.typed->parameters(), name) != nullptr)
            layer.typed->set_parameter(name, {number, {}});
    }
    return layer;
}

ModeNumbers numbers_of_modes(const ParSettings& settings, const ParType& type) {
    ModeNumbers numbers{{"shift", decimal_of(type.shift)},
                        {"spare", decimal_of(settings.version() < 1961 ? 0 : 1)},
                        {"colours", decimal_of(settings.version() > 2002 ? 256 : 180)}};
    if (const ParSetting* proximity = settings.find("proximity"))
        numbers.push_back({"proximity", proximity->numbers(1, 1).front()});
    return numbers;
}

// In the library, the two names that both keys have come after their key.
void add_named_mode(const ParSettings& settings, const ParType& type, const std::string& key,
                    std::vector<Layer>& layers) {
    const std::string mode(mode_of(settings, key));
    if (mode.empty()) return;
    const bool shared = std::ranges::count(all_modes, mode, &Mode::name) > 1;
    layers.push_back(mode_layer(shared ? key + " " + mode : mode, numbers_of_modes(settings, type)));
}

int64_t decomp_of(const ParSettings& settings) {
    const ParSetting* decomp = settings.find("decomp");
    return decomp != nullptr && decomp->is_on() ? decomp->whole(-INT32_MAX, INT32_MAX) : 0;
}

// The sectors are halved as often as the number allows, but only 256 itself gives 256.
Layer decomp_layer(int64_t decomp) {
    const auto halved = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(decomp)));
    const int64_t sectors = decomp == 2 || decomp == 256 ? decomp : std::clamp<int64_t>(halved, 4, 128);
    return mode_layer("decomp", {{"sectors", decimal_of(sectors)}, {"first", decimal_of(decomp < 256 ? 1 : 0)}});
}

void add_outside_layers(const ParSettings& settings, const ParType& type, std::vector<Layer>& layers) {
    if (const int64_t decomp = decomp_of(settings); decomp > 0) return layers.push_back(decomp_layer(decomp));
    add_named_mode(settings, type, "outside", layers);
    if (!has_biomorphs(settings)) return;
    // A formula's own test does not count here.
    const int64_t bailout = type.bailout > 0 ? static_cast<int64_t>(type.bailout) : 100;
    const int64_t shade = settings.find("biomorph")->whole(-INT32_MAX, INT32_MAX);
    layers.push_back(mode_layer("biomorph", {{"bailout", decimal_of(bailout)}, {"shade", decimal_of(shade)}}));
}

Layer potential_layer(const ParSettings& settings, int64_t top, int shift) {
    const std::vector<std::string> words = settings.find("potential")->words();
    const bool has_slope = words.size() > 1 && !words[1].empty();
    const Decimal slope = has_slope ? ParSetting{"potential", words[1]}.numbers(1, 1).front() : Decimal();
    return mode_layer("potential", {{"top", decimal_of(top)}, {"slope", slope}, {"shift", decimal_of(shift)}});
}

}  // namespace

std::optional<int64_t> potential_top(const ParSettings& settings) {
    const ParSetting* potential = settings.find("potential");
    if (potential == nullptr || !potential->is_on()) return std::nullopt;
    const int64_t top = potential->whole(-INT32_MAX, INT32_MAX);
    return top != 0 ? std::optional(top) : std::nullopt;
}

std::string_view mode_of(const ParSettings& settings, std::string_view key) {
    const std::string word = settings.word(key);
    const auto* found = std::ranges::find_if(
        all_modes, [&](const Mode& mode) { return mode.key == key && (mode.name == word || mode.number == word); });
    return found != all_modes.end() ? found->name : "";
}

bool has_biomorphs(const ParSettings& settings) { return settings.word("biomorph", "-1") != "-1"; }

bool has_modes(const ParSettings& settings) {
    return potential_top(settings) || decomp_of(settings) > 0 || has_biomorphs(settings) ||
           !mode_of(settings, "inside").empty() || !mode_of(settings, "outside").empty();
}

std::vector<Layer> par_mode_layers(const ParSettings& settings, const ParType& type, bool plain_outside,
                                   std::vector<std::string>& left_out) {
    if (const std::optional<int64_t> top = potential_top(settings))
        return {potential_layer(settings, *top, type.shift)};
    std::vector<Layer> layers;
    if (!plain_outside) add_outside_layers(settings, type, layers);
    add_named_mode(settings, type, "inside", layers);
    const std::string_view inside = mode_of(settings, "inside");
    if (inside == "startrail") left_out.emplace_back("the steps of startrail past the bailout");
    if ((inside == "fmod" || mode_of(settings, "outside") == "fmod") && settings.word("bailoutest", "mod") != "mod")
        left_out.emplace_back("fmod's use of bailoutest");
    return layers;
}

}  // namespace hadal
