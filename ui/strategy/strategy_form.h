#pragma once

#include "core/strategy/value_schemes.h"
#include "ui/document/document.h"
#include "ui/strategy/pair_list.h"

#include <QLabel>
#include <QPushButton>

namespace coppice {

/// Where the analyst gives the values, the limits, the champion and the rules. Each change is a step that can be
/// undone.
class StrategyForm : public QWidget {
    Q_OBJECT

public:
    explicit StrategyForm(Document& document);

private:
    void layOut();
    void refresh();
    void showValues(const Strategy& strategy, const Experiment& experiment);
    void showChampion(const Strategy& strategy, const Analysis& analysis);
    /// Null for formulas of the analyst's own.
    const ValueScheme* scheme() const;
    /// Those that have values, or the usual two.
    QStringList decisions() const;
    void commitValues();
    void commitLimits();
    void commitChampion();
    void matchRate();

    Document& document_;
    QLabel* matchNote_ = nullptr;
    QComboBox* scheme_;
    std::vector<QLabel*> termTitles_;
    std::vector<QComboBox*> terms_;
    PairList *formulas_, *limits_, *rules_;
    QPushButton *best_, *match_;
    QComboBox *champion_, *championDecision_;
    QLineEdit* championRule_ = new QLineEdit;
    QWidget* championLine_ = new QWidget;
    QComboBox* fallback_;
    /// What the fields were last filled from, so that one being typed in is left alone.
    std::optional<Strategy> shown_;
};

/// Makes the change as one step, unless it changes nothing. What `edit` throws is reported.
void changeStrategy(Document& document, const QString& name,
                    const std::function<Strategy(Strategy, const Experiment&)>& edit);

} // namespace coppice
