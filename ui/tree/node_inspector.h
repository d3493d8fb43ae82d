#pragma once

#include "core/tree/firmness.h"
#include "ui/tree/candidate_list.h"
#include "ui/tree/node_actions.h"
#include "ui/tree/split_editor.h"

#include "ui/widgets/node_facts.h"
#include <QComboBox>
#include <QScrollArea>

namespace coppice {

/// All about the selected node, the ways to split it, and the tree's CAP, which follows every edit.
class NodeInspector : public QWidget {
    Q_OBJECT
public:
    NodeInspector(Document& document, Focus& focus, const NodeActions& actions);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* facts, QEvent* event) override;

private:
    QWidget* buildChoices();
    QWidget* buildButtons(const NodeActions& actions);
    QWidget* buildChart();
    /// False without a tree, and while another panel acts on a new one of which this has not yet heard.
    bool isCurrent() const { return content_ && &content_->tree() == document_.tree().get(); }
    void renewContent();
    void refresh();
    void showFacts();
    void study();
    void showSplit();
    void resample();
    void showFirmness();
    void fitFacts();
    void enableSplit();
    void splitAsChosen();

    Document& document_;
    Focus& focus_;
    /// Null without a tree.
    TreeContentPtr content_;
    NodeFacts* facts_;
    QLabel *capHeading_, *ratio_, *share_, *firmness_;
    QLabel* foresight_ = nullptr;
    SplitEditor* editor_;
    CandidateList* candidates_;
    /// Whether the list has each feature's best cut, or CHAID's grouping of it.
    QComboBox* splitKind_ = nullptr;
    QScrollArea* factsArea_ = nullptr;
    QPushButton* split_;
    QWidget* chart_ = nullptr;
    /// The node's training rows; null while they are being found.
    std::shared_ptr<const Rows> rows_;
    /// The rows and candidates last found, which an edit of the node's own split leaves as they are.
    struct Study {
        ExperimentPtr experiment;
        std::shared_ptr<const Rows> rows;
        std::vector<Candidate> candidates;
        bool byChaid = false;
        std::optional<Firmness> firmness = {};
    } studied_;
    Jobs jobs_, resampling_;
};

} // namespace coppice
