#include "ui/data/recipe/formula_edit.h"

#include "core/data/limits.h"
#include "core/recipe/tokens.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QRegularExpression>

namespace coppice {
namespace {

/// The start of the word or open quotation that ends the text.
int startOfLastWord(const QString& text) {
    static const QRegularExpression pieces(R"('(?:[^']|'')*+'?|"(?:[^"]|"")*+"?|[\p{L}\p{M}\p{N}_.]+)");
    for (const QRegularExpressionMatch& piece : pieces.globalMatch(text))
        if (piece.capturedEnd() == text.size())
            return static_cast<int>(piece.capturedStart());
    return static_cast<int>(text.size());
}

/// The values of the category column that was named last.
QStringList valuesAfter(const QString& text, const Table& table) {
    const Column* named = nullptr;
    const QStringList names = table.names();
    try {
        for (const Token& token : tokensOf(text))
            if (const int index = token.kind == Token::Kind::Name ? matchName(names, token.text) : -1; index >= 0)
                named = table.columns[index].get();
    } catch (const FormulaError&) {
        return {};
    }
    QStringList values;
    for (int code = 0; named && code < std::min(named->categories.size(), limits::orderedValues); ++code)
        values << formulaText(named->categories.text(code));
    return values;
}

QStringList wordsOf(const Table& table) {
    QStringList words;
    for (const ColumnPtr& column : table.columns)
        words << formulaName(column->name);
    for (const FormulaFunction& function : formulaFunctions())
        words << QString(function.name) + '(';
    return words;
}

} // namespace

FormulaEdit::FormulaEdit(TablePtr table, const QString& example) : table_(std::move(table)) {
    setObjectName("formula");
    setAccessibleName(tr("Formula"));
    setPlaceholderText(example);
    setTabChangesFocus(true);
    setFixedHeight(3 * fontMetrics().lineSpacing() + 14);
    completer_.setWidget(this);
    completer_.setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    completer_.popup()->setObjectName("completions");
    connect(&completer_, qOverload<const QString&>(&QCompleter::activated), this, &FormulaEdit::complete);
}

void FormulaEdit::pointAt(const FormulaError* error) {
    QList<QTextEdit::ExtraSelection> marks;
    if (error) {
        // What is lacking at the end is marked on the last letter.
        const int size = document()->characterCount() - 1;
        QTextEdit::ExtraSelection& mark = marks.emplace_back(QTextEdit::ExtraSelection{QTextCursor(document()), {}});
        mark.cursor.setPosition(std::max(0, std::min(error->begin(), size - 1)));
        mark.cursor.setPosition(std::min(error->end(), size), QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(currentTheme().warning);
        mark.format.setBackground(currentTheme().warningPanel);
    }
    setExtraSelections(marks);
}

void FormulaEdit::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool forPopup =
        completer_.popup()->isVisible() && (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Escape);
    if (forPopup || (enters && !event->modifiers().testFlag(Qt::ShiftModifier))) {
        event->ignore();
        return;
    }
    const int revision = document()->revision();
    QPlainTextEdit::keyPressEvent(event);
    if (document()->revision() != revision)
        offerCompletions();
    else if (event->key() != Qt::Key_Shift)
        completer_.popup()->hide();
}

void FormulaEdit::offerCompletions() {
    const QString before = toPlainText().left(textCursor().position());
    wordStart_ = startOfLastWord(before);
    const QString word = before.mid(wordStart_);
    const bool isText = word.startsWith('\'');
    const QString wanted = isText || word.startsWith('"') ? word.mid(1) : word;
    const QStringList all = isText ? valuesAfter(before.left(wordStart_), *table_) : wordsOf(*table_);
    QStringList fitting = all.filter(wanted, Qt::CaseInsensitive);
    std::ranges::stable_partition(fitting, [&](const QString& each) {
        return each.indexOf(wanted, 0, Qt::CaseInsensitive) == (each.startsWith('"') || isText ? 1 : 0);
    });
    const bool finished = all.contains(word, isText ? Qt::CaseSensitive : Qt::CaseInsensitive) ||
                          formulaKeywords().contains(word, Qt::CaseInsensitive);
    if (word.isEmpty() || word[0].isDigit() || finished || fitting.isEmpty()) {
        completer_.popup()->hide();
        return;
    }
    offered_.setStringList(fitting);
    QTextCursor start = textCursor();
    start.setPosition(wordStart_);
    QRect place = cursorRect(start).adjusted(0, 0, 0, 4);
    place.setWidth(std::clamp(completer_.popup()->sizeHintForColumn(0) + 36, 140, 420));
    completer_.complete(place);
    completer_.popup()->setCurrentIndex(completer_.completionModel()->index(0, 0));
}

void FormulaEdit::complete(const QString& word) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(wordStart_, QTextCursor::KeepAnchor);
    cursor.insertText(word);
    setTextCursor(cursor);
}

} // namespace coppice
