#pragma once

#include "ui/document/document.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStatusBar>

namespace coppice {

/// The rows in use, the progress of any long work with the button that cancels it, and the link to Review.
class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusBar(Document& document);

    void setReview(const QString& summary);

Q_SIGNALS:
    void reviewRequested();

private:
    void showRows();
    void showProgress();
    void watch();

    Document& document_;
    QLabel *rows_, *stage_;
    QProgressBar* bar_;
    QPushButton *cancel_, *review_;
    QTimer timer_;
};

} // namespace coppice
