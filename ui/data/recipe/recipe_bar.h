#pragma once

#include "ui/data/recipe/recipe_actions.h"

#include <QLabel>
#include <QScrollArea>

namespace coppice {

/// The recipe's steps as chips, with the rows that remain. Hidden while there are none.
class RecipeBar : public QFrame {
    Q_OBJECT
public:
    RecipeBar(Document& document, RecipeActions& actions);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    void listAddedTables();
    void addChip(const QString& text, const QString& whole, const std::function<void()>& change,
                 const std::function<void()>& drop);
    void wrap();

    Document& document_;
    RecipeActions& actions_;
    QWidget* field_ = new QWidget;
    QScrollArea* scroll_;
    QLabel* rows_;
    std::vector<QWidget*> chips_;
};

} // namespace coppice
