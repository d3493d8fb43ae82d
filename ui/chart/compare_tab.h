#pragma once

#include "ui/document/document.h"
#include "ui/widgets/grid_view.h"

#include <QComboBox>
#include <QLabel>

namespace coppice {

/// The models side by side: their figures, the paired tests in words, and what they rely on.
class CompareTab : public QWidget {
    Q_OBJECT
public:
    /// The actions keep the tree as a reference, and open new data.
    CompareTab(Document& document, QAction* keepReference, QAction* scoreTable);

private:
    class Bars;
    /// The figures on one sample.
    struct Section {
        QLabel* heading;
        GridView* grid;
        QLabel* sentences;
    };

    Section addSection(QLayout* layout, const char* id);
    void refresh();
    void fill(const Section& section, const SamplePtr& sample) const;

    Document& document_;
    Section judged_{}, fresh_{};
    QComboBox* removeReference_;
    QLabel* importanceHeading_;
    Bars* bars_;
};

} // namespace coppice
