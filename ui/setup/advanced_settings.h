#pragma once

#include "ui/document/document.h"

#include <QFormLayout>
#include <QWidget>

namespace coppice {

/// The settings whose defaults suit most analyses.
class AdvancedSettings : public QWidget {
    Q_OBJECT
public:
    explicit AdvancedSettings(Document& document);

private:
    /// A setting as a whole number: a spin box's value, or the position of a choice.
    struct Binding {
        std::function<int(const Settings&)> get;
        std::function<void(Settings&, int)> set;
    };

    void addChoice(const QString& name, const char* id, const QStringList& items, const QString& tip,
                   const Binding& binding);
    void addNumber(const QString& name, const char* id, int least, const QString& leastText, const QString& tip,
                   const Binding& binding);
    void addRow(const QString& name, QWidget* field, const QString& tip);
    void store(const Binding& binding, int value);

    Document& document_;
    QFormLayout* form_;
};

} // namespace coppice
