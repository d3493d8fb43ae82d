#pragma once

#include "core/recipe/conditions.h"
#include "ui/data/combining/combining_actions.h"
#include "ui/document/focus.h"

#include <QMenu>

namespace coppice {

/// The commands that change the recipe and the holdout's condition. Those on a column act on the selected one.
class RecipeActions : public QObject {
    Q_OBJECT
public:
    RecipeActions(Document& document, Focus& focus, QWidget* window);

    /// What can be done with a column. A header shows it, and the menu bar has its actions.
    QMenu* columnMenu() const { return menu_; }
    QAction* groupTarget() const { return group_; }
    QAction* holdoutByDate() const { return byDate_; }
    QAction* holdoutByCondition() const { return byCondition_; }

    CombiningActions& combining() { return combining_; }

    /// Opens what made the step.
    void edit(const Step& step);
    void remove(const Step& step);

Q_SIGNALS:
    void columnAdded(int column);

private:
    QAction* add(QMenu* menu, const QString& text, const char* id, const std::function<void()>& act);
    const Column& selected() const { return *document_.table()->columns[focus_.column()]; }
    const Recipe& recipe() const;
    void refresh();

    /// Puts `step` in the recipe.
    void take(const QString& name, const Step& step);
    void countThen(const ColumnPtr& column, const Step* filter, int most,
                   const std::function<void(const ValueCounts&)>& then);

    void filter(const QString& column, const Step* earlier);
    void derive(const Step& earlier);
    void order(const QString& column);
    void rename(const QString& column);
    void applyName(const QString& from, const QString& to);
    void setType(const QString& column, ColumnType type);
    void askForOrigin(const Column& numbers);
    void setMissingCodes(const QString& column);
    void group(const QString& column);
    void applyGroups(const ColumnPtr& column, const QStringList& positive, const QStringList& other,
                     const QStringList& leftOut, bool keepsMissing);
    void chooseHoldout(bool byDate);

    Document& document_;
    Focus& focus_;
    QWidget* window_;
    QMenu* menu_;
    QMenu* typeMenu_ = nullptr;
    QMenu* trendMenu_ = nullptr;
    QAction *order_ = nullptr, *weight_ = nullptr, *amount_ = nullptr, *group_ = nullptr, *byDate_ = nullptr,
            *byCondition_ = nullptr;
    CombiningActions combining_{document_, window_};
    Jobs jobs_;
};

} // namespace coppice
