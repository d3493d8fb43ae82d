#pragma once

#include "core/sources/expansion.h"
#include "core/sources/open_table.h"

#include <QHash>

namespace coppice {

/// A column of a file that declares its columns' names and types, so that nothing needs to be guessed.
struct DeclaredColumn {
    QString name;
    /// A longer name, for display.
    QString label;
    ColumnType type = ColumnType::Number;
    /// As in a Column, but `codes` are positions in `texts`.
    Buffer<double> numbers;
    Buffer<std::int32_t> codes;
    TextIndex texts;
    /// The words that stand for its values, by the values' texts.
    QHash<QString, QString> valueLabels;
    bool hadZones = false;
    /// The file weights its rows by it.
    bool isWeight = false;

    std::int64_t size() const { return std::ssize(numbers) + std::ssize(codes); }
    /// Empty text is missing.
    void addText(std::string_view text) { codes.push_back(text.empty() ? missingCode : texts.add(text)); }
};

/// Throws if so many rows and columns are past the limits, or what memory holds.
void requireRoomForCells(const Source& source, std::int64_t rows, std::int64_t columns);

/// Applies the value labels, and the types and missing markers that the options or the hints ask for.
Table tableOfDeclared(const Source& source, std::vector<DeclaredColumn> columns, const ImportOptions& options,
                      Progress& progress, const ReadHints& hints);

} // namespace coppice
