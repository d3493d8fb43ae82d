#pragma once

#include "core/analysis/wording/score_words.h"
#include "core/validation/calibration.h"
#include "ui/document/document.h"

#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

namespace coppice {

/// Gives each grade of the current model a probability: typed, pasted, or its rate in training.
class MasterScaleDialog : public QDialog {
    Q_OBJECT
public:
    /// The document must have an analysis of classes.
    MasterScaleDialog(Document& document, QWidget* parent);

    void accept() override;

private:
    void showScale();
    void countRows();
    void readCell(int row, int column);
    void paste();
    void takeTrainingRates();
    void store(const MasterScale& scale);

    Document& document_;
    AnalysisPtr analysis_;
    ScoreWords words_;
    /// The grades are bands of the score, and not the values of a column.
    bool areBands_;
    /// A probability that is not given yet is NaN.
    MasterScale scale_;
    std::vector<Grade> counted_;

    QTableWidget* table_;
    QLabel* problem_;
    QPushButton* fromTraining_;
    Jobs jobs_;
};

} // namespace coppice
