#pragma once

#include "core/analysis/wording/score_words.h"
#include "ui/document/document.h"

#include <QLabel>
#include <QLineEdit>

namespace coppice {

/// One cut-off as a share, a number of rows and a score, any of which can be typed. The up and down arrows move it from
/// edge to edge.
class CutoffFields : public QWidget {
    Q_OBJECT
public:
    /// `id` starts the fields' object names. Their titles stand above them, or else between them.
    CutoffFields(Document& document, const QString& id, bool titlesAbove);

    void showCutoff(std::shared_ptr<const Ranking> ranking, double share, ScoreWords words = {});

Q_SIGNALS:
    /// The share as it was asked for, which may split equal scores.
    void typed(double share);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// `read` gives the share from the number typed, and whether a per cent sign followed it.
    QLineEdit* addField(const QString& id, const QString& name, const QString& advice,
                        const std::function<double(double, bool)>& read);
    void refresh();

    Document& document_;
    std::shared_ptr<const Ranking> ranking_;
    double shown_ = 0;
    ScoreWords words_;
    QLabel* scoreTitle_;
    QLineEdit *share_, *rows_, *score_;
};

} // namespace coppice
