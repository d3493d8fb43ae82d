#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/monitoring/unknown_values.h"
#include "core/strategy/strategy.h"

namespace coppice {

/// Every row of a table with what one model makes of it.
class ScoredRows {
public:
    /// `table` is the analysis's own, was read like it, or came of another recipe, whose filter then picks the rows.
    /// All three must outlive this. Throws if the table lacks a
    /// column that the model needs, even with the analysis's column matches and `more`.
    ScoredRows(const Analysis& analysis, const ModelResult& result, const Table& table, Progress& progress,
               const ColumnMatches& more = {});

    const Experiment& experiment() const { return experiment_; }
    const ModelResult& result() const { return result_; }
    const Table& table() const { return table_; }
    /// What is written out. A code such as −1, which the models read as missing, is still the analyst's data.
    const Table& cells() const { return withCodes_ ? *withCodes_ : table_; }
    /// The same rows as the recipe makes them, with training's names.
    const TablePtr& prepared() const { return prepared_; }
    /// Null for other kinds of model.
    const Tree* tree() const { return tree_; }
    /// On how the table was matched to the training table.
    const Notes& notes() const { return notes_; }

    /// Higher ranks first, and NaN last.
    double score(Row row) const { return tree_ ? ofNode_[leaves_[row]] : predictions_.scores[row]; }
    /// missingLabel if the model predicts no class.
    int label(Row row) const;
    /// For a tree: the id of the row's leaf.
    int leaf(Row row) const { return static_cast<int>(leaves_[row]); }
    /// Whether a value that training never had decides the row's way.
    bool needsCheck(Row row) const { return !checked_.empty() && checked_[row]; }
    /// Names those values; empty if there are none.
    QString check(Row row) const;
    /// That of the first rule that holds; or else the fallback, if the model cannot place the row; or else that of its
    /// leaf or band. Empty for none.
    QString decision(Row row) const;
    /// Whether any row could have one.
    bool hasDecisions() const;
    /// Whether a rule or the fallback decides the row, and not the model.
    bool isOverruled(Row row) const { return needsCheck(row) || (!rules_.empty() && rules_[row] >= 0); }
    /// A sentence for each column that is too unlike training's to be the same thing.
    const QStringList& misfits() const { return misfits_; }
    /// The table's columns that the scores come from, by position.
    const std::vector<bool>& readColumns() const { return read_; }
    /// The model's features in this table: coded as in training, and with the categories that training never saw.
    Features codedFeatures() const { return result_.model->featuresIn(*aligned_); }
    const Features& spelledFeatures() const { return spelled_; }

private:
    /// The table as the analysis's recipe makes it, with training's names.
    TablePtr prepare(const Analysis& analysis, const ColumnMatches& more);
    void findUnknownValues();

    const Experiment& experiment_;
    const ModelResult& result_;
    const Strategy& strategy_;
    const Table& table_;
    const Tree* tree_;
    Notes notes_;
    TablePtr withCodes_;
    TablePtr prepared_;
    TablePtr aligned_;
    Predictions predictions_;
    Buffer<std::uint32_t> leaves_;
    std::vector<double> ofNode_;
    Features spelled_;
    std::vector<bool> read_;
    std::unique_ptr<const UnknownValues> unknown_;
    /// By row; empty if none needs a check.
    std::vector<bool> checked_;
    QStringList misfits_;
    /// As firstRulesIn() gives them.
    Buffer<int> rules_;
};

/// So many rows, or such a percentage of them.
struct TopRows {
    double amount = 0;
    bool isPercentage = false;

    /// A share is rounded down.
    std::int64_t of(std::int64_t rows) const;
};

/// Reads "500" or "15%". Throws a usage error for anything else.
TopRows parseTopRows(const QString& word);

/// The run of equal scores in which a list of the first rows ends, as positions in the ranking.
struct ListEdge {
    std::int64_t begin = 0;
    std::int64_t taken = 0;
    std::int64_t end = 0;

    /// Some rows are left out that score as high as the last one taken.
    bool splitsTie() const { return taken < end; }
};

ListEdge edgeOf(const ScoredRows& scored, const Rows& ranked, std::int64_t taken);
/// How many rows have at least that score.
std::int64_t rowsScoring(const ScoredRows& scored, const Rows& ranked, double least);

} // namespace coppice
