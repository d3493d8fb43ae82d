#pragma once

#include "core/analysis/analysis.h"

namespace coppice {

/// A model's scores as the analyst knows them: a scorecard's as points, a grade's by name, and a column that ranks from
/// low to high with its own sign. Every score that it takes or gives is as Predictions have it.
class ScoreWords {
public:
    /// Of plain scores.
    ScoreWords() = default;
    explicit ScoreWords(const ModelResult& result);

    /// "Score", "Points" or "Grade".
    QString title() const;
    /// Whether scores are neither points nor grades, and so can be rounded.
    bool isPlain() const { return !arePoints() && !areGrades(); }
    bool arePoints() const;
    bool areGrades() const;
    /// The points, or the score with its own sign.
    double number(double score) const;
    /// The inverse of number(). Of points, it takes all rows that have reached them.
    double scoreOfNumber(double number) const;
    /// Nothing if it has no grade of that name.
    std::optional<double> scoreOfGrade(const QString& name) const;
    /// A grade's name, or else number() in full.
    QString text(double score) const;
    /// Which rows a cut-off at this share takes: "score ≥ 0.3", "580 points or fewer", "E or worse".
    QString cutoff(const Ranking& ranking, double share) const;

private:
    ModelPtr model_;
    int positive_ = 0;
    ExperimentPtr experiment_;
};

} // namespace coppice
