#pragma once

#include <QMap>
#include <QStringList>

#include <functional>
#include <optional>
#include <vector>

namespace coppice {

/// How points stand for odds: at `basePoints` the odds of the good class are `baseOdds` to 1, and they double with
/// every `doubleOdds` points more.
struct PointScale {
    static constexpr int mostBasePoints = 10'000;
    static constexpr int mostBaseOdds = 100'000;
    static constexpr int mostDoubleOdds = 1000;

    int basePoints = 600;
    int baseOdds = 50;
    int doubleOdds = 20;

    /// The probability of the bad class.
    double riskAt(double points) const;
    /// The inverse of riskAt().
    double pointsAt(double risk) const;
    bool operator==(const PointScale&) const = default;
};

/// Bins that the analyst has set. They are kept as text, so that they mean the same in next month's table. Each entry
/// is the highest value of a bin, or the categories of one.
using OwnBins = QList<QStringList>;

/// All that the analyst can say about a scorecard. The card follows from these and the training rows, so edits outlast
/// retraining. Columns go by name, and those that are not features are passed over.
struct ScorecardSettings {
    static constexpr int mostCharacteristics = 100;

    int maxFeatures = 15;
    /// The characteristics, in place of those that add most.
    std::optional<QStringList> characteristics;
    QMap<QString, OwnBins> bins;
    /// The bin, counted from 1, whose points a column's missing values share.
    QMap<QString, int> missingWith;
    /// Numbers whose automatic bins take a peak or a valley wherever that fits better.
    QStringList turning;
    /// The class that more points make likelier; empty to go by the names.
    QString goodClass;
    PointScale scale;

    /// Calls `change` on each column that they name, and takes out those that it empties.
    void changeColumnNames(const std::function<void(QString&)>& change);
    bool operator==(const ScorecardSettings&) const = default;
};

} // namespace coppice
