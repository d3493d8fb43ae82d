#pragma once

#include "core/base/worker.h"

#include <QTemporaryDir>

class QIODevice;

namespace coppice {

/// An xlsx file in the making. A worker runs libxlsxwriter, which cannot be stopped while it packs the file, and prints
/// numbers with the locale's decimal mark. Any member may throw an Error.
class XlsxFile {
public:
    enum class Look : std::uint8_t { Plain, Bold, Wrapped };

    explicit XlsxFile(Progress& progress);

    /// Its first row stays in view.
    void beginSheet(const QString& name);
    /// Cells come row by row.
    void text(std::uint32_t row, std::uint16_t column, std::string_view value, Look look);
    void number(std::uint32_t row, std::uint16_t column, double value, std::string_view format);
    /// Gives the columns their widths and filters.
    void endSheet(std::uint32_t rows, const std::vector<double>& widths);
    void packInto(QIODevice& file);

private:
    void sendIfFull();

    Progress& progress_;
    QTemporaryDir folder_;
    /// It ends before its folder is removed.
    Worker worker_;
    MessageWriter orders_;
};

} // namespace coppice
