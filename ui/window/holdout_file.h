#pragma once

#include "ui/document/document.h"

namespace coppice {

/// Chooses another table as the holdout, and how it is read.
class HoldoutFile : public QObject {
    Q_OBJECT

public:
    HoldoutFile(Document& document, QWidget* window) : document_(document), window_(window) {}

    void choose();
    void changeOptions();

private:
    void tryOptions(const QString& path);
    void askForOptions(const QString& path, const ImportOptions& options, const QString& problem);
    void use(const QString& path, const ImportOptions& options);

    Document& document_;
    QWidget* window_;
    Jobs jobs_;
};

} // namespace coppice
