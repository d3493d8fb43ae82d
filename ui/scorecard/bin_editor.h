#pragma once

#include "ui/scorecard/card_focus.h"
#include "ui/widgets/histogram.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace coppice {

/// Moves the selected characteristic's edges, regroups its categories and sets its direction, as the tree's split
/// editor does for a node.
class BinEditor : public QWidget {
    Q_OBJECT
public:
    explicit BinEditor(CardFocus& card);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void connectHistogram();
    void refresh();
    void showFacts(const Characteristic& each);
    void showEdges();
    void moveEdge(double edge);
    void applyEdges();
    void applyTyped();
    void regroup();
    void editSelected(const QString& name, const std::function<void(CharacteristicEditor&)>& change);

    CardFocus& card_;
    /// Of the selected characteristic's column, once they are made, and the rows that they are of.
    Distribution distribution_;
    std::shared_ptr<const ThresholdProfile> profile_;
    SamplePtr studiedRows_;
    /// As they are shown, which is ahead of the card while one is dragged.
    std::vector<double> edges_;
    int handle_ = 0;
    bool isHeld_ = false;

    QLabel *title_, *facts_, *remark_;
    Histogram* histogram_;
    QLineEdit* typed_;
    QPushButton *regroup_, *automatic_;
    QComboBox* direction_;
    Jobs jobs_;
};

} // namespace coppice
