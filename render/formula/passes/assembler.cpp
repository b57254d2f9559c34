#include "render/formula/passes/assembler.hpp"

#include <algorithm>

namespace hadal {

// The nodes go in their own order, but for leaves, which are loaded when they are first read. A register is free again
// once its node's last reader has run.
Routine Assembler::assemble(std::span<const Placed> inputs, std::span<Placed> outputs, int first_free) {
    constexpr const char* too_many = "the formula holds too many values at once";
    if (first_free > registers_) throw InputError(too_many);
    const std::vector<Node>& nodes = graph_.nodes();
    std::vector<std::optional<int>> register_of(nodes.size());
    for (const Placed& input : inputs) register_of[input.node] = input.at;
    std::vector<size_t> last_reader(nodes.size());  // 0 for none
    for (const Placed& output : outputs) last_reader[output.node] = nodes.size();
    for (size_t id = nodes.size(); id-- > 0;) {
        for (int i = 0; last_reader[id] != 0 && !register_of[id] && i < operand_count(nodes[id].op); ++i)
            last_reader[nodes[id].operands[i]] = std::max(last_reader[nodes[id].operands[i]], id);
    }

    const auto first = static_cast<uint32_t>(code_.size());
    std::vector<size_t> busy_until(registers_);
    const auto free_register = [&](size_t id, size_t now) {
        const auto free =
            std::find_if(busy_until.begin() + first_free, busy_until.end(), [&](size_t until) { return until <= now; });
        if (free == busy_until.end()) throw InputError(too_many);
        *free = last_reader[id];
        return static_cast<int>(free - busy_until.begin());
    };
    const auto emit = [&](Op op, int result, const std::array<NodeId, 3>& operands) {
        // An operand that is not used repeats the first, so that reading it is harmless.
        const auto operand = [&](int i) {
            return static_cast<uint8_t>(op < Op::negate ? 0 : *register_of[operands[i < operand_count(op) ? i : 0]]);
        };
        code_.push_back({op, static_cast<uint8_t>(result), operand(0), operand(1), operand(2)});
    };
    const auto place = [&](size_t id, size_t now) {
        const auto fixed =
            std::ranges::find_if(outputs, [&](const Placed& each) { return each.node == id && each.at; });
        register_of[id] = fixed != outputs.end() ? *fixed->at : free_register(id, now);
        emit(nodes[id].op, *register_of[id], nodes[id].operands);
        if (nodes[id].op < Op::negate) code_.back().index = static_cast<uint16_t>(constant_index_(graph_, nodes[id]));
    };
    for (size_t id = 0; id < nodes.size(); ++id) {
        if (last_reader[id] == 0 || register_of[id] || operand_count(nodes[id].op) == 0) continue;
        for (int i = 0; i < operand_count(nodes[id].op); ++i) {
            if (!register_of[nodes[id].operands[i]]) place(nodes[id].operands[i], id - 1);
        }
        place(id, id);
    }
    for (Placed& output : outputs) {
        if (!register_of[output.node]) place(output.node, nodes.size() - 1);
        if (!output.at) output.at = register_of[output.node];
        if (output.at != register_of[output.node]) emit(Op::copy, *output.at, {output.node});
    }
    return {first, static_cast<uint32_t>(code_.size())};
}

}  // namespace hadal
