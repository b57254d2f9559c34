// Does the samples of a patch whose error has passed its bound again, in doubles: directly if that is exact, and
// otherwise from further reference orbits.
#pragma once

#include "render/plan/derived/derived_reference.hpp"
#include "render/system/task.hpp"

namespace hadal {

class SuspectRedo final : public Redo {
public:
    // The reference outlives it.
    SuspectRedo(Backend& backend, const DerivedReference& reference, Patch patch);

    [[nodiscard]] uint8_t* marks() const override { return marks_.get(); }
    [[nodiscard]] Suspects suspects() const { return {marks(), marks() + patch_.size().area()}; }
    bool is_needed() override;
    std::vector<StageCall> stages(double seconds) override;

private:
    using OrbitPointer = std::shared_ptr<const UploadedOrbits>;

    [[nodiscard]] bool take_flag();
    [[nodiscard]] size_t orbits_needed() const;
    [[nodiscard]] Point point_of(uint32_t index) const;
    [[nodiscard]] OrbitPointer known_orbit_near(const Point& point) const;

    Backend& backend_;
    const DerivedReference& reference_;
    Patch patch_;
    Array<uint8_t> marks_;            // and after them the flag for any
    bool is_direct_ = false;          // the marked samples have been iterated directly
    uint32_t worst_ = 0;              // the sample with the greatest error
    std::vector<OrbitPointer> used_;  // since the samples were last all begun
    size_t known_uses_ = 0;           // those of them that another pass had made
    std::vector<size_t> suspects_;    // before each of them, and now
    BuildControl control_;
    std::optional<Task<OrbitPointer>> task_;
};

}  // namespace hadal
