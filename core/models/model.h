#pragma once

#include "core/base/progress.h"
#include "core/data/table.h"
#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice {

struct Predictions {
    Rows rows;
    /// For the positive class, or the predicted value. Higher ranks first; NaN ranks last.
    Buffer<double> scores;
    /// Empty if the model predicts no class.
    Buffer<Label> labels;
};

/// An immutable model. It scores any table whose columns have the names, types and category codes of its own.
class Model {
public:
    /// `features` are columns of the table that it learned from.
    explicit Model(Features features) : features_(std::move(features)) {}
    virtual ~Model() = default;
    Q_DISABLE_COPY_MOVE(Model)

    virtual Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const = 0;
    /// Predictions that stand for the model's fit to `rows`, its training rows. They may cover only some.
    virtual Predictions predictTraining(const Table& table, Rows rows, int positive, Progress& progress) const {
        return predict(table, std::move(rows), positive, progress);
    }
    /// Each feature's share in the model; empty if the model has no such measure.
    virtual std::vector<double> importance() const { return {}; }
    /// The columns that a table must have to be scored.
    virtual Features requiredFeatures() const { return features_; }

    /// False for a score that ranks rows, but is no class or value of the target.
    virtual bool predictsOutcome() const { return true; }
    /// Its scores are a column's values negated, because low ones point to the positive class.
    virtual bool ranksAscending() const { return false; }
    /// predictTraining() scores each row by the parts of the model that never saw it.
    virtual bool isJudgedOutOfBag() const { return false; }
    /// predict() can score any of many classes against the rest, not only the one that was positive in training.
    virtual bool scoresEveryClass() const { return false; }
    /// Roughly the nanoseconds that scoring a row takes. It sizes samples, which a clock would make irreproducible.
    virtual double scoringCost() const { return 100; }
    /// About how much memory it holds, if that can be large.
    virtual std::size_t bytes() const { return 0; }

    const Features& features() const { return features_; }
    /// The table's columns in the places of features(); null where it lacks one.
    Features featuresIn(const Table& table) const { return table.columnsLike(features_); }

private:
    Features features_;
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace coppice
