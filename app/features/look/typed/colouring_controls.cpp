#include "app/features/look/typed/colouring_controls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/features/look/look_controls.hpp"
#include "app/features/look/typed/colouring_parameters.hpp"
#include "render/io/colouring/colouring_library.hpp"
#include "render/io/scene/layer_table.hpp"
#include "render/plan/gather/colouring_cost.hpp"
#include "render/scene/layers.hpp"

namespace hadal {
namespace {

constexpr const char* first_colouring_text = R"(param density = 3  # whole 1 to 12
gather last 20
  sum = sum + weight cos(density arg(z))
  total = total + weight
end
value 0.5 + 0.5 sum/total
)";

// What was clicked in a menu of colourings.
struct ColouringPick {
    std::optional<Layer> layer{};  // a new one, of that colouring
    bool library = false;
};

ColouringPick colouring_items(std::optional<Colouring> current) {
    ColouringPick pick;
    for (const auto& [name, colouring] : colouring_names) {
        if (ImGui::Selectable(title_of(colouring), colouring == current)) pick.layer = new_layer(colouring);
    }
    ImGui::Separator();
    pick.library = ImGui::Selectable("From the library…");
    tooltip("Averages, traps, field lines, Fractint's modes and more, each by its picture");
    if (ImGui::Selectable("Type one…", current == Colouring::typed))
        pick.layer = new_layer(TypedColouring(first_colouring_text));
    return pick;
}

// Whether the built-in layer leaves nothing of the typed colouring to be seen, where both have a value.
bool hides(const Layer& layer, const ColouringTraits& traits) {
    if (!layer.visible || layer.blend != Blend::normal || layer.opacity < 1 || layer.mask) return false;
    if (layer.colouring == Colouring::count || layer.colouring == Colouring::roots) return traits.colours_outside;
    return traits.colours_inside && layer.colouring >= Colouring::period && layer.colouring <= Colouring::edge;
}

// Over the `selected` layer, and over any that would hide it. Returns its place.
size_t insert_typed(Look& look, size_t selected, const Layer& layer) {
    size_t place = selected + 1;
    for (size_t i = place; i < look.layers.size(); ++i) {
        if (layer.typed && hides(look.layers[i], layer.typed->traits())) place = i + 1;
    }
    look.layers.insert(look.layers.begin() + static_cast<ptrdiff_t>(place), layer);
    return place;
}

// A name or a gradient that came from the library goes with its colouring. One of the user's stays.
void show_in(Layer& layer, const Layer& chosen) {
    const Layer* origin = layer.typed ? find_named(colouring_library(), layer.name) : nullptr;
    if (!layer.gradient || (origin != nullptr && origin->gradient == layer.gradient)) layer.gradient = chosen.gradient;
    if (layer.name.empty() || origin != nullptr) layer.name = chosen.name;
    layer.colouring = chosen.colouring;
    layer.typed = chosen.typed;
}

// Those of the library that have a gradient are shapes, with 0 in their middle and 1 at their rim.
void mask_by(Layer& layer, const Layer& chosen) {
    Mask mask = chosen.gradient ? Mask{.from = 1, .to = 0.5} : layer.mask.value_or(Mask{});
    mask.colouring = chosen.colouring;
    mask.typed = chosen.typed;
    layer.mask = mask;
}

// A typed one goes by its name in the library, while it has that text.
std::string title_in_menu(Colouring colouring, const std::optional<TypedColouring>& typed) {
    if (!typed) return title_of(colouring);
    for (const Layer& entry : colouring_library()) {
        if (entry.typed && entry.typed->text() == typed->text()) return entry.name;
    }
    return title_of(colouring);
}

void draw_built_in_settings(Look& look, Layer& layer, Colouring colouring) {
    if (colouring == Colouring::stripes) {
        share_row("Contrast", part_number(&Layer::contrast), layer.contrast, "");
        draw_stripe_count(look);
        tooltip("All layers share this");
    } else if (colouring == Colouring::trap) {
        draw_trap_shape(look);
        tooltip("All layers share this");
    } else if (colouring == Colouring::relief) {
        share_row("  Depth", part_number(&Layer::depth), layer.depth, "");
        draw_relief_settings(layer);
    } else if (colouring == Colouring::filaments) {
        draw_line_settings(layer, layer.colouring == colouring && !layer.gradient);
    } else if (colouring == Colouring::settling && layer.colouring == colouring) {
        draw_settling_settings(layer);
    }
}

}  // namespace

bool ColouringControls::has_room() const {
    if (editor_->look().layers.size() < max_layers) return true;
    workspace_->tell({Tone::note, fmt::format("A Look has {} layers at most", max_layers)});
    return false;
}

void ColouringControls::draw_add_menu(float width, const std::function<void(const Layer&)>& add) const {
    if (!begin_menu("add", "Add", width)) return;
    const ColouringPick pick = colouring_items(std::nullopt);
    end_menu();
    if ((!pick.layer && !pick.library) || !has_room()) return;
    const size_t selected = editor_->selected().value_or(0);
    if (pick.library) {
        browser_->open([selected](Look& look, const Layer& entry) { return insert_typed(look, selected, entry); });
    } else if (pick.layer && pick.layer->typed) {
        size_t place = 0;
        workspace_->edit([&](Scene& scene) { place = insert_typed(scene.look, selected, *pick.layer); });
        editor_->select(place);
        text_editor_->open(LayerPart::shown);
    } else if (pick.layer) {
        add(*pick.layer);
    }
}

void ColouringControls::draw_typed(Layer& layer, LayerPart part) const {
    TypedColouring* typed = typed_in(layer, part);
    if (typed == nullptr) return;
    row_label("");
    const bool editing = text_editor_->is_editing(part);
    if (choice("Edit the text", editing, share_of_row(1))) editing ? text_editor_->close() : text_editor_->open(part);
    tooltip(summary_of(*typed));
    draw_parameters(*typed);
    Scene scene = workspace_->scene();
    if (scene.iterations.automatic) scene.iterations.limit = status_->picture.limit;
    if (const std::optional<std::string> cost = cost_note(*typed, scene)) paragraph(*cost, ink::quiet);
}

void ColouringControls::draw_shown(Look& look, Layer& layer) const {
    row_label("Shows");
    if (begin_menu("colouring", title_in_menu(layer.colouring, layer.typed), share_of_row(1))) {
        const ColouringPick pick = colouring_items(layer.colouring);
        end_menu();
        if (pick.library) {
            browser_->open([at = editor_->selected().value_or(0)](Look& edited, const Layer& entry) {
                show_in(edited.layers[at], entry);
                return at;
            });
        }
        if (pick.layer && pick.layer->colouring != layer.colouring) show_in(layer, *pick.layer);
        if (pick.layer && pick.layer->typed) text_editor_->open(LayerPart::shown);
    }
    if (layer.colouring == Colouring::count) {
        share_row("  Streaks", part_number(&Layer::streaks), layer.streaks, "Shifts the gradient by the stripes",
                  "Off");
    }
    draw_built_in_settings(look, layer, layer.colouring);
    draw_typed(layer, LayerPart::shown);
}

void ColouringControls::draw_mask(Look& look, Layer& layer) const {
    row_label("Mask");
    const std::string title = layer.mask ? title_in_menu(layer.mask->colouring, layer.mask->typed) : "None";
    if (begin_menu("mask", title, share_of_row(1))) {
        const std::optional<Colouring> current = layer.mask ? std::optional(layer.mask->colouring) : std::nullopt;
        if (ImGui::Selectable("None", !layer.mask)) layer.mask.reset();
        const ColouringPick pick = colouring_items(current);
        end_menu();
        if (pick.library) {
            browser_->open([at = editor_->selected().value_or(0)](Look& edited, const Layer& entry) {
                mask_by(edited.layers[at], entry);
                return at;
            });
        }
        if (pick.layer && pick.layer->colouring != current) mask_by(layer, *pick.layer);
        if (pick.layer && pick.layer->typed) text_editor_->open(LayerPart::mask);
    }
    if (!layer.mask) return;
    share_row("  Hidden", part_number(&Mask::from), layer.mask->from, "The mask's value at which the layer is hidden");
    share_row("  Shown", part_number(&Mask::to), layer.mask->to, "The mask's value at which the layer shows in full");
    ImGui::PushID("of mask");
    if (layer.mask->colouring != layer.colouring) draw_built_in_settings(look, layer, layer.mask->colouring);
    draw_typed(layer, LayerPart::mask);
    ImGui::PopID();
}

}  // namespace hadal
