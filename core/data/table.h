#pragma once

#include "core/data/column.h"
#include "core/data/correction.h"
#include "core/data/import_options.h"

#include <functional>
#include <span>
#include <vector>

namespace coppice {

/// A table's cells as its file wrote them, such as 1.50 or NA, which the columns' values no longer tell.
class WrittenCells {
public:
    /// A row's cells, one per column. They last only as long as the call that receives them.
    using RowHandler = std::function<void(Row, std::span<const std::string_view>)>;

    WrittenCells() = default;
    virtual ~WrittenCells() = default;
    Q_DISABLE_COPY_MOVE(WrittenCells)

    /// The rows come in consecutive blocks, which can be visited on several threads at once.
    virtual int blockCount() const = 0;
    virtual void visit(int block, const RowHandler& handle) const = 0;
    /// Whether all the column's values are written like -12.5.
    virtual bool isPlain(int column) const = 0;
};

struct Preparation;

/// Identifies the bytes of a file.
struct Fingerprint {
    std::int64_t bytes = 0;
    /// 64 hexadecimal digits, in lower case.
    QString sha256;

    bool operator==(const Fingerprint&) const = default;
};

/// An immutable table, stored by column. Columns have distinct names and equal lengths.
struct Table {
    /// Where it was read from.
    QString path;
    /// If it came from a database, what it is called in place of a file's name. A sample's says that it is one.
    QString title;
    /// Of that file when it was read. Previews, and projects that were saved without one, have none.
    std::optional<Fingerprint> fingerprint;
    std::vector<ColumnPtr> columns;
    /// Null unless the reader was asked to keep them.
    std::shared_ptr<const WrittenCells> written;
    /// Whatever was skipped, guessed or turned into a missing value.
    QStringList notes;
    /// For those of the notes that other options would mend. A note can have several.
    std::vector<ReadingRemedy> remedies;
    ImportOptions options;
    /// How the file turned out to be written.
    Dialect dialect;
    /// Of a workbook: the sheet that was read, and all that it has.
    QString sheet;
    QStringList sheets;
    /// The display names that the file gives, by column name.
    QMap<QString, QString> labels;
    /// Where the file labels a column's codes: the labels, from the lowest code up.
    QMap<QString, QStringList> codeOrders;
    /// The column that the file weights its rows by, under the name that the file gives it; empty if there is none.
    QString weight;
    /// Those that need no target. Until the table is corrected, the reader's proposals, which are off.
    Corrections corrections;
    /// False for a table that is taken as it is, which gets no correction of any kind.
    bool isCorrected = false;
    /// If a recipe made it: the table as it was read, and what the recipe did. core/recipe/preparation.h has more.
    std::shared_ptr<const Table> source;
    std::shared_ptr<const Preparation> preparation;

    std::int64_t rowCount() const { return columns.empty() ? 0 : columns.front()->size(); }
    int columnCount() const { return static_cast<int>(columns.size()); }
    QString fileName() const;
    QStringList names() const;
    /// The column that matchName() finds; throws if there is none.
    const ColumnPtr& column(const QString& name) const;
    /// The same for many names, in time that does not grow with the square of their number.
    std::vector<ColumnPtr> columnsNamed(const QStringList& wanted) const;
    /// Its columns with exactly the names of `others`; null where it has none.
    std::vector<ColumnPtr> columnsLike(const std::vector<ColumnPtr>& others) const;
};

using TablePtr = std::shared_ptr<const Table>;

/// The table's written cells, or else its values in full. The table must outlive the result.
std::shared_ptr<const WrittenCells> writtenCellsOf(const Table& table);

/// The position of `wanted`, matched exactly or else ignoring case; -1 if it is absent.
int matchName(const QStringList& names, const QString& wanted);
/// As matchName(), but throws an Error that offers the nearest names.
int requireName(const QStringList& names, const QString& wanted, const QString& fileName);

/// The items of a comma-separated list of columns. A name with a comma in it wins over the list that it could also be.
QStringList splitNames(const QString& list, const QStringList& names);

Rows allRows(std::int64_t count);

} // namespace coppice
