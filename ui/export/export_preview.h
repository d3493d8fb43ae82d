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

    void show(const ExportRequest& request, int page);

Q_SIGNALS:
    /// One of these was drawn, which would be exported at this size.
    void measured(const std::vector<coppice::Picture>& pages, const coppice::ImageSize& size);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showText(const QString& text);

    ExportRequest request_;
    int page_ = 0;
    QLabel* picture_;
    QPlainTextEdit* text_;
    Jobs jobs_;
};

} // namespace coppice
