#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace coppice {

/// The settings whose defaults suit most analyses.
class AdvancedSettings : public QWidget {
    Q_OBJECT
public:
    explicit AdvancedSettings(Document& document);

private:
    QWidget* makeTrendButton();

    Document& document_;
};

} // namespace coppice
