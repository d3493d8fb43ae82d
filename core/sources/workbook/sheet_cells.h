#pragma once

#include "core/data/numbers.h"
#include "core/sources/expansion.h"
#include "core/sources/open_table.h"
#include "core/sources/workbook/number_formats.h"
#include "core/sources/workbook/sheet_gaps.h"

#include <QSet>

namespace coppice {

/// Gathers a sheet's cells as tab-separated text, so that the delimited reader finds its titles, header, totals and
/// types. Cells come row by row and from left to right, each after a moveTo().
class SheetCells {
public:
    /// The source must outlive it.
    SheetCells(const Source& source, QString name, ImportOptions options);

    /// Both count from 0.
    void moveTo(std::int64_t row, std::int64_t column);
    void addText(std::string_view text);
    void addNumber(double number);
    /// A number that is shown as a percentage.
    void addFraction(double number);
    /// A number of Excel's, which its style may make a date or a time.
    void addNumber(double number, const NumberFormats& formats, std::size_t style);
    void addFlag(bool flag) { addText(flag ? "TRUE" : "FALSE"); }
    void addError() { ++errors_; }
    /// A formula that no program has worked out yet.
    void addUnworkedFormula() { ++unworked_[column_]; }
    /// Marks the number just added as the result of a formula that may never have been calculated.
    void doubtFormula(double result) { gaps_.addDoubtfulFormula(row_, column_, result == 0); }
    void addMerge(std::int64_t firstRow, std::int64_t lastRow, std::int64_t column) {
        gaps_.addMerge(firstRow, lastRow, column);
    }
    /// Repeats the row that was moved to last, so many more times.
    void repeatRow(std::int64_t times);

    const QString& name() const { return name_; }
    std::int64_t filledCells() const { return cells_; }
    std::int64_t filledRows() const { return std::ssize(rows_); }
    /// The texts in the first rows, among which the columns' names are, with their case folded.
    const QSet<QString>& headings() const { return headings_; }

    Table takeTable(Progress& progress, const ReadHints& hints);

private:
    struct FilledRow {
        std::int64_t number = 0;
        /// In `text_`, and later in the text that was made of it.
        qsizetype begin = 0;
        int width = 0;
        int cells = 0;
        /// Set only in that later text.
        qsizetype end = 0;
    };

    void append(std::string_view cell);
    void requireRoom(std::int64_t rows, std::int64_t width, std::int64_t textBytes) const;
    QByteArray takeText();
    QByteArray withGapsMended(const QByteArray& text, const ImportOptions& options, Progress& progress);
    QString noteOnUnworked(const QByteArray& text, const Table& table) const;
    static std::vector<std::string_view> cellsOf(const QByteArray& text, const FilledRow& row);

    const Source& source_;
    QString name_;
    ImportOptions options_;
    /// The filled rows end to end, each from the first column to its last filled cell.
    QByteArray text_;
    std::vector<FilledRow> rows_;
    /// What each column's numbers show of their decimal mark.
    std::vector<MarkEvidence> marks_;
    /// By column: its numbers that are shown as percentages, less those that are not.
    std::vector<std::int64_t> percentLeads_;
    QSet<QString> headings_;
    GrowthWatch watch_;
    std::int64_t row_ = 0, column_ = 0, cells_ = 0, errors_ = 0;
    SheetGaps gaps_;
    /// By column.
    std::map<std::int64_t, std::int64_t> unworked_;
    int left_ = std::numeric_limits<int>::max();
    int right_ = 0;
};

} // namespace coppice
