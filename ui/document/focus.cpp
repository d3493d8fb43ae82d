#include "ui/document/focus.h"

#include "core/formats/scoring/row_story.h"
#include "core/tree/router.h"
namespace coppice {

Focus::Focus(Document& document) : document_(document) {
    connect(&document, &Document::opened, this, &Focus::followTable);
    connect(&document, &Document::tableChanged, this,
            [this] { column_ = std::min(column_, document_.table()->columnCount() - 1); });
    connect(&document, &Document::analysisChanged, this, &Focus::followAnalysis);
    connect(this, &Focus::cutoffChanged, this, [this] { selectRow({}); });
    connect(&document, &Document::presentationRestored, this, &Focus::followUndo);
    connect(&document, &Document::stakesChanged, this, [this] {
        chart_.stakes = document_.stakes();
        Q_EMIT chartChanged();
    });
}

template <class Value>
bool Focus::store(const QString& name, Value Presentation::* place, const Value& value) {
    if (shown().*place == value)
        return false;
    Presentation changed = shown();
    changed.*place = value;
    document_.present(name, std::move(changed));
    return true;
}

void Focus::followTable() {
    column_ = std::max(0, matchName(document_.table()->names(), document_.settings().target));
    const ChartChoices& saved = shown().chart;
    reviewed_ = feature_ = {};
    chart_ = {};
    chart_.counts = saved.counts;
    chart_.showTraining = saved.showTraining;
    chart_.hidden = {saved.hiddenCurves.begin(), saved.hiddenCurves.end()};
    for (const Chart& chart : charts())
        if (chart.curve && chart.key == saved.view)
            chart_.kind = chart.curve;
    followAnalysis(nullptr);
    // Once the panels have heard of the new table and its analysis.
    QTimer::singleShot(0, this, [this] {
        Q_EMIT styleChanged();
        Q_EMIT treeLayoutChanged();
    });
}

void Focus::followAnalysis(const AnalysisPtr& before) {
    const AnalysisPtr& analysis = document_.analysis();
    const TreePtr tree = document_.tree();
    node_ = tree && before && before->tree() ? matchingNode(*before->tree(), node_, *tree) : 0;
    pointed_.clear();
    if (!analysis || !hasRowStories(*analysis) || !before || before->experiment->table != analysis->experiment->table)
        row_.reset();
    validation_.reset();
    chart_.band.reset();
    if (!analysis)
        return;
    if (before && before->newTables.size() != analysis->newTables.size())
        reviewed_.clear(); // the newest leads again
    if (chart_.kind->runsAcrossOthers && analysis->experiment->target->isRegression())
        chart_.kind = &capCurve();
}

void Focus::followUndo(const Presentation& before) {
    if (before.style != style())
        Q_EMIT styleChanged();
    if (before.chart.cutoff != chosenCutoff())
        Q_EMIT cutoffChanged();
    if (before.chart.band != wantsBand()) {
        chart_.band.reset();
        Q_EMIT chartChanged();
    }
    if (before.validation != shown().validation) {
        validation_.reset();
        Q_EMIT validatingChanged();
    }
}

std::shared_ptr<const Ranking> Focus::ranking() const {
    const AnalysisPtr& analysis = document_.analysis();
    const AssessmentPtr judged = analysis ? analysis->current().on(analysis->judgedRole()) : nullptr;
    return judged ? judged->ranking : nullptr;
}

void Focus::selectColumn(int column) {
    if (std::exchange(column_, column) != column)
        Q_EMIT columnChanged();
}

void Focus::selectNode(int node) {
    if (std::exchange(node_, node) == node)
        return;
    if (row_ && document_.tree() && !document_.tree()->contains(node, rowPath().back()))
        selectRow({});
    Q_EMIT nodeChanged();
}

void Focus::selectRow(std::optional<Row> row) {
    if (std::exchange(row_, row) != row)
        Q_EMIT rowChanged();
}

std::vector<int> Focus::rowPath() const {
    const TreePtr tree = document_.tree();
    if (!row_ || !tree)
        return {};
    return tree->pathTo(static_cast<int>(leavesOf(*tree, tree->features, std::span(&*row_, 1)).front()));
}

void Focus::pointAt(const std::vector<int>& nodes) {
    if (std::exchange(pointed_, nodes) != nodes)
        Q_EMIT pointedChanged();
}

void Focus::setCutoff(std::optional<double> share) {
    ChartChoices choices = shown().chart;
    choices.cutoff = share;
    if (store(tr("Move the cut-off"), &Presentation::chart, choices))
        Q_EMIT cutoffChanged();
}

void Focus::setChart(const ChartOptions& options, const QString& view, bool band) {
    chart_ = options;
    QStringList hidden = options.hidden.values();
    hidden.sort();
    store(tr("Change the chart"), &Presentation::chart,
          ChartChoices{.view = view,
                       .counts = options.counts,
                       .showTraining = options.showTraining,
                       .band = band,
                       .hiddenCurves = hidden,
                       .cutoff = chosenCutoff()});
    Q_EMIT chartChanged();
}

void Focus::setStyle(const Style& style) {
    Style tidy = style;
    tidy.captions.removeIf([](QMap<QString, Captions>::iterator each) { return *each == Captions(); });
    if (store(tr("Change the style"), &Presentation::style, tidy))
        Q_EMIT styleChanged();
}

void Focus::setTreeLayout(TreeLayout layout) {
    if (store({}, &Presentation::treeLayout, layout))
        Q_EMIT treeLayoutChanged();
}

void Focus::setFolded(const std::vector<int>& nodes) {
    store({}, &Presentation::folded, std::optional(nodes));
}

void Focus::setExportChoices(const ExportChoices& choices) {
    store(tr("Change the report"), &Presentation::exporting, choices);
}

void Focus::setValidationChoices(const ValidationChoices& choices) {
    if (choices.by != shown().validation.by || choices.period != shown().validation.period)
        validation_.reset();
    if (store(tr("Change the validation"), &Presentation::validation, choices))
        Q_EMIT validatingChanged();
}

void Focus::review(const QString& sample, const QString& feature) {
    reviewed_ = sample;
    feature_ = feature;
    Q_EMIT validatingChanged();
}

void Focus::setValidation(std::shared_ptr<const Validation> made) {
    validation_ = std::move(made);
    Q_EMIT validatingChanged();
}

std::vector<int> Focus::leavesAt(double share) const {
    return leavesScoring(share, false);
}

std::vector<int> Focus::leavesUpTo(double share) const {
    return share > 0 ? leavesScoring(share, true) : std::vector<int>();
}

std::vector<int> Focus::leavesScoring(double share, bool orHigher) const {
    const TreePtr tree = document_.tree();
    const AssessmentPtr judged =
        tree ? document_.analysis()->current().on(document_.analysis()->judgedRole()) : nullptr;
    if (!judged || !judged->ranking)
        return {};
    const double threshold = cutoffAt(*judged->ranking, share).threshold;
    std::vector<int> leaves;
    for (int id = 0; id < tree->size(); ++id) {
        const double score = tree->score(id, document_.analysis()->experiment->positive);
        if (tree->nodes[id].isLeaf() && (orHigher ? score >= threshold : score == threshold))
            leaves.push_back(id);
    }
    return leaves;
}

} // namespace coppice
