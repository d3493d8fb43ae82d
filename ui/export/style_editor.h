#pragma once

#include "ui/document/focus.h"
#include "ui/output/exports.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace coppice {

/// Edits the project's style. Each change applies at once, on screen too.
class StyleEditor : public QWidget {
    Q_OBJECT
public:
    StyleEditor(const Analysis& analysis, Focus& focus);

    /// The export whose axis words are edited.
    void setSubject(const Export& subject);

Q_SIGNALS:
    void failed(const QString& message);

private:
    /// What a line of the table of names stands for.
    struct Named {
        QMap<QString, QString> Style::* names;
        QString name;
    };

    void change(const std::function<void(Style&)>& edit);
    QComboBox* buildPalette();
    QComboBox* buildFont();
    QPushButton* buildSwatch(const QString& text, const char* id, QString Style::* place,
                             const std::function<QColor(const Theme&)>& shown);
    QLineEdit* buildWord(const QString& name, const char* id, const QString& usual,
                         const std::function<QString&(Style&)>& place);
    template <class Value>
    QPushButton* buildTicks(const QString& text, const char* id, const Keys<Value>& keys);
    QWidget* buildNames(const Analysis& analysis);
    QWidget* buildFiles();
    void refresh();

    Focus& focus_;
    QString subject_;
    QFormLayout* form_;
    std::vector<Named> named_;
    /// Each shows a part of the style in its control.
    std::vector<std::function<void(const Style&)>> showers_;
    QWidget *across_, *up_;
};

} // namespace coppice
