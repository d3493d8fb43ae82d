#pragma once

#include "ui/document/document.h"

#include <QCheckBox>
#include <QComboBox>

namespace coppice {

/// Which models to train, and which columns to chart as scores made elsewhere.
class ModelList : public QWidget {
    Q_OBJECT
public:
    explicit ModelList(Document& document);

private:
    void refresh();
    void storeModels();
    QWidget* scoreRow(int index);

    Document& document_;
    /// By their learners' keys.
    std::vector<std::pair<QString, QCheckBox*>> kinds_;
    QComboBox* method_;
    QWidget* scoreRows_;
    QComboBox* addScore_;
    std::vector<ScoreChoice> shownScores_;
};

} // namespace coppice
