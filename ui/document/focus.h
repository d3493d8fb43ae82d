#pragma once

#include "core/analysis/profile/profile.h"
#include "ui/document/document.h"
#include "ui/drawing/chart/charts.h"

namespace coppice {

/// Which rows the analyst wants in a file: those with the highest scores, the selected node's, or a decision's.
enum class RowScope : std::uint8_t { Top, Node, Decision };

/// The rows of one node, while the grid shows no others.
struct ShownRows {
    /// Null while the grid shows the whole table.
    AnalysisPtr analysis = {};
    int node = 0;
    std::shared_ptr<const Rows> rows = {};
};

/// What the analyst is looking at: the selections that the panels share, through which tree and chart are linked.
class Focus : public QObject {
    Q_OBJECT
public:
    /// Create it before any panel, so that it is up to date when they hear of a change to the document.
    explicit Focus(Document& document);

    int column() const { return column_; }
    /// Always a node of the document's tree, if it has one.
    int node() const { return node_; }
    /// The row of the analysis's table whose way through the tree is shown.
    std::optional<Row> row() const { return row_; }
    /// That way, from the root to the leaf; empty without a row.
    std::vector<int> rowPath() const;
    /// Under the pointer, in the tree or on its curve.
    const std::vector<int>& pointedNodes() const { return pointed_; }
    double cutoff() const { return chosenCutoff().value_or(0.2); }
    /// Only a cut-off that the analyst has set lights leaves and appears in exports.
    std::optional<double> chosenCutoff() const { return shown().chart.cutoff; }
    const ChartOptions& chart() const { return chart_; }
    /// The key of the chart in the CAP tab.
    const QString& chartView() const { return shown().chart.view; }
    bool wantsBand() const { return shown().chart.band; }
    const Style& style() const { return shown().style; }
    TreeLayout treeLayout() const { return shown().treeLayout; }
    /// The folded nodes of the document's tree; nothing until the tree's view has said which they are.
    const std::optional<std::vector<int>>& folded() const { return shown().folded; }
    const ExportChoices& exportChoices() const { return shown().exporting; }
    const Highlight& highlight() const { return highlight_; }
    /// The segment whose profile is in view.
    const std::optional<SegmentChoice>& profiled() const { return profiled_; }
    /// What the Validate tab shows, with its figures once they are made.
    ValidationInput validating() const {
        return {shown().validation, reviewed_, feature_, false, validation_, style()};
    }
    /// The current model's ranking on the judged sample; null if there is none.
    std::shared_ptr<const Ranking> ranking() const;

    void selectColumn(int column);
    void selectNode(int node);
    /// It stays selected until the analyst turns to a node off its way, or to the cut-off.
    void selectRow(std::optional<Row> row);
    void pointAt(const std::vector<int>& nodes);
    void setCutoff(std::optional<double> share);
    void setChart(const ChartOptions& options) { setChart(options, chartView(), wantsBand()); }
    void setChart(const ChartOptions& options, const QString& view, bool band);
    void setStyle(const Style& style);
    void setTreeLayout(TreeLayout layout);
    /// Only records them, for exports and the project.
    void setFolded(const std::vector<int>& nodes);
    void setExportChoices(const ExportChoices& choices);
    void setValidationChoices(const ValidationChoices& choices);
    void review(const QString& sample, const QString& feature);
    /// They are dropped when the analysis, the model or the groups change.
    void setValidation(std::shared_ptr<const Validation> made);
    void setProfiled(std::optional<SegmentChoice> segment) { profiled_ = std::move(segment); }
    void setHighlight(Highlight highlight) { highlight_ = std::move(highlight); }

    /// The leaves whose rows lie at this share of the tree's curve, and those up to it.
    std::vector<int> leavesAt(double share) const;
    std::vector<int> leavesUpTo(double share) const;

Q_SIGNALS:
    void columnChanged();
    void nodeChanged();
    void rowChanged();
    void pointedChanged();
    void cutoffChanged();
    void chartChanged();
    void styleChanged();
    void treeLayoutChanged();
    void validatingChanged();
    /// The analyst asks to see a node's rows.
    void rowsRequested(int node);
    void rowsShown(const coppice::ShownRows& shown);
    /// The analyst asks to see the selected node in the tree.
    void treeRequested();
    void profileRequested(const coppice::SegmentChoice& segment);
    /// The analyst asks for the Export dialog, on the subject with this key.
    void exportRequested(const QString& subject);
    void saveRowsRequested(coppice::RowScope scope, const QString& decision);

private:
    /// What is saved with the project lives in the document.
    const Presentation& shown() const { return document_.project().presentation; }
    template <class Value>
    bool store(const QString& name, Value Presentation::* place, const Value& value);
    void followTable();
    void followUndo(const Presentation& before);
    void followAnalysis(const AnalysisPtr& before);
    std::vector<int> leavesScoring(double share, bool orHigher) const;

    Document& document_;
    int column_ = 0;
    int node_ = 0;
    std::optional<Row> row_;
    std::vector<int> pointed_;
    ChartOptions chart_;
    Highlight highlight_;
    std::optional<SegmentChoice> profiled_;
    QString reviewed_, feature_;
    std::shared_ptr<const Validation> validation_;
};

} // namespace coppice
