#include "core/data/table.h"

#include "core/base/error.h"
#include "core/data/reshaping.h"

#include <QFileInfo>
#include <QHash>

#include <numeric>

namespace coppice {
namespace {

QHash<QString, ColumnPtr> byName(const std::vector<ColumnPtr>& columns) {
    QHash<QString, ColumnPtr> all;
    for (const ColumnPtr& column : columns)
        all.insert(column->name, column);
    return all;
}

class CellsFromValues : public WrittenCells {
public:
    explicit CellsFromValues(const Table& table) : table_(table) {}

    int blockCount() const override { return static_cast<int>((table_.rowCount() + blockRows - 1) / blockRows); }
    bool isPlain(int /*column*/) const override { return true; }

    void visit(int block, const RowHandler& handle) const override {
        std::vector<std::string> texts(table_.columns.size());
        std::vector<std::string_view> cells(texts.size());
        for (Row row = block * blockRows; row < std::min(table_.rowCount(), (block + 1) * blockRows); ++row) {
            for (std::size_t column = 0; column < texts.size(); ++column)
                cells[column] = texts[column] = cellText(*table_.columns[column], row).toStdString();
            handle(row, cells);
        }
    }

private:
    static constexpr std::int64_t blockRows = 4096;

    const Table& table_;
};

} // namespace

std::shared_ptr<const WrittenCells> writtenCellsOf(const Table& table) {
    return table.written ? table.written : std::make_shared<CellsFromValues>(table);
}

QString Table::fileName() const {
    return title.isEmpty() ? QFileInfo(path).fileName() : title;
}

QStringList Table::names() const {
    QStringList all;
    for (const ColumnPtr& each : columns)
        all << each->name;
    return all;
}

const ColumnPtr& Table::column(const QString& name) const {
    for (const ColumnPtr& each : columns)
        if (each->name == name)
            return each;
    return columns[requireName(names(), name, fileName())];
}

std::vector<ColumnPtr> Table::columnsNamed(const QStringList& wanted) const {
    const QHash<QString, ColumnPtr> exact = byName(columns);
    std::vector<ColumnPtr> found;
    for (const QString& name : wanted)
        found.push_back(exact.contains(name) ? exact.value(name) : column(name));
    return found;
}

std::vector<ColumnPtr> Table::columnsLike(const std::vector<ColumnPtr>& others) const {
    const QHash<QString, ColumnPtr> exact = byName(columns);
    std::vector<ColumnPtr> found(others.size());
    std::ranges::transform(others, found.begin(), [&](const ColumnPtr& other) { return exact.value(other->name); });
    return found;
}

int matchName(const QStringList& names, const QString& wanted) {
    const QString name = wanted.trimmed().normalized(QString::NormalizationForm_C);
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (int index = 0; index < names.size(); ++index)
            if (names[index].compare(name, sensitivity) == 0)
                return index;
    return -1;
}

int requireName(const QStringList& names, const QString& wanted, const QString& fileName) {
    if (const int index = matchName(names, wanted); index >= 0)
        return index;
    QStringList nearest = nearestNames(wanted, names);
    for (QString& name : nearest)
        name = quoted(name);
    QString either = nearest.value(0);
    for (const QString& name : nearest.mid(1))
        either = tr("%1 or %2").arg(either, name);
    throw Error(tr("%1 has no column named %2. Did you mean %3?").arg(fileName, quoted(wanted), either));
}

QStringList splitNames(const QString& list, const QStringList& names) {
    return matchName(names, list) >= 0 ? QStringList(list) : list.split(',', Qt::SkipEmptyParts);
}

Rows allRows(std::int64_t count) {
    Rows rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

} // namespace coppice
