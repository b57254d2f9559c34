// Controls for one of a Scene's numbers, which take their range and scale from the list of those.
#pragma once

#include "app/ui/number_field.hpp"
#include "app/ui/widgets.hpp"
#include "render/scene/scene_numbers.hpp"

namespace hadal {

// For a slider that covers only the useful part of a range.
constexpr SceneNumber slider_range(SceneNumber number, double least, double most) {
    number.least = least;
    number.most = most;
    return number;
}

// 0 at the least and 1 at the most.
inline double slider_position(const SceneNumber& number, double value) {
    if (number.interpolation != Interpolation::logarithmic)
        return (value - number.least) / (number.most - number.least);
    return std::log(std::max(value / number.least, 1.0)) / std::log(number.most / number.least);
}

// A slider_row that returns the new value. Not for angles, which wrap round. A click on what the caller writes beside
// it, or a right click or double click on the slider, turns it into a field, which takes a value in the number's range.
std::optional<double> number_slider(const char* label, const SceneNumber& number, double value);
// The same, where the field takes a value in the range of `typeable`.
std::optional<double> number_slider(const char* label, const SceneNumber& number, double value,
                                    const SceneNumber& typeable);

// Throws InputError, which calls it `name`, unless `value` is whole and in the number's range.
inline uint64_t whole_number(const Decimal& value, const SceneNumber& number, std::string_view name) {
    return whole_number(value, static_cast<uint64_t>(number.least), static_cast<uint64_t>(number.most), name);
}

}  // namespace hadal
