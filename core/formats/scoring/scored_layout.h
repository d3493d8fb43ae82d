#pragma once

#include <QMap>
#include <QStringList>

#include <cstdint>
#include <optional>

namespace coppice {

enum class ScoredFormat : std::uint8_t {
    Workbook,
    /// With a byte-order mark, and with text such as 007 guarded from becoming a number.
    SpreadsheetCsv,
    PlainCsv,
};

/// A workbook if the name ends in .xlsx, and otherwise `text`.
inline ScoredFormat scoredFormatOf(const QString& path, ScoredFormat text) {
    return path.endsWith(QStringLiteral(".xlsx"), Qt::CaseInsensitive) ? ScoredFormat::Workbook : text;
}

/// How a scored file is written, and which columns it has besides the table's and the model's results.
struct ScoredLayout {
    ScoredFormat format = ScoredFormat::PlainCsv;
    /// A ranked list for people. It has each row's number in its table, and no prediction, which would say "no" of
    /// most who are worth a call. Its reasons are only the main ones.
    bool isWorkList = false;
    /// Reasons need a tree or a scorecard, and rules a tree.
    bool withReasons = false;
    bool withRules = false;
    /// Display names for the reasons, by the columns' real ones.
    QMap<QString, QString> names = {};
    /// Those of the table to write, in this order; nothing for all.
    std::optional<QStringList> columns = {};
    /// Of the rows that are written, this share is drawn at random and marked as a control group.
    double controlShare = 0;
    /// The rows that are listed are in the order of their scores, and so have a rank.
    bool isRanked = true;
};

} // namespace coppice
