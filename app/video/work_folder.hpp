// The folder beside a video that holds its finished segments until it is whole. Shards share it.
#pragma once

#include "app/video/video.hpp"
#include "render/system/error.hpp"
#include "render/system/file.hpp"

namespace hadal {

// The work folder holds part of a video with another scene or other settings.
struct OtherVideo : InputError {
    using InputError::InputError;
};

// The film of the video that an earlier run left unfinished at `output`, if there is one.
std::optional<Film> unfinished_film(const std::filesystem::path& output);

class WorkFolder {
public:
    enum class Use : uint8_t {
        share,    // with other shards
        resume,   // alone
        restart,  // alone, discarding the segments that are there
    };

    // Makes or opens the folder for `output`. Throws OtherVideo, or InputError if another run is in the way.
    WorkFolder(const std::filesystem::path& output, const Video& video, Use use);
    WorkFolder(const WorkFolder&) = delete;
    WorkFolder& operator=(const WorkFolder&) = delete;
    // A run that is alone and leaves no segment leaves no folder.
    ~WorkFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    // A file that exists once these frames are done.
    [[nodiscard]] std::filesystem::path segment(FrameRange frames) const;
    void remove_segments() const;
    // A hidden file, which a run that is alone removes as it ends.
    [[nodiscard]] std::filesystem::path temporary(std::string_view name) const;

private:
    void clean_up();
    void lock();
    // Throws OtherVideo if the folder has another description.
    void store_or_match(const std::string& description) const;
    [[nodiscard]] std::vector<std::filesystem::path> files(std::string_view prefix) const;
    void remove_all(std::string_view prefix) const;

    std::filesystem::path path_;
    Use use_;
    std::string stem_;  // of segments' names; it holds a hash of the video, since they may be copied between machines
    File lock_;
};

}  // namespace hadal
