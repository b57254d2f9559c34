#include "app/features/formula/formula_browser.hpp"

#include <fmt/format.h>

#include <sstream>

#include "app/features/library/stored_file.hpp"
#include "app/ui/widgets.hpp"

namespace hadal {
namespace {

// A card has room for one line, so it leaves out comments and what comes before and after the step.
std::string iterated_lines(const std::string& source) {
    std::string joined;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        const auto begins = [&](const char* word) { return line.starts_with(word); };
        if (begins("#") || begins("param ") || begins("start ") || begins("until ")) continue;
        joined += (joined.empty() ? "" : "; ") + line;
    }
    return joined;
}

SceneCard card_of_formula(const LibraryFormula& entry) {
    const Formula& formula = entry.scene.formula;
    const std::string source = formula.typed ? formula.typed->text() : "";
    return {.scene = entry.scene, .title = entry.name, .detail = iterated_lines(source), .hint = source};
}

}  // namespace

FormulaBrowser::FormulaBrowser(const Context& context)
    : workspace_(&context.workspace),
      folder_(formula_folder(context.folders.data)),
      dialog_(context.workspace, "formula library"),
      grid_(context.engine),
      io_queue_(context) {}

void FormulaBrowser::open() {
    read_list();
    dialog_.open();
}

// Each time, since another copy of the program may have changed it.
void FormulaBrowser::read_list() {
    io_queue_.post("Your formulas were not read",
                   [this] { return [this, list = read_own_formulas(folder_)] { show_list(list); }; });
}

void FormulaBrowser::show_list(OwnFormulas list) {
    if (list.faults != own_.faults) {
        for (const std::string& fault : list.faults) report(*workspace_, {Tone::failure, "Formula left out: " + fault});
    }
    const bool same = !grid_.empty() && list.formulas == own_.formulas;
    own_ = std::move(list);
    if (same) return;
    grid_.clear();
    for (const OwnFormula& own : own_.formulas) {
        SceneCard card = card_of_formula(own);
        card.removal = "Remove from your list; its file moves to the folder 'deleted'";
        grid_.add(std::move(card));
    }
    for (const LibraryFormula& entry : formula_library()) grid_.add(card_of_formula(entry));
}

void FormulaBrowser::save_as(const std::string& name, const Scene& scene) {
    io_queue_.post("The formula was not saved", [this, name, scene] {
        return [this, saved = save_own_formula(folder_, name, scene).name] {
            report(*workspace_, {Tone::success, fmt::format("The formula '{}' is now in the library", saved)});
        };
    });
}

void FormulaBrowser::remove(const OwnFormula& own) {
    io_queue_.post("The formula was not removed", [this, own] {
        return [this, name = own.name, kept = discard_stored(own.file)] {
            report(*workspace_, {Tone::success, fmt::format("Moved the formula '{}' to {}", name, kept.string())});
        };
    });
    read_list();
}

std::optional<Scene> FormulaBrowser::draw(const FreeArea& area) {
    std::optional<SceneGrid::Click> click;
    dialog_.draw(area, {Dialog::Side::middle, px(SceneGrid::widest), FLT_MAX}, "Formula library",
                 "Choose one to explore or change", [&] {
                     if (!grid_.empty()) click = grid_.draw();
                 });
    std::optional<Scene> chosen;
    if (click && click->on_cross) {
        remove(own_.formulas[click->card]);
    } else if (click) {
        chosen = grid_.card(click->card).scene;
        dialog_.close();
    }
    if (!dialog_.showing()) grid_.cancel();
    return chosen;
}

}  // namespace hadal
