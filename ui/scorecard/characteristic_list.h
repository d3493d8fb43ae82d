#pragma once

#include "ui/scorecard/card_focus.h"

#include <QTreeWidget>

namespace coppice {

/// Every feature with its information value, ticked if it is on the card: with its points, or else why it has none.
class CharacteristicList : public QTreeWidget {
    Q_OBJECT
public:
    explicit CharacteristicList(CardFocus& card);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    /// Those on the card first, and then by information value. After a tick, nothing moves under the pointer.
    std::vector<int> featuresInOrder();
    void describe(QTreeWidgetItem& item, int feature) const;
    void tick(QTreeWidgetItem* item);

    CardFocus& card_;
    /// The order that the analyst is ticking in, and the features that it is of.
    std::vector<int> heldOrder_;
    Features heldFeatures_;
    std::vector<int> shownOrder_;
};

} // namespace coppice
