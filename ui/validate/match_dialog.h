#pragma once

#include "core/analysis/monitoring/column_matches.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>

namespace coppice {

/// Asks which of another table's columns stand for those of ours that it seems to lack.
class MatchDialog : public QDialog {
    Q_OBJECT
public:
    MatchDialog(const QString& fileName, const Unmatched& unmatched, QWidget* parent);

    ColumnMatches matches() const;

private:
    struct Line {
        QString ours;
        QComboBox* theirs;
        bool isNeeded;
    };

    void check();

    std::vector<Line> lines_;
    QLabel* problem_;
    QPushButton* accept_;
};

} // namespace coppice
