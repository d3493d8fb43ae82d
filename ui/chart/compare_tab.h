#pragma once

#include "ui/chart/importance_view.h"
#include "ui/document/focus.h"
#include "ui/widgets/grid_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>

namespace coppice {

/// The models side by side: their figures, the paired tests in words, two trees, and what they rely on.
class CompareTab : public QWidget {
    Q_OBJECT

public:
    CompareTab(Document& document, const Focus& focus, QAction* copyModel, QAction* scoreTable, QWidget* decisions);

private:
    /// The figures on one sample.
    struct Section {
        QLabel* heading;
        QLabel* finding;
        GridView* grid;
        QLabel* sentences;
    };

    Section addSection(QLayout* layout, const char* id);
    void refresh();
    void fill(const Section& section, const SamplePtr& sample) const;

    Document& document_;
    QTabBar* views_ = new QTabBar;
    Section judged_{}, fresh_{};
    QLabel* growth_;
    QPushButton* allPairs_;
    QLabel* key_;
    ImportanceView* importance_;
};

} // namespace coppice
