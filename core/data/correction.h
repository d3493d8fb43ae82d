#pragma once

#include "core/data/column.h"

#include <QStringList>

#include <vector>

namespace coppice {

/// Something that Coppice did because it knew better, or a question that only the analyst can answer.
struct Correction {
    /// A key of correctionKinds().
    QString kind;
    /// Empty if it concerns whole rows.
    QString column;
    /// One plain sentence.
    QString text;
    /// A few lines that bear the sentence out.
    QStringList evidence = {};
    /// False once it is taken back, or a question is answered.
    bool isOn = true;
    /// The values that it changes.
    QStringList values = {};
    /// The rows that it leaves out, in order.
    Rows rows = {};
    /// If it replaces the column: the one that switching it would put in the table.
    ColumnPtr otherColumn = {};
    /// The table's notes that hold only while it is off.
    QStringList notesIfOff = {};
    /// Of codes for missing: the category column that tells them apart; empty if there is only one kind of missing.
    QString codeColumn = {};

    /// KIND or KIND=COLUMN, by which it is taken back.
    QString key() const { return column.isEmpty() ? kind : kind + '=' + column; }
};

using Corrections = std::vector<Correction>;

/// The kinds that the reader proposes, and the one that preparing a table carries out.
constexpr auto boundsKind = "bounds";
constexpr auto thousandsKind = "thousands";
constexpr auto birthYearsKind = "birth_years";
constexpr auto missingCodesKind = "missing_codes";

} // namespace coppice
