#pragma once

#include "ui/document/document.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>

namespace coppice {

/// The rows in use, and the progress of any long work with the button that cancels it.
class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusBar(Document& document);

private:
    void showRows();
    void showProgress();
    void watch();

    Document& document_;
    QLabel *rows_, *stage_;
    QProgressBar* bar_;
    QPushButton* cancel_;
    QTimer timer_;
};

} // namespace coppice
