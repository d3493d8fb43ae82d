#pragma once

#include "core/data/import_options.h"
#include "core/sources/delimited/reading_notes.h"
#include "core/sources/delimited/records.h"
#include "core/sources/delimited/sample_records.h"
#include "core/sources/delimited/source_text.h"

namespace coppice {

/// Where a file's rows are and what its columns are called.
struct Layout {
    Punctuation punctuation;
    int skipRows = 0;
    bool hasHeader = true;
    /// One per column; empty where the file gives none, and not yet unique.
    QStringList names;
    /// One per column, or none: the questions of a survey whose columns have names like Q1.
    QStringList questions;
    /// The header's cells, if rows that repeat them are to be skipped.
    std::vector<std::string> skippedHeader;
    /// The cells of a row of totals that has rows below it.
    std::vector<std::string> skippedTotals;
    /// The rows' text, without what stands above and below them.
    std::string_view body;
    /// The first rows of `body`.
    SampleRecords firstRows;
    ReadingNotes notes;
    /// A record of empty cells is a row, and so is an empty line in a table of one column.
    bool keepsBlankRows = false;

    /// As forEachRecord(), but with the empty lines that are rows.
    void forEachLine(std::string_view text, const RecordHandler& handle) const;
    /// False for a record that is blank, repeats the header or holds the totals.
    bool isRow(Fields fields) const;
    bool repeatsHeader(Fields fields) const;
};

/// Throws if the file has no rows, or too many columns. Where a header can be put together in two ways, the one that
/// gives more of the `expected` names is taken. With `everyRow`, whatever could be a row is one.
Layout findLayout(const SourceText& source, const ImportOptions& options, const QStringList& expected,
                  bool everyRow = false);

/// Names the unnamed columns and numbers repeated names, with a note for each kind.
QStringList uniqueNames(const Layout& layout, ReadingNotes& notes);

} // namespace coppice
