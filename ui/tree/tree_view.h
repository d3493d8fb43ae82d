#pragma once

#include "ui/document/focus.h"
#include "ui/tree/tree_canvas.h"
#include "ui/tree/tree_folding.h"

namespace coppice {

/// The document's tree on a canvas: folded as the analyst wants, and in step with the selection and the chart.
class TreeView : public TreeCanvas {
    Q_OBJECT
public:
    TreeView(Document& document, Focus& focus);

    /// The depth of the deepest card, though other branches may be folded higher up.
    int shownDepth() const;
    void showToDepth(int depth);
    /// Lights the nodes that split on a feature whose name holds `text`, and returns them.
    const std::vector<int>& find(const QString& text);
    /// Selects the next of those.
    void selectNextFound();
    /// Lays the tree out afresh for the view, and fits it.
    void refit();

Q_SIGNALS:
    void diagramChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void followAnalysis(const AnalysisPtr& before, Document::Change change);
    void renewContent();
    void foldNewTree(Document::Change change);
    std::shared_ptr<const TreeDiagram> makeDiagram(TreeLayout layout) const;
    void foldToReadableSize();
    void present(std::shared_ptr<const TreeDiagram> made, int anchorBefore, int anchor);
    /// In the layout that is shown, so that nothing but the change itself moves.
    void rebuild(int anchorBefore, int anchor);
    void followSelection();
    void refreshMarks();
    void toggle(int node);

    Document& document_;
    Focus& focus_;
    /// Null without a tree.
    TreeContentPtr content_;
    TreeFolding folding_;
    /// What the focus was last told is folded. Anything else there comes from a project.
    std::optional<std::vector<int>> recorded_;
    QString sought_;
    std::vector<int> found_;
    /// A new tree's depth is chosen once the view's size is known.
    bool awaitsSize_ = false;
};

} // namespace coppice
