#include "core/formats/description.h"

#include "core/analysis/narrative.h"
#include "core/base/parallel.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace coppice {
namespace {

class CommandLine {
public:
    void add(const QString& word) { words_ << shellWord(word); }
    void add(const char* flag, const QString& value) {
        words_ << flag + QString(value.startsWith('-') ? '=' : ' ') + shellWord(value);
    }
    QString text() const { return words_.join(' '); }

private:
    QStringList words_;
};

void addImportFlags(const ImportOptions& options, CommandLine& line) {
    const Dialect& dialect = options.dialect;
    if (!dialect.encoding.isEmpty())
        line.add("--encoding", dialect.encoding);
    if (dialect.separator)
        line.add("--separator", dialect.separator == '\t' ? QString("tab") : QString(QChar(*dialect.separator)));
    if (dialect.decimal)
        line.add("--decimal", QChar(*dialect.decimal));
    if (dialect.skipRows)
        line.add("--skip-rows", QString::number(*dialect.skipRows));
    if (dialect.header)
        line.add("--header", *dialect.header ? "yes" : "no");
    if (dialect.dateOrder)
        line.add("--date-order", dialect.dateOrder == DateOrder::DayFirst ? "dmy" : "mdy");
    for (const QString& marker : options.missing)
        line.add("--missing", marker);
    for (const auto& [name, type] : options.types.asKeyValueRange())
        line.add(type == ColumnType::Category ? "--categorical"
                 : type == ColumnType::Date   ? "--date"
                                              : "--numeric",
                 name);
    if (options.keepAllRows)
        line.add("--keep-all-rows");
}

void addTrainingFlags(const Experiment& experiment, CommandLine& line) {
    const Settings& settings = experiment.settings;
    const QStringList features = experiment.featureNames();
    for (const QString& list : features.filter(",").isEmpty() ? QStringList(features.join(',')) : features)
        line.add("--features", list);
    if (settings.holdout.file.isEmpty()) {
        line.add("--test-fraction",
                 exactText(experiment.holdout ? settings.holdout.fraction.value_or(usualHoldout) : 0));
        line.add("--split", settings.holdout.sampling == Sampling::Shuffle ? "shuffle" : "stratified");
    } else {
        line.add("--test-file", QFileInfo(settings.holdout.file).fileName());
    }
    line.add("--seed", QString::number(settings.seed));
    for (const ModelKind kind : settings.models)
        line.add("--model", kindKey(kind));
    if (experiment.growing.criterion == Criterion::Entropy)
        line.add("--criterion", "entropy");
    if (settings.trains(ModelKind::Tree)) {
        line.add("--branches", settings.tree.multiway ? "multiway" : "binary");
        line.add("--max-depth", QString::number(experiment.growing.maxDepth));
        line.add("--min-leaf", QString::number(experiment.growing.minLeaf));
        line.add("--prune", experiment.prune ? "cv" : "none");
        line.add("--max-leaves", QString::number(settings.tree.maxLeaves));
    }
    if (settings.trains(ModelKind::Forest)) {
        line.add("--trees", QString::number(settings.forest.trees));
        line.add("--forest-min-leaf", QString::number(settings.forest.minLeaf));
    }
}

QString treeRecipe(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    const GrowOptions& growing = experiment.growing;
    const TreeModel& model = *analysis.tree()->asTree();
    const int maxLeaves = experiment.settings.tree.maxLeaves;
    QStringList parts = {
        criterionName(growing.criterion), growing.multiway ? tr("one branch per category") : tr("binary branches"),
        growing.maxDepth > 0 ? tr("depth at most %1").arg(growing.maxDepth) : tr("no depth limit"),
        tr("leaves of at least %1").arg(rowsText(growing.minLeaf)),
        experiment.prune ? tr("pruned by 5-fold cross-validation to at most %1").arg(leavesText(maxLeaves))
                         : tr("not pruned")};
    if (model.step() != (experiment.prune ? model.path()->bestStep(maxLeaves) : 0))
        parts << tr("then set by hand to the subtree of %1").arg(leavesText(model.path()->steps[model.step()].leaves));
    QStringList edited;
    for (int id = 0; id < model.tree()->size(); ++id)
        if (model.tree()->nodes[id].edited)
            edited << QString::number(id);
    if (!edited.isEmpty())
        parts << tr("edited by hand at node %1").arg(listText(edited, 50));
    return parts.join(", ");
}

} // namespace

std::vector<ColumnSummary> summariseColumns(const Table& table) {
    std::vector<ColumnSummary> summaries(table.columns.size());
    parallelFor(table.columnCount(), [&](std::int64_t index) { summaries[index] = summarise(*table.columns[index]); });
    return summaries;
}

Grid columnGrid(const Table& table, const std::vector<ColumnSummary>& summaries) {
    std::vector<std::vector<Grid::Cell>> rows;
    for (int index = 0; index < table.columnCount(); ++index) {
        const Column& column = *table.columns[index];
        const ColumnSummary& summary = summaries[index];
        QStringList values;
        for (const CategoryCount& count : std::span(summary.top).first(std::min<std::size_t>(3, summary.top.size())))
            values << QStringLiteral("%1 (%2)").arg(quoted(column.categories.text(count.code)), countText(count.rows));
        if (!std::isnan(summary.min))
            values << tr("%1 to %2").arg(column.valueText(summary.min), column.valueText(summary.max));
        if (!std::isnan(summary.min) && column.type == ColumnType::Number)
            values << tr("mean %1").arg(numberText(summary.mean, 6));
        rows.push_back({{column.name},
                        {typeKey(column.type)},
                        {countText(summary.missing)},
                        {countText(summary.distinct)},
                        {values.join(", ")}});
    }
    return Grid::of(
        {{tr("Column"), {}, true}, {tr("Type"), {}, true}, {tr("Missing")}, {tr("Distinct")}, {tr("Values"), {}, true}},
        std::move(rows));
}

Grid settingsGrid(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    const Settings& settings = experiment.settings;
    std::vector<std::vector<Grid::Cell>> rows;
    const auto add = [&](const QString& name, const QString& value) { rows.push_back({{name}, {value}}); };
    add(tr("Table"), experiment.table->fileName());
    add(tr("Target"), (experiment.target->isRegression() ? tr("%1 (regression)") : tr("%1 is the positive class"))
                          .arg(outcomeText(experiment)));
    if (experiment.training) {
        add(tr("Features"), experiment.featureNames().join(", "));
        add(tr("Rows"), tr("%1 training, %2 holdout, %3 dropped")
                            .arg(countText(experiment.training->rows.size()),
                                 countText(experiment.holdout ? experiment.holdout->rows.size() : 0),
                                 countText(experiment.dropped)));
        add(tr("Sampling"), tr("%1, seed %2").arg(holdoutText(experiment), QString::number(settings.seed)));
    } else {
        add(tr("Rows"), tr("%1 charted, %2 dropped")
                            .arg(countText(experiment.holdout->rows.size()), countText(experiment.dropped)));
    }
    if (analysis.tree())
        add(tr("Decision tree"), treeRecipe(analysis));
    if (settings.trains(ModelKind::Forest))
        add(tr("Random forest"), tr("%1 trees, leaves of at least %2")
                                     .arg(countText(settings.forest.trees), rowsText(settings.forest.minLeaf)));
    if (settings.trains(ModelKind::Svm))
        add(tr("SVM"), tr("RBF kernel, C = 1, gamma = 1 / encoded columns"));
    for (const ScoreChoice& score : settings.scores)
        add(tr("Score"),
            (score.ascending ? tr("%1, low values first") : tr("%1, high values first")).arg(score.column));
    return Grid::of({{tr("Setting"), {}, true}, {tr("Value"), {}, true}}, std::move(rows));
}

QString shellWord(QString word) {
    static const QRegularExpression plain("^[A-Za-z0-9_.,/-]+\\z");
    return plain.match(word).hasMatch() ? word : '\'' + word.replace('\'', "'\\''") + '\'';
}

QString commandLineOf(const Analysis& analysis) {
    const Experiment& experiment = *analysis.experiment;
    CommandLine line;
    for (const QString& word :
         {QString("coppice"), QString(experiment.training ? "train" : "cap"), experiment.table->fileName()})
        line.add(word);
    addImportFlags(experiment.table->options, line);
    line.add("--target", experiment.target->column->name);
    line.add("--task", experiment.target->isRegression() ? "regress" : "classify");
    if (!experiment.target->isRegression())
        line.add("--positive", experiment.target->classes[experiment.positive]);
    if (experiment.training)
        addTrainingFlags(experiment, line);
    for (const ScoreChoice& score : experiment.settings.scores)
        line.add(score.ascending ? "--ascending-score" : "--score", score.column);
    return line.text();
}

} // namespace coppice
