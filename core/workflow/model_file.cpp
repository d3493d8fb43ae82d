#include "core/workflow/model_file.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/column_matches.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/targets.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/corrections/exclusions.h"
#include "core/corrections/kinds.h"
#include "core/recipe/preparation.h"
#include "core/strategy/strategy.h"
#include "core/tree/column_facts.h"

#include <QFileInfo>

#include <set>

namespace coppice {
namespace {

/// Enough for shares to a tenth of a percent, and for each column to be stored compressed.
constexpr int leastStandIns = 1100;

/// Each category that the rows have, about as often.
void fillCategories(Column& standIn, const Column& column, const Rows& rows) {
    std::vector<std::int64_t> counts(column.categories.size() + 1);
    for (const Row row : rows)
        ++counts[column.codes[row] + 1];
    const auto commonest = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    std::ranges::fill(standIn.codes, commonest - 1);
    auto next = standIn.codes.begin();
    for (int slot = 0; slot < std::ssize(counts); ++slot)
        if (counts[slot] > 0)
            next = std::fill_n(next, 1 + counts[slot] * leastStandIns / std::ssize(rows), slot - 1);
}

/// Quantiles, rising and then missing as often as in the rows. With `isExhaustive` they are the distinct values.
void fillNumbers(Column& standIn, const ColumnPtr& column, const Rows& rows, bool isExhaustive) {
    constexpr std::size_t steps = 20;
    std::vector<double> values;
    for (const Row row : rows)
        if (!column->isMissing(row))
            values.push_back(column->numbers[row]);
    if (values.empty())
        return;
    const std::size_t size = standIn.numbers.size();
    const std::size_t blanks =
        values.size() == rows.size() ? 0 : std::max<std::size_t>(1, size - size * values.size() / rows.size());
    const std::size_t present = std::max(steps + 1, size - blanks);
    std::ranges::sort(values);
    if (isExhaustive)
        values.erase(std::unique(values.begin(), values.end()), values.end());
    for (std::size_t index = 0; index < (isExhaustive ? size : present); ++index)
        standIn.numbers[index] =
            values[isExhaustive ? index % values.size() : index * (steps + 1) / present * (values.size() - 1) / steps];
    // Thresholds of whole numbers are worded differently, so a column must not pass for one by chance.
    if (!isExhaustive && column->type == ColumnType::Number && !wholeRangeOf(column))
        standIn.numbers[present / 2] = std::floor(standIn.numbers[present / 2]) + 0.5;
}

/// What scoring needs of the corrections. Their words may quote a cell, and their groups need the rows.
Corrections withoutEvidence(const Corrections& corrections) {
    Corrections bare;
    for (const Correction& each : corrections) {
        const bool listsCodes = each.kind == missingCodesKind || each.kind == noOutcomeKind;
        if (each.rows.empty() && !isQuestion(each) &&
            (listsCodes || kindOf(each).effect != CorrectionKind::Effect::Samples))
            bare.push_back({.kind = each.kind,
                            .column = each.column,
                            .text = quoted(each.column) + ": " + tr(kindOf(each).title) + '.',
                            .isOn = each.isOn,
                            .values = listsCodes ? each.values : QStringList(),
                            .codeColumn = each.codeColumn});
    }
    return bare;
}

/// Makes tables in which no row is anyone's: each column is filled apart from the others.
class StandIns {
public:
    StandIns(const Experiment& experiment, const Features& read) : experiment_(experiment) {
        const Table& table = *experiment.table;
        const TablePtr source = sourceOf(experiment.table);
        described_ = {read.begin(), read.end()};
        described_.insert(experiment.target->column);
        for (const ColumnPtr& column : std::set(described_))
            for (const ColumnPtr& origin : source->columnsNamed(sourceNames(table, column->name)))
                if (origin->name == column->name || !origin->isCategory() || exclusionOf(*origin) == Exclusion::None)
                    described_.insert(origin);
        size_ = leastStandIns + 1 + experiment.target->classCount();
        for (const ColumnPtr& column : described_)
            size_ = std::max<std::size_t>(size_, leastStandIns + 1 + column->categories.size());
    }

    /// `rows` are those of `table` that the model learned from.
    std::shared_ptr<Table> of(const Table& table, const Rows& rows) const {
        auto standIns = std::make_shared<Table>();
        standIns->path = table.fileName();
        standIns->options = table.options;
        standIns->options.sheet.clear();
        standIns->options.query.clear();
        for (AddedTable& added : standIns->options.added)
            added.path = added.fileName();
        standIns->dialect = table.dialect;
        standIns->labels = table.labels;
        standIns->isCorrected = table.isCorrected;
        standIns->corrections = withoutEvidence(correctionsOf(table));
        for (const ColumnPtr& column : table.columns) {
            standIns->columns.push_back(standInFor(column, rows));
            if (described_.contains(column) && table.codeOrders.contains(column->name))
                standIns->codeOrders.insert(column->name, table.codeOrders[column->name]);
        }
        return standIns;
    }

private:
    ColumnPtr standInFor(const ColumnPtr& column, const Rows& rows) const {
        const bool isDescribed = described_.contains(column);
        auto standIn = std::make_shared<Column>(Column{column->name, column->type, {}, {}, {}});
        standIn->hadZones = column->hadZones;
        standIn->percent = column->percent;
        if (isDescribed) {
            standIn->categories = column->categories;
            standIn->aliases = column->aliases;
            if (column->unread)
                standIn->unread = std::make_shared<Column>(Column{{},
                                                                  ColumnType::Category,
                                                                  {},
                                                                  Buffer<std::int32_t>(size_, missingCode),
                                                                  column->unread->categories});
        }
        if (column->isCategory())
            standIn->codes.assign(size_, missingCode);
        else
            standIn->numbers.assign(size_, missingNumber);

        const bool isTarget = column == experiment_.target->column;
        const Rows& known = isTarget ? allRows(column->size()) : rows;
        if (column->name == experiment_.settings.weights.column && !isDescribed)
            for (std::size_t index = 0; index < size_; ++index)
                standIn->numbers[index] = 1.0 + static_cast<double>(index % 2);
        else if (isDescribed && column->isCategory())
            fillCategories(*standIn, *column, known);
        else if (isDescribed)
            fillNumbers(*standIn, column, known, isTarget && !experiment_.target->isRegression());
        return standIn;
    }

    const Experiment& experiment_;
    std::set<ColumnPtr> described_;
    std::size_t size_ = 0;
};

/// A tree goes without the branches that pruning took from it, which may split on other columns.
ModelPtr inUse(const ModelResult& result) {
    const TreePtr tree = result.tree();
    return tree ? std::make_shared<TreeModel>(tree, std::make_shared<PruningPath>(tree), 0) : result.model;
}

} // namespace

Project modelFileOf(const AnalysisPtr& analysis, const Style& style) {
    const ModelResult& result = analysis->current();
    const Experiment& original = *result.experiment;
    if (result.learner->embedsRows)
        throw Error(tr("%1 is made of some of its training rows, so it cannot be handed on without them. Choose "
                       "another model, or save the project.")
                        .arg(quoted(result.title())));
    const Rows& rows = (original.training ? original.training : original.holdout)->rows;
    Rows sourceRows(rows.size());
    std::ranges::transform(rows, sourceRows.begin(), [&](Row row) { return sourceRow(*original.table, row); });
    Features read = result.asTree() ? result.model->requiredFeatures() : result.model->features();
    std::ranges::copy(firstRuleColumns(strategyOf(*analysis), *original.table), std::back_inserter(read));
    const StandIns standIns(original, read);

    // A filter plays no part in scoring, and may name the very customers that it leaves out.
    Recipe recipe = recipeOf(*original.table);
    std::erase_if(recipe, [](const Step& step) { return step.kind == Step::Kind::Filter; });
    Progress brief;
    auto table = std::make_shared<Table>(
        *prepared(standIns.of(*sourceOf(original.table), sourceRows), recipe, Fit::Columns, brief));
    table->notes.clear();
    const Features exact = standIns.of(*original.table, rows)->columnsLike(table->columns);
    for (std::size_t index = 0; index < exact.size(); ++index)
        if (exact[index] && exact[index]->type != ColumnType::Ordered)
            table->columns[index] = exact[index];

    auto experiment = std::make_shared<Experiment>(original);
    experiment->table = table;
    experiment->absentRows = original.absentRows.value_or(static_cast<int>(rows.size()));
    experiment->settings.holdout = {};
    experiment->settings.amount.clear();
    experiment->settings.folds = 0;
    experiment->notes.clear();
    experiment->dropped = 0;
    experiment->corrections = withoutEvidence(original.corrections);
    experiment->target =
        correctedTargetAgain(*table, experiment->settings, original.target->task, experiment->corrections);
    experiment->training = std::make_shared<Sample>(Role::Training, table, experiment->target,
                                                    knownRows(*experiment->target), original.positive);
    experiment->holdout = nullptr;

    auto alone = std::make_shared<Analysis>();
    alone->startFrom(experiment);
    alone->models = {{.name = result.name,
                      .learner = result.learner,
                      .model = inUse(result),
                      .experiment = experiment,
                      .keptFrom = result.keptFrom,
                      .decisions = result.decisions}};
    alone->matches = analysis->matches;
    auto deciding = std::make_shared<Strategy>();
    deciding->firstRules = strategyOf(*analysis).firstRules;
    deciding->fallback = strategyOf(*analysis).fallback;
    alone->strategy = deciding;
    Project project{table, experiment->settings, alone};
    project.setUp.models.front().name = result.name;
    project.presentation.style = style;
    project.presentation.style.slideTemplate.clear(); // the file holds no path
    return project;
}

void requireRows(const Project& project, const QString& path) {
    if (project.analysis && !project.analysis->experiment->holdsRows())
        throw Error(tr("%1 holds a model without its rows. It can score a table, be drawn and give SQL; for anything "
                       "else, use the project that it came from.")
                        .arg(QFileInfo(path).fileName()));
}

} // namespace coppice
