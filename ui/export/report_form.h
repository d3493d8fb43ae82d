#pragma once

#include "ui/document/focus.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>

namespace coppice {

/// The rows of the Export dialog for a report's author, comments and sections. The choices live in the Focus.
class ReportForm : public QObject {
    Q_OBJECT
public:
    /// Adds its rows to `form`, which then owns it.
    ReportForm(QFormLayout& form, Focus& focus);

    /// With a box for each section that the input has, or for each slide.
    void showFor(const ChartInput& input, bool asSlides);
    void hide();

Q_SIGNALS:
    void changed();

private:
    QWidget* buildSections();
    QCheckBox* buildBox(const QString& id, const char* key, const char* title, QStringList ReportChoices::* leftOut);
    void change(const std::function<void(ReportChoices&)>& edit);

    QFormLayout& form_;
    Focus& focus_;
    QGridLayout* grid_;
    QLabel* heading_;
    /// Like reportSections(), and then deckSections().
    QList<QCheckBox*> boxes_;
    QList<QWidget*> rows_;
};

} // namespace coppice
