#pragma once

#include "ui/drawing/validation/reviewed.h"

namespace coppice {

struct ListedGroup {
    const Review* review;
    /// A position in the review's groups.
    int row;
    /// With its sample's name, if another sample has the same period.
    QString label;
    Ruling ruling;

    const RankedGroup& group() const { return review->groups->groups[row]; }
};

/// Whether several samples have periods, which a chart can then lay end to end.
bool hasTimeline(const Validation& validation);
std::vector<ListedGroup> groupsListed(const Review& review, const Limits& limits);
/// The periods of every sample, in order of time.
std::vector<ListedGroup> timelineOf(const Validation& validation, const Limits& limits);
Grid timelineGrid(const std::vector<ListedGroup>& periods, const Limits& limits);

} // namespace coppice
