#pragma once

#include "core/analysis/assessment/segments.h"
#include "ui/document/focus.h"

#include <QAction>
#include <QBoxLayout>

namespace coppice {

/// What each decision amounts to, on training and holdout rows.
class DecisionPanel : public QWidget {
    Q_OBJECT
public:
    DecisionPanel(Document& document, Focus& focus, QAction* decideByCutoff);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QWidget* makeCard(const SegmentationPtr& all, const DecisionSummary& summary, const QColor& colour);
    void askToRename(const QString& decision);

    Document& document_;
    Focus& focus_;
    QWidget* cards_;
};

} // namespace coppice
