#pragma once

#include "core/analysis/profile/profile.h"
#include "ui/drawing/picture.h"

namespace coppice {

/// A row of a drawn profile: a column's name, or one of its lines as a pair of bars.
struct ProfileRow {
    /// Points into the profile. A heading has its column's first.
    const ProfileLine* line = nullptr;
    bool isHeading = false;
    QString text;
    /// What a bar of full length stands for; 0 if the line has no bars.
    double fullLength = 0;

    double height() const { return isHeading ? 22 : 27; }
};

/// Each column's heading, and from two to `mostLines` of its lines: those that differ most, beyond chance.
std::vector<ProfileRow> profileRows(const Profile& profile, int mostLines, const Style& style);

/// These two show p-values if the box is wide enough. If not, an index that may be chance stands in brackets.
void paintProfileRow(QPainter& painter, const QRectF& box, const ProfileRow& row, const Theme& theme);
void paintProfileKey(QPainter& painter, const QRectF& box, const Theme& theme);

/// The largest differences, as many as its room takes.
Picture profilePicture(const ProfilePtr& profile, const Theme& theme);

} // namespace coppice
