// Asks for a poster's size, format, samples and file. It leaves the picture free to be moved.
#pragma once

#include <array>

#include "app/features/feature.hpp"
#include "app/features/file_dialog.hpp"
#include "app/panels/number_field.hpp"
#include "render/io/export.hpp"

namespace hadal {

struct PosterOrder {
    std::filesystem::path path;
    Size size;
    int depth = 0;  // as Export takes it
    int samples = default_samples;
    IfTaken if_taken = IfTaken::number;  // `replace` only once the user has agreed
};

class PosterDialog {
public:
    // An InputError from `start` shows in the dialog, which stays open.
    PosterDialog(const Context& context, std::function<void(const PosterOrder&)> start);

    void open();
    void close();
    [[nodiscard]] bool is_open() const { return open_; }
    // Takes what the native file dialog has answered.
    void advance();
    void draw(const Room& room);

private:
    void draw_size();
    void draw_presets();
    void draw_quality();
    void draw_destination();
    void draw_verdict();

    [[nodiscard]] Size size() const;
    void set_path(const std::filesystem::path& path);
    // Picks the format that the typed name's ending says, and withdraws what was said of the last name.
    void note_new_path();
    [[nodiscard]] std::filesystem::path destination() const;
    void submit(IfTaken if_taken);

    Workspace* workspace_;
    std::function<void(const PosterOrder&)> start_;
    FileDialog chooser_;
    bool open_ = false;

    Size size_{7680, 4320};
    bool screen_shape_ = true;  // then only one side of `size_` counts
    bool width_leads_ = true;   // which one
    NumberField width_field_;
    NumberField height_field_;
    size_t format_ = 0;
    int samples_ = default_samples;
    std::filesystem::path folder_;  // of the last poster
    std::array<char, 4096> path_{};

    bool asking_ = false;  // whether to replace the file
    std::string error_;
};

}  // namespace hadal
