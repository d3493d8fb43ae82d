#pragma once

#include "core/analysis/scorecard/logistic_learner.h"
#include "core/analysis/wording/style.h"
#include "core/strategy/point_decisions.h"

namespace coppice {

/// A scorecard in plain words, the same in the window, its pictures and the report. It keeps the card alive.
class CardWords {
public:
    /// `result` is a scorecard.
    explicit CardWords(const ModelResult& result, Style style = {});

    const Scorecard& card() const { return *card_; }
    const Experiment& experiment() const { return *experiment_; }
    const PointDecisions& decisions() const { return decisions_; }
    const Style& style() const { return style_; }
    bool isBadPositive() const { return card_->parts().badClass == experiment_->positive; }

    QString name(int feature) const { return style_.columnName(card_->features()[feature]->name); }
    /// "over 100, up to 200", "2 or more", "Office, Sales and 3 more", "code -999", "missing"
    QString bin(const Characteristic& each, int bin, int mostNames = 8) const;
    /// For an axis, along which each range starts where the last ended: "≤ 200".
    QString shortBin(const Characteristic& each, int bin) const;
    /// "BAD = 0"
    QString outcome(int label) const;
    QString goodOutcome() const { return outcome(1 - card_->parts().badClass); }
    /// What more points mean, and how they turn into odds.
    QString scale() const;
    /// Why it is not on the card, in a few words and in a sentence.
    QString shortReason(const LeftOut& leftOut) const;
    QString reason(const LeftOut& leftOut) const;
    /// What is odd about the points of one that is on the card; empty if nothing is.
    QString caution(const Characteristic& each) const;
    /// Its share of the rows and its rate, on a line for each sample.
    QString bandFigures(const ScoreBand& band, const SegmentSums& whole) const;

private:
    QString categories(const Characteristic& each, int bin, int mostNames) const;

    ExperimentPtr experiment_;
    std::shared_ptr<const Scorecard> card_;
    PointDecisions decisions_;
    Style style_;
};

/// The bins worth a line: all but an empty one of missing values.
std::vector<int> shownBins(const Binning& binning);
/// "+12", "0", "-7"
QString signedPoints(int points);
/// "-30 to +12"
QString pointRangeText(const Characteristic& each);
/// "600 or more", "580 to 599", "under 580"
QString bandText(const ScoreBand& band);

} // namespace coppice
