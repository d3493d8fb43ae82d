#pragma once

#include "core/analysis/study/experiment.h"

namespace coppice {

/// What the rows that a model learned from held in one column.
struct KnownValues {
    double blankShare = 0;
    /// Of a category: the codes, rising.
    std::vector<int> codes;
    /// Of any other type; NaN if there was no value.
    double least = missingNumber;
    double greatest = missingNumber;
    /// The median of the numbers without their signs.
    double usualSize = missingNumber;
};

/// `column` is one of the experiment's table, or of the source that it was prepared from.
KnownValues knownValues(const Experiment& experiment, const Column& column);

/// How a scored file and SQL start to name an unknown value, which follows, and how they name a blank.
QString newValueLead(const QString& column);
QString noValueText(const QString& column);
/// Whether the analyst has said where the node sends missing values, so that they are not unknown to it.
bool placesBlanksByHand(const Node& node);

/// Finds the values that training never had: a new category, text among numbers, or a blank where it had none.
class UnknownValues {
public:
    /// `aligned` is coded as the experiment's table is. A column of the model that it lacks is passed over.
    UnknownValues(const Experiment& experiment, const Model& model, const Table& aligned);

    /// Those that decide the row's way, as rising positions in the model's features. Of a `tree`, only the features on
    /// the way to the row's `leaf` do.
    std::vector<int> featuresOf(Row row, const Tree* tree, int leaf) const;
    /// False if the row has none in any feature, which is quick to tell.
    bool mayHold(Row row) const { return !doubtful_.empty() && doubtful_[row]; }
    /// For the check column. `spelled` is the feature with its table's own categories.
    QString text(int feature, Row row, const Column& spelled) const;

    /// A sentence for each column that is too unlike training's to be the same thing, such as one in other units.
    QStringList misfits(std::span<const Row> rows) const;

private:
    enum class Kind : std::uint8_t { Known, Blank, New };
    struct Watched {
        int feature = 0;
        ColumnPtr column;
        KnownValues known;
        /// By the codes of a category, and by those of its unread cells.
        std::vector<bool> isKnown = {}, isKnownUnread = {};

        Kind kindAt(Row row) const;
    };

    QString misfitOf(const Watched& watched, std::span<const Row> rows) const;

    QString fileName_;
    std::vector<Watched> watched_;
    /// By row; empty if no row is.
    std::vector<bool> doubtful_;
};

} // namespace coppice
