#pragma once

#include "core/analysis/assessment/profit.h"
#include "ui/document/focus.h"
#include "ui/widgets/cutoff_fields.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace coppice {

/// Reads one model's curve: its figures, and what the cut-off means in rows and in money.
class CutoffInspector : public QWidget {
    Q_OBJECT
public:
    CutoffInspector(Document& document, Focus& focus);

private:
    QWidget* buildMatrix();
    QWidget* buildProfit();
    void takeTyped(double share);
    void showModel();
    void showCutoff();

    Document& document_;
    Focus& focus_;
    QLabel* model_;
    QWidget *details_, *matrix_ = nullptr;
    QLabel *ratio_, *reading_, *sentence_, *facts_, *tie_, *profit_ = nullptr;
    /// Taken and positive, taken and other, left and positive, left and other.
    std::array<QLabel*, 4> cells_{};
    QLineEdit *gain_ = nullptr, *cost_ = nullptr;
    CutoffFields* fields_ = new CutoffFields(document_, QStringLiteral("cutoff"), true);
    QPushButton* snap_ = nullptr;
    /// The share that was typed and the edge that it snapped to, while they differ.
    std::optional<std::pair<double, double>> snapped_;
    QPushButton* toBest_ = nullptr;
    ProfitableCutoff best_;
};

} // namespace coppice
