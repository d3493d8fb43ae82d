#pragma once

#include "core/formats/scorecard/scored_points.h"
#include "core/formats/scoring/reasons.h"
#include "core/formats/scoring/scored_layout.h"
#include "core/formats/scoring/scored_rows.h"

namespace coppice {

/// The cells that a scored file adds to a table's, whatever its format.
class ScoredColumns {
public:
    /// What all rows of a leaf share, besides their prediction and score.
    struct Leaf {
        /// One of the rows.
        Row row = 0;
        int number = 0;
        /// Those of segment, decision and rule that the file has.
        std::vector<std::string> texts;
        Reasons::Points points;
    };

    /// `listed` are the rows of a ranked list, or null for all rows. Throws if the layout needs a tree and has none.
    ScoredColumns(const ScoredRows& scored, const Rows* listed, const ScoredLayout& layout);

    const ScoredRows& scored() const { return scored_; }
    /// Those that stand before the table's columns, and those after.
    const QStringList& leadingNames() const { return leading_; }
    const QStringList& trailingNames() const { return trailing_; }
    /// The positions of the table's columns that are written, and their names.
    const std::vector<int>& inputs() const { return inputs_; }
    QStringList inputNames() const;
    QStringList allNames() const { return leading_ + inputNames() + trailing_; }

    /// All leading columns hold a whole number, but for a last one that says whether the row is in the control group.
    int leadingNumbers() const { return static_cast<int>(leading_.size()) - (hasGroups() ? 1 : 0); }
    bool hasGroups() const { return control_.has_value(); }
    std::string_view group(Row row) const { return std::ranges::binary_search(*control_, row) ? "control" : "contact"; }
    std::int64_t leadingCell(Row row, int column) const;
    /// By node id; nothing for a node that no written row ends in. Empty for other kinds of model.
    const std::vector<std::optional<Leaf>>& leaves() const { return leaves_; }
    /// Those of segment, decision and rule that the file has. Only an overruled row differs from its leaf's.
    std::vector<std::string> textsOf(Row row) const;
    /// Of a model that has no leaves: whether the decision follows the results.
    bool hasBandDecisions() const { return hasBandDecisions_; }
    bool hasChecks() const { return hasChecks_; }
    bool hasPrediction() const { return hasPrediction_; }
    bool hasReasons() const { return reasons_.has_value(); }
    std::string reason(Row row) const;
    /// Only a scorecard has them.
    const std::optional<ScoredPoints>& points() const { return points_; }

private:
    void describeLeaves(const Rows* listed, const ScoredLayout& layout);

    const ScoredRows& scored_;
    bool hasPrediction_;
    bool hasBandDecisions_ = false;
    bool hasChecks_ = false;
    /// Among a leaf's texts; negative if there is none.
    int decisionPlace_ = -1;
    QStringList leading_, trailing_;
    std::vector<int> inputs_;
    std::optional<Rows> control_;
    /// By row.
    Buffer<std::uint32_t> ranks_;
    std::vector<std::optional<Leaf>> leaves_;
    std::optional<Reasons> reasons_;
    std::optional<ScoredPoints> points_;
};

} // namespace coppice
