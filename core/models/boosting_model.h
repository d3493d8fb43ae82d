#pragma once

#include "core/models/model.h"
#include "core/tree/boosting/ensemble.h"

namespace coppice {

/// Hundreds of small trees, each of which corrects those before it.
class BoostingModel : public Model {
public:
    /// `learnedRows` is how many rows the ensemble learned from.
    BoostingModel(Features features, boosting::Ensemble ensemble, std::int64_t learnedRows)
        : Model(std::move(features)), ensemble_(std::move(ensemble)), used_(ensemble_.usedFeatures()),
          learnedRows_(learnedRows) {}

    Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const override;
    std::vector<double> importance() const override { return ensemble_.importance; }
    Features requiredFeatures() const override;
    bool scoresEveryClass() const override { return true; }
    double scoringCost() const override;
    std::size_t bytes() const override;

    const boosting::Ensemble& ensemble() const { return ensemble_; }
    std::int64_t learnedRows() const { return learnedRows_; }

private:
    boosting::Ensemble ensemble_;
    std::vector<int> used_;
    std::int64_t learnedRows_;
};

} // namespace coppice
