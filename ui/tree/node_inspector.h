#pragma once

#include "ui/tree/candidate_list.h"
#include "ui/tree/node_actions.h"
#include "ui/tree/split_editor.h"

namespace coppice {

/// All about the selected node, the ways to split it, and the tree's CAP, which follows every edit.
class NodeInspector : public QWidget {
    Q_OBJECT
public:
    NodeInspector(Document& document, Focus& focus, const NodeActions& actions);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* buildChart();
    void refresh();
    void showFacts();
    void study();
    void showSplit();
    void splitOnCandidate();

    Document& document_;
    Focus& focus_;
    QLabel *title_, *rule_, *facts_, *caution_, *criterion_, *capHeading_, *ratio_, *share_;
    SplitEditor* editor_;
    CandidateList* candidates_;
    QPushButton* split_;
    QWidget* chart_ = nullptr;
    /// The node's training rows; null while they are being found.
    std::shared_ptr<const Rows> rows_;
    /// The rows and candidates last found, which an edit of the node's own split leaves as they are.
    struct Study {
        ExperimentPtr experiment;
        std::shared_ptr<const Rows> rows;
        std::vector<Candidate> candidates;
    } studied_;
    Jobs jobs_;
};

} // namespace coppice
