#pragma once

#include "core/models/model.h"

namespace coppice {

/// A score made elsewhere, read from a column.
class ScoreModel : public Model {
public:
    /// `ascending` means that low values point to the positive class.
    ScoreModel(const ColumnPtr& column, bool ascending) : Model({column}), ascending_(ascending) {}

    bool predictsOutcome() const override { return false; }
    bool ranksAscending() const override { return ascending_; }

    Predictions predict(const Table& table, Rows rows, int /*positive*/, Progress& /*progress*/) const override {
        const Column& column = *featuresIn(table).front();
        Buffer<double> scores(rows.size());
        for (std::size_t index = 0; index < rows.size(); ++index)
            scores[index] = ascending_ ? -column.numbers[rows[index]] : column.numbers[rows[index]];
        return {std::move(rows), std::move(scores), {}};
    }

private:
    bool ascending_;
};

} // namespace coppice
