#include "core/sources/combining/combined_columns.h"

#include "core/data/matching.h"
#include "core/data/reshaping.h"

#include <algorithm>

namespace coppice {
namespace {

void stackCategories(const std::vector<ColumnPiece>& pieces, Column& whole) {
    for (const ColumnPiece& piece : pieces) {
        const int first = whole.categories.size();
        const std::size_t start = whole.codes.size();
        whole.codes.resize(start + piece.rows);
        if (!piece.column) {
            std::fill(whole.codes.begin() + start, whole.codes.end(), missingCode);
            continue;
        }
        for (int code = 0; code < piece.column->categories.size(); ++code)
            whole.categories.append(piece.column->categories[code]);
        std::ranges::transform(piece.column->codes, whole.codes.begin() + start,
                               [first](int code) { return code < 0 ? code : first + code; });
        whole.aliases.insert(piece.column->aliases);
    }
    const std::vector<int> sorted = whole.categories.sortAndMerge();
    for (std::int32_t& code : whole.codes)
        code = code < 0 ? code : sorted[code];
}

void stackNumbers(const std::vector<ColumnPiece>& pieces, Column& whole) {
    std::vector<ColumnPiece> unread;
    for (const ColumnPiece& piece : pieces) {
        const std::size_t start = whole.numbers.size();
        whole.numbers.resize(start + piece.rows);
        unread.push_back({piece.column ? piece.column->unread : nullptr, piece.rows});
        if (!piece.column) {
            std::fill(whole.numbers.begin() + start, whole.numbers.end(), missingNumber);
            continue;
        }
        std::ranges::copy(piece.column->numbers, whole.numbers.begin() + start);
        whole.hadZones |= piece.column->hadZones;
        whole.percent = whole.percent == Percent::None ? piece.column->percent : whole.percent;
    }
    if (std::ranges::any_of(unread, [](const ColumnPiece& piece) { return piece.column != nullptr; }))
        whole.unread = stacked(unread, {});
}

class CellsOfParts : public WrittenCells {
public:
    CellsOfParts(const Table& whole, const std::vector<TablePtr>& tables) : columns_(whole.columns) {
        Row firstRow = 0;
        for (const TablePtr& table : tables) {
            const Part& part = parts_.emplace_back(
                Part{table, writtenCellsOf(*table), matchNames(table->names(), whole.names()), firstRow, blocks_});
            blocks_ += part.cells->blockCount();
            firstRow += table->rowCount();
        }
    }

    int blockCount() const override { return blocks_; }
    bool isPlain(int column) const override {
        return std::ranges::all_of(parts_, [column](const Part& part) {
            return part.places[column] < 0 || part.cells->isPlain(part.places[column]);
        });
    }

    void visit(int block, const RowHandler& handle) const override {
        const Part& part = *(std::ranges::upper_bound(parts_, block, {}, &Part::firstBlock) - 1);
        std::vector<std::string> texts(columns_.size());
        std::vector<std::string_view> cells(columns_.size());
        part.cells->visit(block - part.firstBlock, [&](Row row, std::span<const std::string_view> own) {
            for (std::size_t column = 0; column < cells.size(); ++column)
                if (const int place = part.places[column]; place >= 0)
                    cells[column] = own[place];
                else
                    cells[column] = texts[column] = cellText(*columns_[column], part.firstRow + row).toStdString();
            handle(part.firstRow + row, cells);
        });
    }

private:
    struct Part {
        TablePtr table;
        std::shared_ptr<const WrittenCells> cells;
        /// By column of the whole: its position in this part, or -1.
        std::vector<int> places;
        Row firstRow = 0;
        int firstBlock = 0;
    };

    std::vector<ColumnPtr> columns_;
    std::vector<Part> parts_;
    int blocks_ = 0;
};

} // namespace

ColumnPtr gathered(const Column& column, std::span<const Row> rows, const QString& name) {
    auto result = std::make_shared<Column>(Column{name, column.type, {}, {}, column.categories, column.aliases});
    result->hadZones = column.hadZones;
    result->percent = column.percent;
    result->unread = column.unread ? gathered(*column.unread, rows, {}) : nullptr;
    const auto gather = [&](const auto& from, auto& to, auto missing) {
        to.resize(rows.size());
        std::ranges::transform(rows, to.begin(), [&](Row row) { return row == noRow ? missing : from[row]; });
    };
    if (column.isCategory()) {
        gather(column.codes, result->codes, missingCode);
        dropUnusedCategories(*result);
    } else {
        gather(column.numbers, result->numbers, missingNumber);
    }
    return result;
}

bool holdsNothing(const Column& column) {
    return column.isCategory()
               ? column.categories.size() == 0
               : !column.unread && std::ranges::all_of(column.numbers, [](double value) { return std::isnan(value); });
}

ColumnPtr stacked(const std::vector<ColumnPiece>& pieces, const QString& name) {
    const auto leading = std::ranges::find_if(
        pieces, [](const ColumnPiece& piece) { return piece.column && !holdsNothing(*piece.column); });
    auto whole = std::make_shared<Column>();
    whole->name = name;
    for (const ColumnPiece& piece : pieces)
        whole->type = leading != pieces.end() ? leading->column->type : piece.column ? piece.column->type : whole->type;
    std::vector<ColumnPiece> alike = pieces;
    for (ColumnPiece& piece : alike)
        if (piece.column && piece.column->type != whole->type)
            piece.column = std::make_shared<Column>(converted(*piece.column, whole->type, {}));
    whole->isCategory() ? stackCategories(alike, *whole) : stackNumbers(alike, *whole);
    return whole;
}

std::shared_ptr<const WrittenCells> writtenCellsOfParts(const Table& whole, const std::vector<TablePtr>& parts) {
    return std::make_shared<CellsOfParts>(whole, parts);
}

} // namespace coppice
