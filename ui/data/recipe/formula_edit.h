#pragma once

#include "core/recipe/formula.h"

#include <QCompleter>
#include <QPlainTextEdit>
#include <QStringListModel>

namespace coppice {

/// A field for a formula. It completes names and values, and underlines what is wrong. Enter goes to its dialog.
class FormulaEdit : public QPlainTextEdit {
    Q_OBJECT
public:
    FormulaEdit(TablePtr table, const QString& example);

    /// Null takes the underline away.
    void pointAt(const FormulaError* error);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void offerCompletions();
    void complete(const QString& word);

    TablePtr table_;
    QStringListModel offered_;
    QCompleter completer_{&offered_};
    /// Where the word that is being completed starts.
    int wordStart_ = 0;
};

} // namespace coppice
