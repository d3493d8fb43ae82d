#pragma once

#include "ui/document/focus.h"

#include <QComboBox>
#include <QLabel>

namespace coppice {

/// The target, features, method and holdout, and the Train button.
class SetupPanel : public QWidget {
    Q_OBJECT
public:
    struct Actions {
        QAction *train, *groupTarget, *holdoutByDate, *holdoutByCondition, *holdoutFile, *changeRule;
    };

    SetupPanel(Document& document, Focus& focus, const Actions& actions);

private:
    void fillTargets();
    void fillClasses();
    void fillHoldouts();
    void refresh();
    void chooseTarget(int column);
    void chooseHoldout(int index);

    Document& document_;
    Focus& focus_;
    Actions actions_;
    QComboBox *target_, *positive_, *holdout_;
    QWidget* positiveRow_ = nullptr;
    QWidget* holdoutRows_ = nullptr;
    QLabel* holdoutMeaning_ = nullptr;
};

} // namespace coppice
