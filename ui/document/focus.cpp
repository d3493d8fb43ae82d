#include "ui/document/focus.h"

namespace coppice {

Focus::Focus(Document& document) : document_(document) {
    connect(&document, &Document::tableChanged, this, [this] {
        column_ = std::max(0, matchName(document_.table()->names(), document_.settings().target));
        cutoff_.reset();
        chart_ = {};
        folded_.reset();
        followAnalysis(nullptr);
    });
    connect(&document, &Document::analysisChanged, this, &Focus::followAnalysis);
    connect(&document, &Document::stakesChanged, this, [this] {
        chart_.stakes = document_.stakes();
        Q_EMIT chartChanged();
    });
}

void Focus::followAnalysis(const AnalysisPtr& before) {
    const AnalysisPtr& analysis = document_.analysis();
    const TreePtr tree = document_.tree();
    node_ = tree && before && before->treeResult() ? matchingNode(*before->tree(), node_, *tree) : 0;
    pointed_.clear();
    chart_.band.reset();
    const QString charted = before ? before->models[chart_.model].name : QString();
    chart_.model = 0;
    if (!analysis)
        return;
    if (const auto same = std::ranges::find(analysis->models, charted, &ModelResult::name);
        same != analysis->models.end())
        chart_.model = static_cast<int>(same - analysis->models.begin());
    if (chart_.kind->runsAcrossOthers && analysis->experiment->target->isRegression())
        chart_.kind = &capCurve();
}

std::shared_ptr<const Ranking> Focus::ranking() const {
    const AnalysisPtr& analysis = document_.analysis();
    const AssessmentPtr judged = analysis ? analysis->models[chart_.model].on(analysis->judgedRole()) : nullptr;
    return judged ? judged->ranking : nullptr;
}

void Focus::selectColumn(int column) {
    if (std::exchange(column_, column) != column)
        Q_EMIT columnChanged();
}

void Focus::selectNode(int node) {
    if (std::exchange(node_, node) != node)
        Q_EMIT nodeChanged();
}

void Focus::pointAt(const std::vector<int>& nodes) {
    if (std::exchange(pointed_, nodes) != nodes)
        Q_EMIT pointedChanged();
}

void Focus::setCutoff(std::optional<double> share) {
    if (std::exchange(cutoff_, share) != share)
        Q_EMIT cutoffChanged();
}

void Focus::setChart(const ChartOptions& options) {
    chart_ = options;
    Q_EMIT chartChanged();
}

void Focus::setStyle(const Style& style) {
    if (std::exchange(style_, style) != style)
        Q_EMIT styleChanged();
}

void Focus::setTreeLayout(TreeLayout layout) {
    if (std::exchange(treeLayout_, layout) != layout)
        Q_EMIT treeLayoutChanged();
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
        tree ? document_.analysis()->treeResult()->on(document_.analysis()->judgedRole()) : nullptr;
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
