#include "core/base/parallel.h"
#include "core/base/worker.h"
#include "core/data/summary.h"
#include "core/sources/open_table.h"
#include "tests/support/packed_files.h"

#include <cstdlib>

namespace {

using namespace coppice;

/// A change to a zip archive only breaks its checksum, so a workbook's XML is packed after it was changed. The parts
/// of an xlsx workbook are separated by |. ARFF, and the records of an xls workbook, are recognised as they are.
QByteArray packedIfXml(const QByteArray& bytes) {
    const QList<QByteArray> parts = bytes.split('|');
    if (bytes.startsWith("<row"))
        return test::xlsxOf(parts[0], parts.value(1), parts.value(2), parts.value(3));
    return bytes.startsWith("<table-row") ? test::odsOf(bytes) : bytes;
}

/// All that reading gave, as text.
QString outcomeOf(const QByteArray& bytes, const ImportOptions& options, std::size_t chunkBytes) {
    Progress progress;
    try {
        const TablePtr table =
            openTable(Source::fromBytes("fuzz.csv", bytes), options, progress, {.chunkBytes = chunkBytes});
        QString text;
        for (const ColumnPtr& column : table->columns) {
            if (column->size() != table->rowCount() || std::isinf(summarise(*column).max))
                std::abort();
            text += column->name + columnTypes().key(column->type);
            for (const Row row : allRows(column->size()))
                text += '|' + column->text(row);
        }
        return text;
    } catch (const Error&) {
        return {};
    }
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
    serveIfWorker(*count, *words);
    return 0;
}

/// The input's length picks the options. Any input must be read or refused, the same way at any chunk size.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto oneThread = limitThreads(1);
    ImportOptions options;
    if (size % 8 == 1)
        options = {
            {"windows-1252", ';', ',', 1, false, DateOrder::DayFirst}, {"-9"}, {{"Column 1", ColumnType::Date}}, true};
    if (size % 8 == 2)
        options = {{{}, {}, '.', {}, true, {}}, {}, {}, false};
    if (size % 8 == 3)
        options.dialect.quote = QuoteStyle::Backslash;
    if (size % 8 == 4)
        options.dialect.separator = ' ';
    const QByteArray bytes = packedIfXml({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
    if (outcomeOf(bytes, options, 1 + size % 61) != outcomeOf(bytes, options, ReadHints().chunkBytes))
        std::abort();
    return 0;
}
