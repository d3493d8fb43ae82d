#pragma once

#include "core/models/model.h"
#include "core/models/scorecard/best_bins.h"

namespace coppice {

/// A feature as a scorecard sees it: its bins, and the points of each.
struct Characteristic {
    /// Positions in the card's features: its own, and that of its codes for missing, or -1.
    int feature = 0;
    int codeFeature = -1;
    Binning binning;
    /// For each bin; empty while it is not on a card.
    std::vector<int> points = {};
    /// What its bins were made from, if that is known, so that an edit to another characteristic can keep them.
    std::optional<BinRequest> request = {};

    /// `features` are the card's, or their like in another table.
    BinnedColumns columnsIn(const Features& features) const {
        return {features[feature].get(), codeFeature < 0 ? nullptr : features[codeFeature].get()};
    }
    /// An unknown value is neutral.
    int pointsAt(int bin) const { return bin < std::ssize(points) ? points[bin] : 0; }
    /// The fewest and the most points of the bins that have training rows.
    std::pair<int, int> pointRange() const;
    bool earnsPoints() const;
};

/// How one row comes by its points.
struct RowPoints {
    struct Line {
        int bin = 0;
        int points = 0;
        /// Against the characteristic's best bin.
        int lost = 0;
    };

    /// One for each characteristic.
    std::vector<Line> lines;
    int total = 0;

    /// The positions of the lines that lose most points, worst first. Of equals, the earlier on the card comes first.
    std::vector<int> reasons() const;
};

/// Logistic regression on weights of evidence, as a table of whole points. More points make the good class likelier.
class Scorecard : public Model {
public:
    static constexpr int reasonCount = 4;

    struct Parts {
        /// The class that fewer points make likelier.
        int badClass = 0;
        PointScale scale;
        /// What every row starts with.
        int startingPoints = 0;
        /// By falling information value.
        std::vector<Characteristic> characteristics;
    };

    Scorecard(Features features, Parts parts) : Model(std::move(features)), parts_(std::move(parts)) {}

    /// The probability of class `positive`.
    double scoreAt(double points, int positive) const;
    /// The inverse of scoreAt().
    double pointsAtScore(double score, int positive) const;
    /// `columns` are featuresIn() the rows' table.
    Buffer<int> pointsOf(const Features& columns, std::span<const Row> rows, Progress& progress) const;
    RowPoints explain(const Features& columns, Row row) const;
    /// Null if the feature is not on the card.
    const Characteristic* find(int feature) const;
    const Column& columnOf(const Characteristic& characteristic) const { return *features()[characteristic.feature]; }

    Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const override;
    /// By how much the features' points vary over the training rows.
    std::vector<double> importance() const override;
    Features requiredFeatures() const override;
    double scoringCost() const override { return 20 + 10 * static_cast<double>(parts_.characteristics.size()); }
    const Parts& parts() const { return parts_; }

private:
    Parts parts_;
};

} // namespace coppice
