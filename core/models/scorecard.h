#pragma once

#include "core/models/evidence.h"
#include "core/models/model.h"

namespace coppice {

/// Logistic regression on weights of evidence, as a table of whole points. More points mean a positive is less likely.
class Scorecard : public Model {
public:
    /// At these points, the odds against a positive are `anchorOdds` to 1. They double with every `pointsToDouble`.
    static constexpr int anchorPoints = 600;
    static constexpr int anchorOdds = 50;
    static constexpr int pointsToDouble = 20;
    /// Of a table with more, it takes those of highest information value.
    static constexpr std::size_t mostFeatures = 100;

    struct Characteristic {
        /// A position in features().
        int feature = 0;
        Binning binning;
        /// For each bin.
        std::vector<int> points;
    };
    struct Parts {
        /// The class that it was trained for.
        int positive = 0;
        /// What every row starts with.
        int basePoints = 0;
        /// The features that give points, by falling information value.
        std::vector<Characteristic> characteristics;
    };

    Scorecard(Features features, Parts parts) : Model(std::move(features)), parts_(std::move(parts)) {}
    /// Throws an Error unless the target has two classes.
    static std::shared_ptr<Scorecard> train(const Features& features, const Target& target, std::span<const Row> rows,
                                            int positive, Progress& progress);

    /// Of the class that it was trained for.
    static double probabilityAt(double points);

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
