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
    explicit SplitEditor(Document& document);

    /// `split` is the node's own, or a candidate for it. `rows` are the node's training rows.
    void show(int node, const Split& split, const std::shared_ptr<const Rows>& rows, const QString& featureName);
    /// Stops getting ready for a split that is no longer wanted. Until the next show(), edits go to the node in view.
    void suspend();

private:
    const Column& column() const { return *analysis_->experiment->features[split_.feature]; }
    void refresh();
    void moveThreshold(double threshold);
    void typeThreshold();
    void typeLevel(int code);
    void moveCategories();
    void apply();
    void request(const NodeAddress& address, const Split& split);

    Document& document_;
    /// The one in view, which may be a step behind the document's.
    AnalysisPtr analysis_;
    int node_ = 0;
    Split split_;
    QString featureName_;
    Distribution distribution_;
    std::shared_ptr<const ThresholdProfile> profile_;
    QLabel *heading_, *sides_;
    Histogram* histogram_;
    QLineEdit* threshold_;
    QPushButton* categories_;
    QComboBox* missing_;
    Jobs jobs_;
};

} // namespace coppice
