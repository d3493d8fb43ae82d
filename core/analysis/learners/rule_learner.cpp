#include "core/analysis/analysis.h"
#include "core/analysis/learners/learner.h"
#include "core/base/text.h"
#include "core/recipe/evaluation.h"

namespace coppice {
namespace {

/// A category that training never saw is not missing: it differs from every one that a formula can name.
Table withUnseenCategories(Features columns) {
    for (ColumnPtr& column : columns) {
        if (std::ranges::find(column->codes, unseenCode) == column->codes.end())
            continue;
        auto widened = std::make_shared<Column>(*column);
        std::ranges::replace(widened->codes, unseenCode, widened->categories.size());
        widened->categories.append("\U0010FFFF"); // it sorts after all others
        column = widened;
    }
    Table table;
    table.columns = std::move(columns);
    return table;
}

/// Ranks rows by a formula, highest first. A condition scores 1 where it is true, and 0 even where it is unknown.
class RuleModel : public Model {
public:
    RuleModel(Features columns, QString formula) : Model(std::move(columns)), formula_(std::move(formula)) {}

    bool predictsOutcome() const override { return false; }
    Predictions predict(const Table& table, Rows rows, int /*positive*/, Progress& progress) const override {
        const Formula formula = parseValue(formula_, withUnseenCategories(featuresIn(table)));
        const bool isCondition = formula.terms.back().operation == Operation::AsNumber;
        const ColumnPtr values = computeColumn(formula, {}, progress);
        Buffer<double> scores(rows.size());
        std::ranges::transform(rows, scores.begin(), [&](Row row) {
            return isCondition && values->isMissing(row) ? 0 : values->numbers[row];
        });
        return {std::move(rows), std::move(scores), {}};
    }

private:
    QString formula_;
};

Features ruleColumns(const Experiment& experiment, Notes& notes) {
    const QString& text = experiment.settings.rule;
    const Formula formula = parseValue(text, *experiment.table);
    Features columns;
    for (const Term& term : formula.terms)
        if (term.column && std::ranges::count(columns, term.column) == 0)
            columns.push_back(term.column);
    if (columns.empty() || formula.terms.back().type != ValueType::Number)
        throw Error(
            tr("The rule %1 does not rank rows. Give a condition or a number, made from columns.").arg(quoted(text)));
    if (std::ranges::count(columns, experiment.target->column) > 0)
        throw Error(tr("The rule %1 reads the target, which is not known when a row is scored. Use other columns.")
                        .arg(quoted(text)));
    for (const QString& warning : formula.warnings)
        notes.push_back({warning});
    std::ranges::sort(columns, {}, &Column::name);
    return columns;
}

ModelPtr makeRule(const Experiment& experiment, Progress& /*progress*/) {
    return std::make_shared<RuleModel>(experiment.features, experiment.settings.rule);
}

ModelPtr readRule(const codec::Field& /*field*/, const Features& /*features*/, const Experiment& experiment,
                  Progress& /*progress*/) {
    Notes alreadyStored;
    return std::make_shared<RuleModel>(ruleColumns(experiment, alreadyStored), experiment.settings.rule);
}

} // namespace

const Learner& ruleLearner() {
    static const Learner learner{
        .key = "rule",
        .title = QT_TR_NOOP("Rule"),
        .nameInSentence = QT_TR_NOOP("the rule"),
        .scoresTrainingAlike = true,
        .givenColumns = ruleColumns,
        .train = makeRule,
        .describe = [](const Experiment& experiment,
                       const ModelResult&) { return tr("%1, high values first").arg(experiment.settings.rule); },
        .write = [](const Model&, codec::Encoder&) { return QCborMap(); },
        .read = readRule};
    return learner;
}

} // namespace coppice
