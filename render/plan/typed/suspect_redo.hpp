// Finds further reference orbits for the samples of a patch whose error has passed its bound.
#pragma once

#include "render/plan/typed/typed_reference.hpp"
#include "render/system/task.hpp"

namespace hadal {

class SuspectRedo final : public Redo {
public:
    // The reference outlives it. It keeps `tables` alive, for the Plan's second stage.
    SuspectRedo(Backend& backend, const TypedReference& reference, Patch patch, std::shared_ptr<const void> tables);

    [[nodiscard]] uint8_t* marks() const override { return marks_.get(); }
    bool is_needed() override;
    std::optional<StageCall> first_stage(double seconds) override;

private:
    using OrbitPointer = std::shared_ptr<const UploadedOrbit>;

    [[nodiscard]] size_t orbits_needed() const;
    [[nodiscard]] Point point_of(uint32_t index) const;
    [[nodiscard]] OrbitPointer known_orbit_near(const Point& point) const;

    Backend& backend_;
    const TypedReference& reference_;
    Patch patch_;
    std::shared_ptr<const void> tables_;
    Array<uint8_t> marks_;
    uint32_t worst_ = 0;              // the sample with the greatest error
    std::vector<OrbitPointer> used_;  // since the samples were last all begun
    size_t known_uses_ = 0;           // those of them that another pass had made
    std::vector<size_t> suspects_;    // before each of them, and now
    BuildControl control_;
    std::optional<Task<OrbitPointer>> task_;
};

}  // namespace hadal
