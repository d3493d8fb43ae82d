#include "core/analysis/wording/score_words.h"

#include "core/metrics/cutoff.h"
#include "core/models/score_model.h"
#include "core/models/scorecard/scorecard.h"

namespace coppice {
namespace {

const Scorecard* asScorecard(const ModelPtr& model) {
    return dynamic_cast<const Scorecard*>(model.get());
}

/// From rank 1 up; empty unless the model is a column of grades.
QStringList gradesOf(const ModelPtr& model) {
    const auto* score = dynamic_cast<const ScoreModel*>(model.get());
    return score ? score->grades() : QStringList();
}

} // namespace

ScoreWords::ScoreWords(const ModelResult& result)
    : model_(result.model), positive_(result.experiment->positive), experiment_(result.experiment) {}

bool ScoreWords::arePoints() const {
    return asScorecard(model_) != nullptr;
}

bool ScoreWords::areGrades() const {
    return !gradesOf(model_).isEmpty();
}

QString ScoreWords::title() const {
    return arePoints() ? tr("Points") : areGrades() ? tr("Grade") : tr("Score");
}

double ScoreWords::number(double score) const {
    if (const Scorecard* card = asScorecard(model_))
        return std::round(card->pointsAtScore(score, positive_));
    return model_ && model_->ranksAscending() ? 0.0 - score : score;
}

double ScoreWords::scoreOfNumber(double number) const {
    if (const Scorecard* card = asScorecard(model_))
        return card->scoreAt(number, positive_);
    return this->number(number);
}

std::optional<double> ScoreWords::scoreOfGrade(const QString& name) const {
    const int place = matchName(gradesOf(model_), name.trimmed());
    return place < 0 ? std::nullopt : std::optional(scoreOfNumber(place + 1));
}

QString ScoreWords::text(double score) const {
    return areGrades() ? gradesOf(model_).value(static_cast<int>(number(score)) - 1) : exactText(number(score));
}

QString ScoreWords::cutoff(const Ranking& ranking, double share) const {
    const double last = cutoffAt(ranking, share).threshold;
    if (std::isinf(last))
        return tr("any score, or none");
    if (isPlain())
        return (model_ && model_->ranksAscending() ? tr("score ≤ %1") : tr("score ≥ %1"))
            .arg(text(shortThreshold(ranking, share)));
    if (const Scorecard* card = asScorecard(model_))
        return (card->parts().badClass == positive_ ? tr("%1 points or fewer") : tr("%1 points or more"))
            .arg(text(last));
    const Sample& sample = *(experiment_->training ? experiment_->training : experiment_->holdout);
    if (sample.target->classCount() != 2)
        return (model_->ranksAscending() ? tr("%1 or below") : tr("%1 or above")).arg(text(last));
    return (evidentGoodClass(*sample.target, positive_, sample.rows) == positive_ ? tr("%1 or better")
                                                                                  : tr("%1 or worse"))
        .arg(text(last));
}

} // namespace coppice
