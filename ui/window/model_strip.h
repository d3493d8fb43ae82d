#pragma once

#include "ui/document/document.h"

#include <QMenu>
#include <QTabBar>

namespace coppice {

/// The project's models in a row, of which one is current, with the commands that add, copy, rename and remove them.
class ModelStrip : public QWidget {
    Q_OBJECT

public:
    explicit ModelStrip(Document& document);

    /// For the Model menu.
    QList<QAction*> commands() const { return {add_->menuAction(), copy_, rename_, remove_, next_}; }
    QAction* changeRule() const { return changeRule_; }

private:
    void fillAddMenu();
    void listScores(QMenu* menu);
    void typeRule(bool isNew);
    void rename();
    void refresh();

    Document& document_;
    QTabBar* tabs_ = new QTabBar;
    QMenu* add_;
    QAction *copy_, *rename_, *remove_, *next_, *changeRule_;
};

} // namespace coppice
