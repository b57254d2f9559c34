// The test that ends a formula's orbit, as the stages need it.
#pragma once

#include "render/formula/graph.hpp"

namespace hadal {

// A comparison in the test. The threshold is the same in every step.
struct Criterion {
    NodeId measure = 0;
    NodeId threshold = 0;
    bool is_size = false;  // the measure is a modulus or its square
};

// The orbit goes on while low < high, or low <= high. That fails too where z has overflowed or is not a number.
struct EndingTest {
    NodeId low = 0;
    NodeId high = 0;
    bool allows_equal = false;
    NodeId goes_on = 0;                 // the formula's own test, in fewer steps
    std::optional<double> radius{};     // if the test is only that |z| stays within this
    std::vector<Criterion> criteria{};  // up to most_criteria comparisons, found through `and`, `or` and `not`
};

// It adds nodes to the graph.
EndingTest ending_test(Graph& graph);

}  // namespace hadal
