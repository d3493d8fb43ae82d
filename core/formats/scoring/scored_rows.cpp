#include "core/formats/scoring/scored_rows.h"

#include "core/analysis/monitoring/alignment.h"
#include "core/analysis/monitoring/column_matches.h"
#include "core/base/sort.h"
#include "core/data/matching.h"
#include "core/data/numbers.h"
#include "core/recipe/preparation.h"
#include "core/tree/router.h"

#include <QHash>

namespace coppice {

ScoredRows::ScoredRows(const Analysis& analysis, const ModelResult& result, const Table& table, Progress& progress,
                       const ColumnMatches& more)
    : experiment_(*analysis.experiment), result_(result), table_(table), tree_(result.tree().get()),
      prepared_(experiment_.table), aligned_(experiment_.table) {
    if (const Table& training = *experiment_.table; &table != &training) {
        prepared_ = preparedLike(training, *withMatches(table, analysis, more), Replay::EveryRow,
                                 result.model->requiredFeatures());
        for (const QString& note : prepared_->notes.mid(table.notes.size()))
            notes_.push_back({note});
        aligned_ = alignTable(*prepared_, training, result.model->requiredFeatures(), notes_);
    }
    if (!tree_) {
        predictions_ = result.model->predict(*aligned_, allRows(table.rowCount()), experiment_.positive, progress);
        return;
    }
    leaves_ = leavesOf(*tree_, codedFeatures(), allRows(table.rowCount()));
    for (int id = 0; id < tree_->size(); ++id)
        ofNode_.push_back(tree_->score(id, experiment_.positive));
}

int ScoredRows::label(Row row) const {
    if (tree_)
        return tree_->classCount > 0 ? tree_->majority(leaf(row)) : missingLabel;
    return predictions_.labels.empty() ? missingLabel : predictions_.labels[row];
}

Features ScoredRows::spelledFeatures() const {
    const Table& training = *experiment_.table;
    const std::vector<int> places = matchNames(prepared_->names(), training.names());
    QHash<QString, ColumnPtr> counterparts;
    for (std::size_t index = 0; index < places.size(); ++index)
        if (places[index] >= 0)
            counterparts.insert(training.columns[index]->name, prepared_->columns[places[index]]);
    Features features;
    for (const ColumnPtr& feature : result_.model->features())
        features.push_back(counterparts.value(feature->name));
    return features;
}

Rows ScoredRows::ranked() const {
    Buffer<Keyed> scored;
    scored.reserve(table_.rowCount());
    Rows unscored;
    for (Row row = 0; row < table_.rowCount(); ++row) {
        if (std::isnan(score(row)))
            unscored.push_back(row);
        else
            scored.push_back({0.0 - score(row), row});
    }
    sortByValue(scored);
    Rows rows(scored.size());
    std::ranges::transform(scored, rows.begin(), &Keyed::index);
    rows.insert(rows.end(), unscored.begin(), unscored.end());
    return rows;
}

std::int64_t TopRows::of(std::int64_t rows) const {
    const auto all = static_cast<double>(rows);
    // 8.2% of 1,500 is 123, which a double would miss by its last digit.
    return static_cast<std::int64_t>(
        std::min(all, isPercentage ? std::floor(amount * all / 100 * (1 + 1e-14)) : amount));
}

TopRows parseTopRows(const QString& word) {
    QString digits = word.trimmed();
    const bool isPercentage = digits.endsWith('%');
    digits.chop(isPercentage ? 1 : 0);
    const NumberReadings number = readNumber(digits.trimmed().toStdString());
    // 1,500 and 1.500 are both a count, and 1,5% is a share.
    for (const std::optional<double> amount : {number.withPoint, number.withComma})
        if (amount && *amount > 0 && !number.percent && !number.currency &&
            (isPercentage ? *amount <= 100 : *amount == std::floor(*amount)))
            return {*amount, isPercentage};
    throw Error(
        tr("%1 is neither a number of rows, such as 500, nor a share up to 100%, such as 15%.").arg(quoted(word)),
        Error::Kind::Usage);
}

std::int64_t rowsScoring(const ScoredRows& scored, const Rows& ranked, double least) {
    return std::ranges::partition_point(ranked, [&](Row row) { return scored.score(row) >= least; }) - ranked.begin();
}

ListEdge edgeOf(const ScoredRows& scored, const Rows& ranked, std::int64_t taken) {
    if (taken == 0)
        return {};
    const double last = scored.score(ranked[taken - 1]);
    if (std::isnan(last))
        return {rowsScoring(scored, ranked, -HUGE_VAL), taken, std::ssize(ranked)};
    return {rowsScoring(scored, ranked, std::nextafter(last, HUGE_VAL)), taken, rowsScoring(scored, ranked, last)};
}

QString tieNote(const ListEdge& edge) {
    if (!edge.splitsTie())
        return {};
    return tr("The list ends among %1 with equal scores. It has the first %2 in the table's order, and leaves out %3 "
              "that score as high.")
        .arg(rowsText(edge.end - edge.begin), countText(edge.taken - edge.begin), countText(edge.end - edge.taken));
}

} // namespace coppice
