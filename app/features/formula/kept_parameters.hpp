// While a formula or a colouring is typed, each parameter keeps its value unless the text gives it another.
#pragma once

#include <map>

#include "render/formula/graph.hpp"

namespace hadal {

class KeptParameters {
public:
    void clear() { settings_.clear(); }

    // From the `last` text, if there is one, to the `next`.
    template <class Typed>
    void carry(const std::optional<Typed>& last, Typed& next) {
        for (size_t i = 0; last && i < last->parameters().size(); ++i) {
            const Parameter& parameter = last->parameters()[i];
            settings_[parameter.name] = {last->usual_parameters()[i].value, parameter.value};
        }
        for (const Parameter& usual : next.usual_parameters()) {
            const auto kept = settings_.find(usual.name);
            if (kept != settings_.end() && kept->second.usual == usual.value)
                next.set_parameter(usual.name, kept->second.value);
        }
    }

private:
    struct Setting {
        ComplexDecimal usual;
        ComplexDecimal value;
    };

    // By name. They outlast their parameters, since a name comes and goes while the text around it is typed.
    std::map<std::string, Setting> settings_;
};

}  // namespace hadal
