#pragma once

#include "ui/chart/importance_view.h"
#include "ui/document/focus.h"
#include "ui/widgets/grid_view.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace coppice {

/// The models side by side: their figures, the paired tests in words, and what they rely on.
class CompareTab : public QWidget {
    Q_OBJECT

public:
    /// The actions keep the tree as a reference, and open new data.
    CompareTab(Document& document, const Focus& focus, QAction* scoreTable);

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
    void showScorecard();
    void fill(const Section& section, const SamplePtr& sample) const;

    Document& document_;
    Section judged_{}, fresh_{};
    QLabel* growth_;
    QPushButton* allPairs_;
    ImportanceView* importance_;
    /// Of the scorecard.
    Section points_{};
};

} // namespace coppice
