#pragma once

#include <QComboBox>
#include <QMenu>

/// Lists in which each choice has its meaning beside it, so that nobody has to find a tooltip to learn a term.
namespace coppice {

/// Writes each meaning under its item in the open list. An item may have none.
void explainChoices(QComboBox* combo, const QStringList& meanings);

/// Writes each action's status tip after its text.
class ExplainedMenu : public QMenu {
public:
    ExplainedMenu(const QString& title, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// Where the meanings start.
    int meaningsLeft() const;
};

} // namespace coppice
