#pragma once

#include "ui/drawing/profile/profile_bars.h"

#include <QListWidget>

namespace coppice {

/// A profile as paired bars under their key. Pointing at a line tells its figures in words.
class ProfileList : public QListWidget {
    Q_OBJECT
public:
    ProfileList();

    /// Null empties it.
    void showProfile(const ProfilePtr& profile, const Style& style);

private:
    class Delegate;

    /// The rows point into it.
    ProfilePtr profile_;
    /// One for each item but the first, which is the key.
    std::vector<ProfileRow> rows_;
    Style style_;
};

} // namespace coppice
