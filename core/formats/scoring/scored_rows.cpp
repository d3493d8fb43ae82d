#include "core/formats/scoring/scored_rows.h"

#include "core/analysis/monitoring/alignment.h"
#include "core/analysis/monitoring/column_matches.h"
#include "core/data/matching.h"
#include "core/data/numbers.h"
#include "core/data/reshaping.h"
#include "core/recipe/preparation.h"
#include "core/tree/router.h"

#include <QHash>

#include <set>

namespace coppice {

namespace {

Features spelledFeaturesOf(const Model& model, const Table& prepared, const Table& training) {
    const std::vector<int> places = matchNames(prepared.names(), training.names());
    QHash<QString, ColumnPtr> counterparts;
    for (std::size_t index = 0; index < places.size(); ++index)
        if (places[index] >= 0)
            counterparts.insert(training.columns[index]->name, prepared.columns[places[index]]);
    Features features;
    for (const ColumnPtr& feature : model.features())
        features.push_back(counterparts.value(feature->name));
    return features;
}

/// By position among `names`.
std::vector<bool> columnsReadBy(const Model& model, const Table& training, const QStringList& names) {
    QStringList sources;
    for (const ColumnPtr& feature : model.requiredFeatures())
        sources << sourceNames(training, feature->name);
    sources.removeDuplicates();
    std::vector<bool> read(names.size());
    for (const int place : matchNames(names, sources))
        if (place >= 0)
            read[place] = true;
    return read;
}

/// The table with the codes that a correction made missing. Null if there are none.
TablePtr withMissingCodes(const Table& table) {
    if (!table.source)
        return nullptr;
    std::shared_ptr<Table> restored;
    for (const Correction& correction : table.source->corrections) {
        if (correction.kind != missingCodesKind || !correction.isOn)
            continue;
        const QString name = preparedName(table, correction.column);
        const qsizetype place = table.names().indexOf(name);
        if (place < 0 || std::ranges::any_of(
                             recipeOf(table),
                             [&](const Step& step) {
                                 return step.kind != Step::Kind::Rename &&
                                        matchName({correction.column, name}, step.column) >= 0;
                             }))
            continue;
        const ColumnPtr read = table.source->column(correction.column);
        const auto column = std::make_shared<Column>(
            table.rowCount() < read->size() ? *withRows(*read, table.preparation->rows) : *read);
        column->name = name;
        restored = restored ? restored : std::make_shared<Table>(table);
        restored->columns[place] = column;
    }
    return restored;
}

} // namespace

ScoredRows::ScoredRows(const Analysis& analysis, const ModelResult& result, const Table& table, Progress& progress,
                       const ColumnMatches& more)
    : experiment_(*analysis.experiment), result_(result), strategy_(strategyOf(analysis)), table_(table),
      tree_(result.tree().get()), withCodes_(withMissingCodes(table)), prepared_(experiment_.table),
      aligned_(experiment_.table), spelled_(result.model->features()),
      read_(columnsReadBy(*result.model, *experiment_.table, table.names())) {
    if (const Table& training = *experiment_.table; &table != &training) {
        prepared_ = prepare(analysis, more);
        aligned_ = alignTable(*prepared_, training, result.model->requiredFeatures(), notes_);
        spelled_ = spelledFeaturesOf(*result.model, *prepared_, training);
    }
    rules_ = firstRulesIn(strategy_, *prepared_, progress);
    if (tree_) {
        leaves_ = leavesOf(*tree_, codedFeatures(), allRows(table.rowCount()));
        for (int id = 0; id < tree_->size(); ++id)
            ofNode_.push_back(tree_->score(id, experiment_.positive));
    } else {
        predictions_ = result.model->predict(*aligned_, allRows(table.rowCount()), experiment_.positive, progress);
    }
    findUnknownValues();
}

TablePtr ScoredRows::prepare(const Analysis& analysis, const ColumnMatches& more) {
    const Table& training = *experiment_.table;
    const Table& source = table_.source ? *table_.source : table_;
    const TablePtr matched = withMatches(source, analysis, more);
    if (!table_.source)
        read_ = columnsReadBy(*result_.model, training, matched->names());
    auto prepared =
        std::make_shared<Table>(*preparedLike(training, *matched, Replay::EveryRow, result_.model->requiredFeatures()));
    for (const QString& note : prepared->notes.mid(source.notes.size()))
        notes_.push_back({note});
    if (table_.rowCount() < source.rowCount())
        for (ColumnPtr& column : prepared->columns)
            column = withRows(*column, table_.preparation->rows);
    return prepared;
}

void ScoredRows::findUnknownValues() {
    unknown_ = std::make_unique<UnknownValues>(experiment_, *result_.model, *aligned_);
    const UnknownValues& unknown = *unknown_;
    const std::int64_t rows = table_.rowCount();
    if ((table_.source ? table_.source.get() : &table_) != sourceOf(experiment_.table).get())
        misfits_ = unknown.misfits(allRows(rows));
    std::set<int> features;
    std::int64_t count = 0;
    for (Row row = 0; row < rows; ++row) {
        if (!unknown.mayHold(row))
            continue;
        const std::vector<int> own = unknown.featuresOf(row, tree_, tree_ ? leaf(row) : 0);
        if (own.empty())
            continue;
        features.insert(own.begin(), own.end());
        checked_.resize(rows);
        checked_[row] = true;
        ++count;
    }
    if (count == 0)
        return;
    QStringList names;
    for (const int feature : features)
        names << quoted(result_.model->features()[feature]->name);
    QString note = plural("%n rows are scored by a value that training never had, in %1. The check column names it.",
                          "%n row is scored by a value that training never had, in %1. The check column names it.",
                          static_cast<double>(count))
                       .arg(listText(names));
    if (hasDecisions())
        note += ' ' + (strategy_.fallback.isEmpty() ? tr("Such a row gets no decision.")
                                                    : tr("Such a row gets %1.").arg(quoted(strategy_.fallback)));
    notes_.push_back({note});
}

int ScoredRows::label(Row row) const {
    if (tree_)
        return tree_->classCount > 0 ? tree_->majority(leaf(row)) : missingLabel;
    return predictions_.labels.empty() ? missingLabel : predictions_.labels[row];
}

QString ScoredRows::check(Row row) const {
    QStringList parts;
    if (needsCheck(row))
        for (const int feature : unknown_->featuresOf(row, tree_, tree_ ? leaf(row) : 0))
            parts << unknown_->text(feature, row, *spelled_[feature]);
    return parts.join(QStringLiteral("; "));
}

QString ScoredRows::decision(Row row) const {
    if (!rules_.empty() && rules_[row] >= 0)
        return strategy_.firstRules[rules_[row]].decision;
    if (needsCheck(row) || std::isnan(score(row)))
        return strategy_.fallback;
    const ModelDecisions& own = decisionsOf(result_);
    return tree_ ? tree_->nodes[leaf(row)].decision : own.bands.value(own.bandOf(score(row)));
}

bool ScoredRows::hasDecisions() const {
    return makesDecisions(result_) || !strategy_.firstRules.empty();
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

} // namespace coppice
