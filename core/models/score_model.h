#pragma once

#include "core/data/reshaping.h"
#include "core/models/model.h"

namespace coppice {

/// A score made elsewhere, read from a column. Categories that are in no order rank in their natural one.
class ScoreModel : public Model {
public:
    /// `ascending` means that low values point to the positive class.
    ScoreModel(const ColumnPtr& column, bool ascending)
        : Model({column}), ascending_(ascending), ranks_(column->isCategory() ? column->categories.size() : 0) {
        for (int rank = 1; const int code : column->isCategory() ? naturalOrder(*column) : std::vector<int>())
            ranks_[code] = rank++;
    }

    bool predictsOutcome() const override { return false; }
    bool ranksAscending() const override { return ascending_; }

    /// The values of a column with labels, from rank 1 up; empty for numbers.
    QStringList grades() const {
        const Column& column = *features().front();
        QStringList names(column.hasLabels() ? column.categories.size() : 0);
        for (int code = 0; code < names.size(); ++code)
            names[column.isCategory() ? static_cast<int>(ranks_[code]) - 1 : code] = column.categories.text(code);
        return names;
    }

    Predictions predict(const Table& table, Rows rows, int /*positive*/, Progress& /*progress*/) const override {
        const Column& column = *featuresIn(table).front();
        Buffer<double> scores(rows.size());
        for (std::size_t index = 0; index < rows.size(); ++index)
            scores[index] = ascending_ ? -valueOf(column, rows[index]) : valueOf(column, rows[index]);
        return {std::move(rows), std::move(scores), {}};
    }

private:
    double valueOf(const Column& column, Row row) const {
        return !column.isCategory()    ? column.numbers[row]
               : column.codes[row] < 0 ? missingNumber
                                       : ranks_[column.codes[row]];
    }

    bool ascending_;
    std::vector<double> ranks_;
};

} // namespace coppice
