#pragma once

#include "ui/document/document.h"
#include "ui/output/exports.h"

#include <QDialog>
#include <QLabel>

namespace coppice {

/// Shows a model that was handed on without its rows, and offers what it can do: score a table, and be exported.
class ModelFileDialog : public QDialog {
    Q_OBJECT

public:
    ModelFileDialog(Project project, const QString& path, QWidget* parent);

private:
    ExportRequest requestOf(const Export& subject) const;
    void score(const QString& input);
    void save(const Export& subject);

    Project project_;
    QString path_;
    QLabel* outcome_;
    Jobs jobs_;
};

} // namespace coppice
