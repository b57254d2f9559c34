// The film on the timeline comes back at the next start.
#include "app/features/library/auto_save.hpp"
#include "app/features/registry.hpp"
#include "render/io/film/film_file.hpp"

namespace hadal {
namespace {

class LastFilm final : public Feature {
public:
    explicit LastFilm(const Context& context)
        : workspace_(&context.workspace),
          file_(context,
                {context.folders.state / "last-film.toml", [](std::string_view text) { film_from_toml(text); }},
                "This film will not return at the next start") {
        if (const std::optional<std::string> text = file_.load())
            workspace_->start_with(std::make_shared<const Film>(film_from_toml(*text)));
        saved_ = workspace_->shared_film();
    }

    void advance() override {
        file_.advance();
        if (still_for() == 0) save();
    }

    [[nodiscard]] double still_for() const override {
        return saved_ == workspace_->shared_film() ? forever : file_.wait();
    }

    void finish() override {
        if (file_.failed() || saved_ != workspace_->shared_film()) save();
        file_.finish();
    }

private:
    void save() {
        saved_ = workspace_->shared_film();
        file_.save([film = saved_] { return film_to_toml(*film); });
    }

    Workspace* workspace_;
    std::shared_ptr<const Film> saved_;  // or tried
    AutoSave file_;
};

}  // namespace

std::unique_ptr<Feature> make_last_film(const Context& context) { return std::make_unique<LastFilm>(context); }

}  // namespace hadal
