#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// Which rows to profile.
struct SegmentChoice {
    enum class Kind : std::uint8_t { Node, Decision, AboveCutoff };

    Kind kind = Kind::Node;
    /// By its number.
    int node = 0;
    QString decision = {};
    /// A share of the judged sample. All rows that reach the score there are in the segment.
    double cutoff = 0;

    bool operator==(const SegmentChoice&) const = default;
};

/// One category's shares, or one number's means.
struct ProfileLine {
    /// In place of a category's code or missingCode.
    static constexpr int ofMeans = -3;

    struct Figure {
        double value = undefined;
        /// Of the test against the other rows.
        double pValue = undefined;
        /// From all rows, on a scale that shares and means have in common: Cohen's h or d. 0 if it is unknown.
        double effect = 0;

        bool isBeyondChance() const { return pValue < 0.05; }
    };

    ColumnPtr column;
    int code = ofMeans;
    double overall = undefined;
    /// By segment.
    std::vector<Figure> figures;

    bool isMean() const { return code == ofMeans; }
    /// 100 is the same as all rows. A date or a time has none.
    double index(int segment = 0) const;
    /// What lines are ranked by: the size of the largest effect, with all that may be chance after the others.
    double prominence() const;
};

/// Segments set against all of the table's training and holdout rows.
struct Profile {
    struct Segment {
        SegmentChoice choice;
        std::int64_t rows = 0;
        /// By weight.
        double share = 0;
    };

    ExperimentPtr experiment;
    /// Null for other kinds of model.
    TreePtr tree;
    std::vector<Segment> segments;
    /// The lines of each column, the column that differs most first. A mean comes first in its column, ordered
    /// and labelled categories keep their order, and others go by prominence.
    std::vector<std::vector<ProfileLine>> columns;
    /// Identifiers, free text, and whatever else has too many values to list.
    QStringList leftOut;
};

using ProfilePtr = std::shared_ptr<const Profile>;

/// Throws an Error if the model has no such segment.
ProfilePtr profileOf(const Analysis& analysis, const ModelResult& result, const SegmentChoice& choice,
                     Progress& progress);
/// Of all leaves of a tree, highest score first. Throws an Error if they are too many for a table.
ProfilePtr profileOfLeaves(const Analysis& analysis, const ModelResult& result, Progress& progress);

} // namespace coppice
