#pragma once

#include "core/strategy/placement.h"
#include "core/strategy/strategy.h"

namespace coppice {

/// Sums over some rows. All but `rows` are by weight, in the units of the weight column.
struct DecisionTally {
    double rows = 0;
    double weight = 0;
    /// In regression, the target's sum.
    double positives = 0;
    /// The sum of the scores.
    double predicted = 0;
    double amount = 0;
    /// The score times what is lost if the row turns out positive.
    double expectedLoss = 0;
    double value = 0;

    double rate() const { return positives / weight; }
    DecisionTally& operator+=(const DecisionTally& other);
};

/// What the strategy makes of one sample. Decisions are positions in Appraisal::decisions.
struct SampleAppraisal {
    /// The rows of a unit that no rule or fallback takes from it.
    struct Unit {
        DecisionTally tally;
        /// If all got one decision, for each that has a value.
        std::vector<double> values;
    };

    const Placement::Part* placed = nullptr;
    /// For each of the sample's rows. `champions` is empty without a champion.
    Buffer<std::int16_t> decisions, champions;
    /// By the table's rows: a column for each decision that has a value, and the other two or null.
    std::vector<ColumnPtr> values;
    ColumnPtr amounts, losses;

    DecisionTally all;
    std::vector<DecisionTally> byDecision, byChampion;
    /// By the champion's decision and then the challenger's. Its value is the challenger's gain.
    std::vector<std::vector<DecisionTally>> swaps;
    std::vector<Unit> units;
    /// By decision, the rows that a rule or the fallback gives it.
    std::vector<DecisionTally> overruled;
    double championValue = undefined;
    /// The 95% interval of the gain.
    double gainLow = undefined, gainHigh = undefined;

    const Sample& sample() const { return *placed->sample; }
    double gain() const { return all.value - championValue; }
    /// Of the sample's row at that position, under a decision. One without a value adds none.
    DecisionTally tallyOf(std::size_t index, int decision) const;
};

/// The current model's decisions in money, as a challenger to those in force.
struct Appraisal {
    AnalysisPtr analysis;
    PlacementPtr placement, championPlacement;
    /// Those that have a value, in the strategy's order, and then the others. An empty one is no decision.
    QStringList decisions;
    int valuedCount = 0;
    /// The first is the one that decisions are chosen on: training, if there is any.
    std::vector<SampleAppraisal> samples;
    /// The position of the judged sample.
    int judgedIndex = 0;
    bool hasChampion = false;
    /// The first decision suits high scores better than the second does, as Contact does and Approve does not.
    bool firstTakesHighScores = false;
    /// What the other models' decisions come to on the judged sample.
    struct Rival {
        QString title;
        /// Of the rows that get the first decision.
        double share = 0;
        double value = 0;
        PlacementPtr placement;
    };
    std::vector<Rival> rivals;
    /// On rows without a value, and new tables that could not be valued.
    QStringList notes;

    const Strategy& strategy() const { return strategyOf(*analysis); }
    const SampleAppraisal& judged() const { return samples[judgedIndex]; }
    /// The units that hold rows of the sample, those first that suit the first decision best.
    std::vector<int> rankedUnits(const SampleAppraisal& on) const;
};

using AppraisalPtr = std::shared_ptr<const Appraisal>;

/// Passes over every row. Throws an Error that names the formula, and any rows for which it has no value. Whatever
/// still serves is taken from `earlier`, which may be null.
AppraisalPtr appraise(const AnalysisPtr& analysis, Progress& progress, const Appraisal* earlier = nullptr);

/// A point of the value against the share of the rows that get the first decision, while the rest get the second.
struct ValuePoint {
    double share = 0;
    double value = 0;
};

/// From none to all, by the model's ranking. It needs two decisions with values.
std::vector<ValuePoint> valueCurve(const Appraisal& appraisal, const SampleAppraisal& on);

} // namespace coppice
