// Asks for a poster's size, format, samples and file. It leaves the picture free to be moved.
#pragma once

#include "app/features/export/destination_field.hpp"
#include "app/ui/dialog.hpp"
#include "app/ui/number_field.hpp"
#include "render/io/export.hpp"

namespace hadal {

struct PosterRequest {
    std::filesystem::path path;
    Size size;
    int depth = 0;  // as Export takes it
    int samples = default_samples;
    IfTaken if_taken = IfTaken::number;  // `replace` only once the user has agreed
};

class PosterDialog {
public:
    // An exception from `start` shows in the dialog, which stays open.
    PosterDialog(const Context& context, std::function<void(const PosterRequest&)> start);

    void open();
    void advance();
    void draw(const FreeArea& area);

private:
    void draw_size();
    void draw_portrait_switch();
    void draw_presets();
    void draw_format();
    void draw_contents();

    [[nodiscard]] Size size() const;
    // With the format's ending.
    [[nodiscard]] std::filesystem::path path() const;
    // Picks the format that the name's ending says.
    void follow_name();
    void submit(bool replace);

    Workspace* workspace_;
    std::function<void(const PosterRequest&)> start_;
    Dialog dialog_;
    DestinationField destination_;

    Size size_{7680, 4320};
    bool screen_shape_ = true;  // then only one side of `size_` counts
    bool width_leads_ = true;   // which one
    bool turned_ = false;       // the screen's shape is taken on its side
    bool narrow_ = false;       // as it was last drawn
    NumberField width_field_;
    NumberField height_field_;
    size_t format_ = 0;
    int samples_ = default_samples;
};

}  // namespace hadal
