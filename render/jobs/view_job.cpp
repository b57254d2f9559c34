#include "render/jobs/view_job.hpp"

#include <algorithm>

namespace hadal {
namespace {

// At ten doublings a second, Fields that take this long are never more than a doubling old.
constexpr double motion_seconds = 0.04;
// At rest, resolutions are skipped as long as the wait for the next one stays under this.
constexpr double refine_seconds = 0.25;
// A long pass shows what it has this often.
constexpr double showing_seconds = 0.2;
constexpr int coarsest_divisor = 32;

}  // namespace

ViewJob::ViewJob(const RenderContext& context)
    : context_(context),
      planner_(context, true),
      supersampler_(context),
      limit_(least_automatic_limit),
      next_limit_(least_automatic_limit),
      cost_seconds_(motion_seconds),
      cost_samples_(100'000) {}

void ViewJob::aim(Target target) {
    target.iterations = iterations_for(target.formula, target.iterations);
    if (target == target_) return;
    const bool same_samples =
        target.view == target_.view && target.formula == target_.formula && target.size == target_.size &&
        channels_for(target.look, target.formula) == channels_for(target_.look, target_.formula) &&
        typed_colourings(target.look) == typed_colourings(target_.look);
    if (!same_samples || target.iterations != target_.iterations) {
        limit_ = target.iterations.limit != 0 ? target.iterations.limit : next_limit_;
        // A Field whose limit is too low is kept, so that only the samples that reached it are redone.
        const bool too_high = reached_ && reached_->patch.limit > limit_;
        const bool all_change = target.formula.typed && target.formula.typed->reads_limit();
        if (!same_samples || too_high || all_change || target.iterations.limit == 0 || withheld_at_) reached_.reset();
        search_.reset();
        withheld_at_.reset();
        searched_limit_ = 0;
        picture_.undecided = 0;
        if (running_) running_->outdated = true;
    }
    target_ = std::move(target);
    supersampler_.reset();
    picture_.progress.antialiasing = 0;
    picture_.settled = false;
    picture_.error.clear();
}

StepResult ViewJob::run_step() {
    if (target_.size.area() == 0 || !picture_.error.empty()) return StepResult::idle;
    try {
        return work();
    } catch (const std::exception& error) {
        running_.reset();
        search_.reset();
        supersampler_.reset();
        picture_.error = error.what();
        picture_.progress = {};
        return StepResult::has_news;
    }
}

StepResult ViewJob::work() {
    if (search_) return search_limit();
    if (!running_) {
        running_ = next_pass();
        if (!running_) return is_antialiasing() ? antialiasing() : StepResult::idle;
    }
    Running& running = *running_;
    Pass& pass = running.pass;
    if (running.outdated) {
        // A pass that ends soon is worth finishing: otherwise steady motion would never see a new Field.
        const bool slow =
            running.purpose == Purpose::refine && running.predicted_seconds - pass.seconds() > motion_seconds;
        if (slow || pass.seconds() > 3 * motion_seconds) return drop(running);
    }

    pass.run_slice(context_.slice_seconds);
    if (pass.done()) return finish(running);
    if (running.purpose == Purpose::backdrop)
        return pass.seconds() > 3 * motion_seconds ? drop(running) : StepResult::worked;

    picture_.progress.fraction = pass.fraction() * static_cast<double>(pass.field()->patch.size().area()) /
                                 static_cast<double>(target_.size.area());
    if (context_.clock() - running.shown_at < showing_seconds || pass.fraction() == 0) return StepResult::worked;
    publish(pass.field()->clone(context_.backend, pass.field()->patch));
    running.shown_at = context_.clock();
    return StepResult::has_news;
}

StepResult ViewJob::search_limit() {
    const auto make_plan = [&](const Patch& patch) { return plan_for(patch); };
    const bool worked = search_->done() || search_->run_slice(context_.slice_seconds, make_plan);
    const bool done = search_->done();
    const bool raises = done && search_->limit() > limit_;
    const bool shows = withheld_at_ && (done ? !raises : context_.clock() - *withheld_at_ > showing_seconds);
    if (shows) show(reached_, Survey(context_.backend, *reached_));
    if (shows || done) withheld_at_.reset();
    if (!done) return shows ? StepResult::has_news : (worked ? StepResult::worked : StepResult::idle);

    // A limit brought along from elsewhere is not spent on every pixel of a picture that stays black.
    if (raises || reached_->patch.picture != target_.size) limit_ = search_->limit();
    next_limit_ = std::max(next_limit_, limit_);
    searched_limit_ = raises ? 0 : limit_;
    picture_.undecided = search_->undecided();
    picture_.progress.orbit_steps.reset();
    search_.reset();
    return StepResult::has_news;
}

StepResult ViewJob::antialiasing() {
    picture_.progress.fraction = 1;
    if (supersampler_.done()) {
        picture_.settled = true;
        picture_.progress = {1, 1};
        return StepResult::has_news;
    }
    Look look = target_.look;
    if (look.range.span == 0) look.range = picture_.range;
    return supersampler_.run_step(
        reached_, look, target_.samples, [&](const Patch& patch) { return plan_for(patch); }, picture_);
}

Patch ViewJob::patch_at(int divisor) const {
    const int rows = std::max(1, target_.size.height / divisor);
    const auto columns =
        (static_cast<int64_t>(target_.size.width) * rows + target_.size.height - 1) / target_.size.height;
    Patch patch{target_.view, target_.formula, {static_cast<int>(columns), rows}, 0, rows, limit_};
    patch.serve(target_.look);
    return patch;
}

// Time grows a little slower than the samples, because a small pass cannot keep every lane busy.
double ViewJob::predicted_seconds(Size size) const {
    return cost_seconds_ * std::pow(static_cast<double>(size.area()) / cost_samples_, 0.85);
}

int ViewJob::finest_divisor_within(double seconds, int coarsest) const {
    for (const int divisor : {1, 2, 3, 4, 6, 8, 12, 16, 24}) {
        const Size size{target_.size.width / divisor, target_.size.height / divisor};
        if (divisor >= coarsest || predicted_seconds(size) <= seconds) return divisor;
    }
    return coarsest;
}

bool ViewJob::is_finished() const {
    return reached_ && !search_ && !reached_is_provisional_ && reached_->patch.picture == target_.size &&
           reached_->patch.limit == limit_;
}

std::optional<ViewJob::Running> ViewJob::next_pass() {
    // The backdrop comes after the picture at rest, and every second pass at most in motion. A changing formula,
    // as under a seed slider, has no use for one.
    const Patch screen = patch_at(1);
    const bool formula_is_shown = !picture_.fields.empty() && picture_.fields.back()->patch.formula == target_.formula;
    if ((is_finished() || !reached_) && formula_is_shown && !just_drew_backdrop_ && published_.needs_backdrop(screen)) {
        if (auto running = begin(PublishedFields::backdrop_for(screen), Purpose::backdrop)) return running;
    }
    if (is_finished()) return std::nullopt;
    if (!reached_) return begin(patch_at(finest_divisor_within(motion_seconds, coarsest_divisor)), Purpose::follow);

    if (reached_->patch.limit < limit_) {
        Patch patch = reached_->patch;
        patch.limit = limit_;
        return begin(patch, Purpose::refine, reached_.get());
    }
    const int divisor = target_.size.height / reached_->patch.rows;
    return begin(patch_at(finest_divisor_within(refine_seconds, std::max(1, divisor / 2))), Purpose::refine);
}

std::optional<Plan> ViewJob::plan_for(const Patch& patch) {
    Patch whole = patch_at(1);
    if (target_.iterations.automatic) whole.limit = Planner::with_headroom(std::max(limit_, patch.limit));
    std::optional<Plan> plan = planner_.plan(patch, whole);
    picture_.progress.orbit_steps = plan && !plan->provisional ? std::nullopt : planner_.orbit_steps();
    return plan;
}

std::optional<ViewJob::Running> ViewJob::begin(const Patch& patch, Purpose purpose, const Field* earlier) {
    std::optional<Plan> plan = plan_for(patch);
    // Once a preview is up at full resolution, a better reference is worth waiting for.
    if (!plan || (plan->provisional && purpose == Purpose::refine && reached_->patch.picture == target_.size))
        return std::nullopt;
    just_drew_backdrop_ = purpose == Purpose::backdrop;
    Backend& backend = context_.backend;
    Running running{
        earlier != nullptr ? Pass(backend, std::move(*plan), patch, *earlier) : Pass(backend, std::move(*plan), patch),
        purpose, predicted_seconds(patch.size()), context_.clock()};
    running.pass.watch();
    return running;
}

StepResult ViewJob::drop(const Running& running) {
    const Pass& pass = running.pass;
    const bool follows = running.purpose == Purpose::follow;
    if (follows) {
        cost_seconds_ = pass.seconds() / std::max(pass.fraction(), 0.25);
        cost_samples_ = static_cast<double>(pass.field()->patch.size().area());
        if (pass.fraction() > 0) publish(pass.field());
    }
    running_.reset();
    return follows ? StepResult::has_news : StepResult::worked;
}

StepResult ViewJob::finish(const Running& running) {
    const Pass& pass = running.pass;
    const std::shared_ptr<const Field> field = pass.field();
    if (running.purpose == Purpose::backdrop) {
        published_.set_backdrop(field);
        picture_.fields = published_.all();
        ++picture_.version;
        running_.reset();
        return StepResult::has_news;
    }

    const Survey survey(context_.backend, *field);
    const auto samples = static_cast<double>(field->patch.size().area());
    if (!pass.raises_limit()) {
        cost_seconds_ = pass.seconds();
        cost_samples_ = samples;
        picture_.kernel_ms = pass.seconds() * 1e3;
        picture_.iterations_per_second = survey.mean_iterations() * samples / std::max(pass.seconds(), 1e-9);
    }
    next_limit_ = survey.next_limit(pass.plan());
    const bool automatic = target_.iterations.limit == 0;
    if (!running.outdated) {
        reached_is_provisional_ = pass.plan().provisional || (pass.raises_limit() && reached_is_provisional_);
        reached_ = field;
        // The resolutions between the first and the full one would add little evidence.
        if (automatic && (searched_limit_ != limit_ || field->patch.picture == target_.size))
            search_.emplace(context_.backend, field, pass.plan(), channels_for(target_.look, target_.formula).cycles());
    } else if (automatic && !reached_) {
        limit_ = next_limit_;
    }
    picture_.method = pass.plan().method;
    // A Field that is blank for want of iterations is not shown, if the one that follows it will be as quick.
    const bool is_blank =
        automatic && survey.is_mostly_undecided() && next_limit_ > field->patch.limit && (search_ || running.outdated);
    if (!is_blank || pass.seconds() > showing_seconds || next_limit_ > Planner::with_headroom(0)) {
        show(field, survey);
    } else if (search_) {
        withheld_at_ = context_.clock();
    }
    running_.reset();
    return StepResult::has_news;
}

void ViewJob::show(const std::shared_ptr<const Field>& field, const Survey& survey) {
    if (const auto range = survey.range()) picture_.range = *range;
    publish(field);
}

void ViewJob::publish(const std::shared_ptr<const Field>& field) {
    if (picture_.range.span == 0)
        picture_.range = Survey(context_.backend, *field).range().value_or(CountRange{true, 0, 1});
    published_.add(field, patch_at(1));
    picture_.fields = published_.all();
    if (picture_.antialiased && std::ranges::count(picture_.fields, picture_.antialiased->field) == 0)
        picture_.antialiased.reset();
    picture_.limit = field->patch.limit;
    ++picture_.version;
}

}  // namespace hadal
