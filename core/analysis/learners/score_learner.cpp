#include "core/analysis/analysis.h"
#include "core/analysis/learners/learner.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/data/limits.h"
#include "core/models/score_model.h"
#include "core/recipe/preparation.h"

namespace coppice {
namespace {

void requireProbabilities(const Column& column, const Table& table, const Target& target) {
    if (target.isRegression())
        throw Error(tr("%1 is predicted as a number, so %2 cannot be its probability. Make it a plain score.")
                        .arg(quoted(target.column->name), quoted(column.name)));
    if (column.type != ColumnType::Number)
        throw Error(
            tr("%1 is not read as numbers, so it holds no probabilities. Make it a plain score, or change its type.")
                .arg(quoted(column.name)));
    const auto stray = std::ranges::find_if(column.numbers, [](double value) { return value < 0 || value > 1; });
    if (stray != column.numbers.end())
        throw Error(tr("%1 is %2 in row %3, and a probability lies from 0 to 1. If it is in percent, derive a column "
                       "that divides it by 100; otherwise make it a plain score.")
                        .arg(quoted(column.name), exactText(*stray),
                             countText(sourceRow(table, static_cast<Row>(stray - column.numbers.begin())) + 1.0)));
}

Features scoreColumn(const Experiment& experiment, Notes& notes) {
    const Table& table = *experiment.table;
    const ScoreChoice& score = experiment.settings.score;
    const ColumnPtr& column = table.column(score.column);
    if (score.isProbability)
        requireProbabilities(*column, table, *experiment.target);
    if (!score.grade.isEmpty())
        table.column(score.grade); // throws if it is absent
    if (!column->isCategory())
        return {column};
    if (column->categories.size() > limits::orderedValues)
        throw Error(tr("%1 holds more than %2 categories, and a score must be a number or a grade. Choose another "
                       "column, or check how this one was read.")
                        .arg(quoted(column->name), countText(limits::orderedValues)));
    notes.push_back({tr("The score %1 holds categories, which rank from low to high as %2. If that is wrong, put "
                        "them in order.")
                         .arg(quoted(column->name), listText(inNaturalOrder(*column), 8))});
    return {column};
}

ModelPtr makeScore(const Experiment& experiment, Progress& /*progress*/) {
    return std::make_shared<ScoreModel>(experiment.features.front(), experiment.settings.score.ascending);
}

QString describeScore(const Experiment& /*experiment*/, const ModelResult& result) {
    return (result.model->ranksAscending() ? tr("%1, low values first") : tr("%1, high values first"))
        .arg(result.model->features().front()->name);
}

QCborMap writeScore(const Model& model, codec::Encoder& /*encoder*/) {
    return {{"ascending", model.ranksAscending()}};
}

ModelPtr readScore(const codec::Field& field, const Features& features, const Experiment& /*experiment*/,
                   Progress& /*progress*/) {
    return std::make_shared<ScoreModel>(features.front(), field["ascending"].flag());
}

} // namespace

const Learner& scoreLearner() {
    static const Learner learner{.key = "score",
                                 .scoresTrainingAlike = true,
                                 .givenColumns = scoreColumn,
                                 .train = makeScore,
                                 .describe = describeScore,
                                 .write = writeScore,
                                 .read = readScore};
    return learner;
}

} // namespace coppice
