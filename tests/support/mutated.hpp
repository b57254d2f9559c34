#pragma once

#include <string>
#include <vector>

#include "tests/support/dice.hpp"

namespace hadal::test {

// One of the texts, with up to `most_edits` short stretches replaced by pieces of any of them.
inline std::string mutated(const std::vector<std::string>& seeds, int most_edits, Dice& dice) {
    const auto below = [&](size_t count) { return static_cast<size_t>(dice.whole(0, static_cast<int>(count) - 1)); };
    std::string text = seeds[below(seeds.size())];
    for (int edits = dice.whole(1, most_edits); edits > 0; --edits) {
        const std::string& donor = seeds[below(seeds.size())];
        const size_t from = below(donor.size());
        const std::string piece = donor.substr(from, below(6));
        const size_t at = below(text.size());
        text.replace(at, below(4), piece);
    }
    return text;
}

}  // namespace hadal::test
