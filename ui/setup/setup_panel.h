#pragma once

#include "ui/document/focus.h"

#include <QComboBox>
#include <QLabel>

namespace coppice {

/// The target, features, models and holdout, and the Train button.
class SetupPanel : public QWidget {
    Q_OBJECT
public:
    SetupPanel(Document& document, Focus& focus, QAction* train, QAction* holdoutFile);

private:
    void fillTargets();
    void fillClasses();
    void fillHoldouts();
    void refresh();
    void chooseTarget(int column);
    void chooseHoldout(int index);

    Document& document_;
    Focus& focus_;
    QAction* holdoutFile_;
    QComboBox *target_, *positive_, *holdout_;
    QLabel *positiveHeading_, *stale_;
};

} // namespace coppice
