#pragma once

#include "ui/export/export_jobs.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QStackedWidget>

namespace coppice {

/// Shows what an export will hold.
class ExportPreview : public QStackedWidget {
    Q_OBJECT
public:
    ExportPreview();

    void show(const ExportRequest& request);

Q_SIGNALS:
    /// A picture was drawn that has this title, and would be exported at this size.
    void measured(const QString& title, const coppice::ImageSize& size);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showText(const QString& text);

    ExportRequest request_;
    QLabel* picture_;
    QPlainTextEdit* text_;
    Jobs jobs_;
};

} // namespace coppice
