#pragma once

#include <QByteArray>
#include <QList>

#include <utility>

namespace coppice::test {

/// Each file's name and bytes.
using PackedFiles = QList<std::pair<QByteArray, QByteArray>>;

QByteArray zipOf(const PackedFiles& files, const char* password = nullptr);
/// Of a text in which each file starts with a line of | and its name.
QByteArray zipOfListing(const QByteArray& listing);
QByteArray gzipOf(const QByteArray& bytes);

/// A workbook of one sheet. Each argument is the XML within sheetData, styleSheet, sst or workbook, and the last
/// what follows sheetData.
QByteArray xlsxOf(const QByteArray& rows, const QByteArray& styles = {}, const QByteArray& strings = {},
                  const QByteArray& settings = {}, const QByteArray& afterRows = {});
/// A workbook of one sheet, with the XML within its table.
QByteArray odsOf(const QByteArray& rows);

/// A record of an xls workbook. Its fields are 16-bit numbers, and then any bytes.
QByteArray xlsRecord(int type, const QList<int>& fields, const QByteArray& rest = {});
QByteArray xlsText(int row, int column, const QString& text);
/// Style 1 is a date.
QByteArray xlsNumber(int row, int column, double number, int style = 0);
/// A sheet of those records without a workbook around it, as some programs write it.
QByteArray xlsOf(const QByteArray& records);

} // namespace coppice::test
