#pragma once

#include "core/models/scorecard/scorecard.h"

#include <string>

namespace coppice {

/// The cells that a scorecard adds to a scored file: the points, and after them any reason codes.
class ScoredPoints {
public:
    struct Cells {
        int points = 0;
        /// They last as long as the ScoredPoints.
        std::vector<std::string_view> texts;
    };

    /// `columns` are the card's features in the scored table. `names` are display names for the reasons.
    ScoredPoints(const Scorecard& card, Features columns, bool withReasons, const QMap<QString, QString>& names);

    QStringList names() const;
    Cells cellsOf(Row row) const;

private:
    const Scorecard& card_;
    Features columns_;
    /// For each characteristic.
    std::vector<std::string> reasons_;
    bool withReasons_;
};

} // namespace coppice
