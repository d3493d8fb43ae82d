#include "core/formats/text/json.h"

#include "core/analysis/assessment/permutation_importance.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/monitoring/stability.h"
#include "core/analysis/study/study_corrections.h"
#include "core/analysis/study/weighting.h"
#include "core/analysis/wording/narrative.h"
#include "core/corrections/guesses.h"
#include "core/formats/grids/description.h"
#include "core/formats/text/validation_json.h"
#include "core/metrics/verdict.h"
#include "core/recipe/preparation.h"
#include "core/tree/bands.h"
#include "core/tree/conditions.h"
#include "core/tree/router.h"

#include <QJsonArray>
#include <QSet>

namespace coppice {
namespace {

QJsonObject columnJson(const Column& column, const ColumnSummary& summary) {
    const auto value = [&](double of) {
        return column.type == ColumnType::Date && !std::isnan(of) ? QJsonValue(column.valueText(of)) : numberJson(of);
    };
    QJsonArray top;
    for (const CategoryCount& count : summary.top)
        top.append(QJsonArray{column.categories.text(count.code), qint64{count.rows}});
    return {{"name", column.name},
            {"type", columnTypes().key(column.type)},
            {"missing", qint64{summary.missing}},
            {"distinct", qint64{summary.distinct}},
            {"min", value(summary.min)},
            {"max", value(summary.max)},
            {"mean", value(column.type == ColumnType::Date ? std::round(summary.mean) : summary.mean)},
            {"top", top}};
}

QJsonValue confusionJson(const Confusion& confusion, const QStringList& classes) {
    const bool withZeros = confusion.classCount() <= 100;
    QJsonObject json;
    for (int actual = 0; actual < confusion.classCount(); ++actual) {
        QJsonObject row;
        for (int predicted = 0; predicted < confusion.classCount(); ++predicted)
            if (const double rows = confusion.rows(actual, predicted); rows > 0 || withZeros)
                row.insert(classes[predicted], rows);
        json.insert(classes[actual], row);
    }
    return json.isEmpty() ? QJsonValue() : json;
}

QJsonValue scoresJson(const Experiment& experiment, const ModelResult& result, const AssessmentPtr& assessment,
                      const ValidationChoices& choices) {
    if (!assessment)
        return {};
    constexpr int mostPoints = 2000;
    const Figures& figures = assessment->figures;
    const char* verdict = verdictKey(verdictOf(figures));
    QJsonArray cap;
    for (const CurvePoint& point :
         assessment->ranking ? assessment->ranking->thinned(mostPoints) : std::vector<CurvePoint>())
        cap.append(QJsonArray{point.x, point.y});
    return QJsonObject{{"rows", figures.rows},
                       {"positives", numberJson(figures.positives)},
                       {"positive_share", numberJson(figures.positiveShare)},
                       {"accuracy", numberJson(figures.accuracy)},
                       {"accuracy_ratio", numberJson(figures.accuracyRatio)},
                       {"accuracy_ratio_interval", intervalJson(figures)},
                       {"auc", numberJson(figures.auc)},
                       {"area_ratio", numberJson(figures.areaRatio)},
                       {"captured_at_half", numberJson(figures.capturedAtHalf)},
                       {"verdict", verdict ? QJsonValue(verdict) : QJsonValue()},
                       {"ks", numberJson(figures.ks)},
                       {"rmse", numberJson(figures.rmse)},
                       {"r_squared", numberJson(figures.rSquared)},
                       {"confusion", confusionJson(assessment->confusion, assessment->sample->target->classes)},
                       {"calibration", calibrationJson(experiment, result, *assessment)},
                       {"groups", groupsJson(result, *assessment, choices)},
                       {"cap", assessment->ranking ? cap : QJsonValue()}};
}

/// In the units of the weight column, without the last digits, which are those of the weights' grid.
double givenWeight(const Target& target, double weight) {
    return target.weightUnit == 1 && !target.isWeighted() ? weight : roundToDigits(weight * target.weightUnit, 11);
}

/// The table's rows in each node, where the tree has counted their cases.
std::vector<qint64> tableRowsOf(const Tree& tree, const Experiment& experiment) {
    std::vector<qint64> rows(tree.nodes.size());
    if (!experiment.settings.weights.countsCases()) {
        std::ranges::transform(tree.nodes, rows.begin(), &Node::rows);
        return rows;
    }
    for (const std::uint32_t leaf : leavesOf(tree, tree.features, distinctRows(experiment.training->rows)))
        ++rows[leaf];
    for (int id = tree.size() - 1; id > 0; --id)
        rows[tree.nodes[id].parent] += rows[id];
    return rows;
}

QJsonObject nodeJson(const Tree& tree, int id, qint64 rows, const Experiment& experiment) {
    const Target& target = *experiment.target;
    const double score = tree.score(id, experiment.positive);
    const Node& node = tree.nodes[id];
    QJsonArray children;
    for (const int child : tree.children(id))
        children.append(child);
    QJsonObject counts;
    for (int label = 0; label < tree.classCount; ++label)
        counts.insert(target.classes[label], qint64{tree.countsOf(id)[label]});
    QJsonArray thresholds;
    for (const double threshold : thresholdsOf(node.split))
        thresholds.append(threshold);
    const auto unlessEmpty = [](const QString& text) { return text.isEmpty() ? QJsonValue() : text; };
    const SplitTest* test = node.split.test.get();
    return {{"id", id},
            {"number", tree.number(id)},
            {"name", unlessEmpty(node.name)},
            {"decision", unlessEmpty(node.isLeaf() ? node.decision : QString())},
            {"children", children},
            {"feature", node.isLeaf() ? QJsonValue() : tree.featureOf(id).name},
            {"threshold", numberJson(node.split.threshold)},
            {"thresholds", thresholds},
            {"condition", id == 0 ? QJsonValue() : branchText(tree, id, {.exact = true})},
            {"rows", rows},
            {"weight", givenWeight(target, node.weight)},
            {"counts", target.isRegression() ? QJsonValue() : counts},
            {"mean", target.isRegression() ? numberJson(node.mean) : QJsonValue()},
            {"score", numberJson(score)},
            {"prediction", target.isRegression() ? numberJson(score) : target.classes[tree.majority(id)]},
            {"chi_square", test && !test->isF() ? numberJson(test->statistic) : QJsonValue()},
            {"f_ratio", test && test->isF() ? numberJson(test->statistic) : QJsonValue()},
            {"degrees", test ? test->degrees : QJsonValue()},
            {"error_degrees", test ? numberJson(test->errorDegrees) : QJsonValue()},
            {"p_value", test ? test->pValue() : QJsonValue()},
            {"impurity", node.impurity}};
}

QJsonObject treeJson(const TreeModel& model, const Experiment& experiment, Progress& progress) {
    const Tree& tree = *model.tree();
    QJsonArray nodes;
    const std::vector<qint64> rows = tableRowsOf(tree, experiment);
    for (int id = 0; id < tree.size(); ++id)
        nodes.append(nodeJson(tree, id, rows[id], experiment));
    QJsonObject candidates;
    for (const ColumnPtr& feature : tree.features)
        candidates.insert(feature->name, QJsonValue());
    for (const Candidate& candidate :
         bestSplits(*experiment.binned, experiment.training->rows, experiment.growing, progress))
        candidates.insert(tree.features[candidate.split.feature]->name, candidate.impurity);
    QJsonArray pruning;
    for (const PruningStep& step : model.path()->steps)
        pruning.append(QJsonObject{
            {"alpha", numberJson(step.alpha)}, {"leaves", step.leaves}, {"cv_loss", numberJson(step.cvLoss)}});
    return {{"leaves", tree.leafCount()},
            {"depth", tree.depth()},
            {"nodes", nodes},
            {"root_candidates", candidates},
            {"pruning", pruning}};
}

/// Null if there are no figures.
QJsonValue byFeatureJson(const Model& model, const std::vector<double>& figures) {
    QJsonObject json;
    for (std::size_t feature = 0; feature < figures.size(); ++feature)
        json.insert(model.features()[feature]->name, numberJson(figures[feature]));
    return figures.empty() ? QJsonValue() : json;
}

/// There are no comparisons without a sample.
QJsonObject commonJson(const Analysis& analysis, const Sample* sample, const QStringList& notes,
                       const QJsonArray& models) {
    const Target& target = *analysis.experiment->target;
    QJsonArray comparisons;
    for (const Comparison& each : sample ? analysis.comparisonsOn(*sample) : std::vector<Comparison>())
        comparisons.append(
            QJsonObject{{"models", QJsonArray{analysis.models[each.first].name, analysis.models[each.second].name}},
                        {"difference", numberJson(each.difference)},
                        {"p_value", numberJson(each.pValue)}});
    return {{"target", target.column->name},
            {"positive", target.isRegression() ? QJsonValue() : target.classes[analysis.experiment->positive]},
            {"task", tasks().key(target.task)},
            {"notes", QJsonArray::fromStringList(notes)},
            {"models", models},
            {"comparisons", comparisons}};
}

/// `sample` is null for a table without outcomes.
QJsonObject judgedModelJson(const Analysis& analysis, const ModelResult& result, const Sample* sample,
                            const ValidationChoices& choices) {
    const AssessmentPtr present = sample ? result.on(*sample) : nullptr;
    QJsonObject json{{"name", result.name}, {"test", scoresJson(*analysis.experiment, result, present, choices)}};
    if (sample && sample->role != Role::NewData)
        return json;
    const AssessmentPtr before = result.on(analysis.judgedRole());
    json.insert("psi", numberJson(sample ? result.stability(*sample) : undefined));
    json.insert(
        "accuracy_ratio_change",
        numberJson(present && before ? present->figures.accuracyRatio - before->figures.accuracyRatio : undefined));
    return json;
}

QJsonArray correctionsJson(const Corrections& corrections) {
    QJsonArray items;
    for (const Correction& correction : corrections)
        items.append(QJsonObject{{"kind", correction.kind},
                                 {"column", correction.column.isEmpty() ? QJsonValue() : correction.column},
                                 {"text", correctionText(correction)}});
    return items;
}

} // namespace

QJsonObject inspectionJson(const Table& table) {
    const std::vector<ColumnSummary> summaries = summariseColumns(table);
    QJsonArray columns;
    for (int index = 0; index < table.columnCount(); ++index)
        columns.append(columnJson(*table.columns[index], summaries[index]));
    const QString target = suggestTarget(table);
    return {{"rows", qint64{table.rowCount()}},
            {"columns", columns},
            {"notes", QJsonArray::fromStringList(table.notes)},
            {"corrections", correctionsJson(madeAmong(correctionsOf(table)))},
            {"suggested_target", target.isEmpty() ? QJsonValue() : target}};
}

QJsonObject trainingJson(const Analysis& analysis, Progress& progress, const ValidationChoices& choices) {
    const Experiment& experiment = *analysis.experiment;
    QJsonArray models;
    for (const ModelResult& result : analysis.models)
        models.append(QJsonObject{
            {"name", result.name},
            {"kind", result.learner->key},
            {"features", QJsonArray::fromStringList(result.experiment->featureNames())},
            {"train", scoresJson(experiment, result, result.on(Role::Training), choices)},
            {"test", scoresJson(experiment, result, result.on(Role::Holdout), choices)},
            {"cross_validated", foldsJson(result)},
            {"importance", byFeatureJson(*result.model, result.model->importance())},
            {"permutation_importance",
             byFeatureJson(*result.model, permutationImportance(*result.model, analysis.judgedSample(),
                                                                experiment.settings.seed, progress))},
            {"psi", numberJson(holdoutMayShift(experiment) ? result.stability(*experiment.holdout) : undefined)},
            {"tree", result.asTree() ? treeJson(*result.asTree(), *result.experiment, progress) : QJsonValue()}});
    const auto size = [](const SamplePtr& sample) { return sample ? static_cast<qint64>(sample->rows.size()) : 0; };
    QJsonObject json = commonJson(analysis, &analysis.judgedSample(), allNotes(analysis), models);
    QSet<QString> learnedFrom;
    for (const ModelResult& result : analysis.models)
        for (const ColumnPtr& feature : result.learner->learns() ? result.experiment->features : Features())
            learnedFrom << feature->name;
    QStringList features = experiment.table->names();
    features.removeIf([&](const QString& name) { return !learnedFrom.contains(name); });
    json.insert("features", QJsonArray::fromStringList(features));
    json.insert("corrections", correctionsJson(madeAmong(correctionsOf(experiment))));
    json.insert("questions", correctionsJson(questionsAmong(experiment.corrections)));
    json.insert("rows", QJsonObject{{"train", size(experiment.training)},
                                    {"test", size(experiment.holdout)},
                                    {"dropped", qint64{experiment.dropped}},
                                    {"filtered", qint64{filteredRows(*experiment.table)}}});
    return json;
}

QJsonObject evaluationJson(const Analysis& analysis, const Sample& sample, const QStringList& notes,
                           const ValidationChoices& choices) {
    QJsonArray models;
    for (const ModelResult& result : analysis.models)
        models.append(judgedModelJson(analysis, result, &sample, choices));
    QJsonObject json = commonJson(analysis, &sample, notes, models);
    json.insert("corrections", correctionsJson(madeAmong(correctionsOf(*analysis.experiment))));
    json.insert("rows", QJsonObject{{"test", static_cast<qint64>(sample.rows.size())},
                                    {"filtered", qint64{sample.filtered + filteredRows(*sample.table)}}});
    return json;
}

QJsonObject newTableJson(const std::vector<ValidationPtr>& validations, const QStringList& notes,
                         const ValidationChoices& choices) {
    const Analysis& analysis = *validations.front()->analysis;
    const NewTable& table = *analysis.newTables.back();
    QJsonArray models;
    for (const ValidationPtr& validation : validations) {
        const ModelShift& shift = *validation->reviews.back().shift;
        QJsonObject model = judgedModelJson(analysis, validation->result(), table.sample.get(), choices);
        if (!table.sample)
            model.insert("psi", numberJson(shift.score.psi));
        model.insert("psi_all_rows", numberJson(shift.score.psi));
        model.insert("leaf_psi", numberJson(shift.leaves.psi));
        model.insert("auc_fall_p", numberJson(shift.aucFallP));
        models.append(model);
    }
    QJsonObject stability;
    for (const Shift& shift : validations.front()->reviews.back().features)
        stability.insert(shift.column, numberJson(shift.psi));
    QJsonObject json = commonJson(analysis, table.sample.get(), notes, models);
    json.insert("rows",
                QJsonObject{{"test", static_cast<qint64>((table.sample ? table.sample->rows : table.rows).size())},
                            {"filtered", qint64{table.filtered}}});
    json.insert("stability", stability);
    json.insert("findings", findingsJson(validations, choices.limits));
    return json;
}

} // namespace coppice
