#pragma once

#include "core/analysis/settings/setting_table.h"
#include "ui/document/document.h"

#include <QWidget>

namespace coppice {

/// The settings whose defaults suit most analyses.
class AdvancedSettings : public QWidget {
    Q_OBJECT
public:
    explicit AdvancedSettings(Document& document);

private:
    QWidget* makeChoice(const Setting& setting);
    QWidget* makeNumber(const Setting& setting);
    QWidget* makeTrendButton();
    void store(const Setting& setting, int value);

    Document& document_;
};

} // namespace coppice
