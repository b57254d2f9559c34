// The Looks to choose from, built in and the user's own, and a small picture of the view in each.
#pragma once

#include "app/features/io_queue.hpp"
#include "app/features/look/view_previews.hpp"
#include "render/io/scene/own_looks.hpp"

namespace hadal {

class NamedLooks final : public Feature {
public:
    explicit NamedLooks(const Context& context);

    std::vector<Action> actions() override;
    void advance() override;
    [[nodiscard]] double still_for() const override { return previews_.still_for(); }
    void finish() override { io_queue_.finish(); }

    [[nodiscard]] const std::vector<Look>& looks() const { return library_.looks; }
    void choose(const Look& look);
    // The view in the Look of this index; null until it has rested.
    ImTextureID preview(size_t index, Size size) { return previews_.texture(index, looks().at(index), size); }

    // Saves the scene's Look as one of the user's own, and says how that went.
    void save_as(const std::string& name);
    [[nodiscard]] bool is_own(std::string_view name) const { return !file_of(name).empty(); }
    // Takes one of the user's own out of the list. The scene keeps its Look.
    void remove(const std::string& name);

private:
    void step(int by);
    [[nodiscard]] std::filesystem::path file_of(std::string_view name) const;

    Workspace* workspace_;
    std::filesystem::path folder_;
    LookLibrary library_;
    ViewPreviews previews_;
    IoQueue io_queue_;
};

}  // namespace hadal
