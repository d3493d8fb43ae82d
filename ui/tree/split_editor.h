#pragma once

#include "ui/document/document.h"
#include "ui/widgets/histogram.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace coppice {

/// One split of a node on its histogram, with the controls that change it. Each change is an edit of the tree.
class SplitEditor : public QWidget {
    Q_OBJECT
public:
    struct Subject {
        int node = 0;
        /// The node's own, or a candidate for it.
        Split split;
        /// The best split in two on the same feature, from which the search for more bands starts.
        Split best;
        /// The node's training rows.
        std::shared_ptr<const Rows> rows;
        QString featureName;
    };

    explicit SplitEditor(Document& document);

    void show(const Subject& subject);
    /// Stops getting ready for a split that is no longer wanted. Until the next show(), edits go to the node in view.
    void suspend();
    /// Thresholds were typed, and not yet entered.
    bool hasTyped() const { return isVisible() && profile_ && threshold_->isModified(); }
    /// Gives the node the split in view, with any thresholds that were typed.
    void apply();

Q_SIGNALS:
    void typed();

private:
    const ColumnPtr& feature() const { return analysis_->experiment->features[split_.feature]; }
    const Column& column() const { return *feature(); }
    void connectHistogram();
    void refresh();
    void listMissingChoices();
    QString missingChoice(int branch) const;
    QString bandsText() const;
    std::vector<double> rounded() const;
    void moveThreshold(double threshold);
    void moveCategories();
    void findBands();
    void offerBands(const std::vector<std::optional<Candidate>>& offers);
    void request(const NodeAddress& address, const Split& split);

    Document& document_;
    /// The one in view, which may be a step behind the document's.
    AnalysisPtr analysis_;
    Subject subject_;
    /// The subject's, as the analyst has changed it.
    Split split_;
    Distribution distribution_;
    /// Null for categories.
    std::shared_ptr<const ThresholdProfile> profile_;
    /// The threshold that is dragged or stepped, and whether the mouse holds it.
    int handle_ = 0;
    bool held_ = false;
    QLabel *heading_, *sides_;
    Histogram* histogram_;
    QLineEdit* threshold_;
    QPushButton *bands_, *round_, *categories_;
    QComboBox* missing_;
    Jobs jobs_, searching_;
};

} // namespace coppice
