#include "app/features/library/entry_chooser.hpp"

#include <fmt/format.h>

#include <map>

#include "app/ui/widgets.hpp"
#include "render/io/files.hpp"

namespace hadal {
namespace {

// Few enough that scrolling on does not wait long for those that have gone out of sight.
constexpr size_t entries_at_once = 6;

SceneCard card_of_entry(const EntryFile& file, size_t entry) {
    SceneCard card{.title = file.names()[entry]};
    try {
        const SceneFile opened = file.open(entry);
        card.scene = opened.scene;
        card.detail = left_out_line(opened);
        card.hint = card.detail.empty() ? card.title : card.detail;
    } catch (const std::runtime_error& error) {
        card.fault = error.what();
    }
    return card;
}

}  // namespace

void EntryChooser::offer(std::string source, const EntryFile& file) {
    source_ = std::move(source);
    file_ = std::make_shared<const EntryFile>(file);
    grid_.clear();
    for (const std::string& name : file.names()) grid_.add({.title = name});
    dialog_.open();
}

void EntryChooser::read_entries_in_sight() {
    std::vector<size_t> entries;
    for (const size_t entry : grid_.in_sight()) {
        const SceneCard& card = grid_.card(entry);
        if (!card.scene && card.fault.empty() && entries.size() < entries_at_once) entries.push_back(entry);
    }
    if (reading_ || entries.empty()) return;
    reading_ = true;
    io_queue_.post("Entries not read", [this, file = file_, entries] {
        std::map<size_t, SceneCard> cards;
        for (const size_t entry : entries) cards[entry] = card_of_entry(*file, entry);
        return [this, file, cards = std::move(cards)] {
            reading_ = false;
            if (file != file_) return;
            for (const auto& [entry, card] : cards) grid_.card(entry) = card;
        };
    });
}

std::optional<EntryChooser::Choice> EntryChooser::draw(const FreeArea& area) {
    if (!dialog_.showing()) {
        grid_.cancel();
        return std::nullopt;
    }
    const char* kind = file_->kind() == EntryFile::Kind::formulas ? "formulas" : "parameter sets";
    std::optional<SceneGrid::Click> click;
    dialog_.draw(area, {Dialog::Side::middle, px(SceneGrid::widest), FLT_MAX}, source_,
                 fmt::format("Choose one of {} {}", file_->names().size(), kind), [&] {
                     grid_.draw_filter();
                     click = grid_.draw();
                 });
    read_entries_in_sight();
    if (!click) return std::nullopt;
    return Choice{*file_, click->card};
}

}  // namespace hadal
