#pragma once

#include "core/base/progress.h"
#include "core/data/table.h"
#include "core/tree/split.h"
#include "core/tree/target.h"

namespace coppice {

enum class ModelKind : std::uint8_t { Tree, Forest, Svm, ScoreColumn };

/// "tree", "forest", "svm" or "score": the untranslated word that files and flags use.
QString kindKey(ModelKind kind);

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

    virtual ModelKind kind() const = 0;
    virtual Predictions predict(const Table& table, Rows rows, int positive, Progress& progress) const = 0;
    /// Predictions that stand for the model's fit to `rows`, its training rows. They may cover only some.
    virtual Predictions predictTraining(const Table& table, Rows rows, int positive, Progress& progress) const {
        return predict(table, std::move(rows), positive, progress);
    }
    /// Each feature's share in the model; empty if the model has no such measure.
    virtual std::vector<double> importance() const { return {}; }
    /// The columns that a table must have to be scored.
    virtual Features requiredFeatures() const { return features_; }

    const Features& features() const { return features_; }
    /// The table's columns in the places of features(); null where it lacks one.
    Features featuresIn(const Table& table) const;

private:
    Features features_;
};

using ModelPtr = std::shared_ptr<const Model>;

} // namespace coppice
