#include "core/formats/scoring/listed_cells.h"

#include "core/base/parallel.h"
#include "core/data/reshaping.h"

namespace coppice {
namespace {

class ListedCells : public WrittenCells {
public:
    ListedCells(const Table& table, const Rows& rows, Progress& progress) : table_(table), rows_(rows) {
        if (table.written)
            gather(*table.written, progress);
    }

    int blockCount() const override { return static_cast<int>((rows_.size() + blockRows - 1) / blockRows); }
    bool isPlain(int column) const override { return !table_.written || table_.written->isPlain(column); }

    void visit(int block, const RowHandler& handle) const override {
        std::vector<std::string> texts(table_.columns.size());
        std::vector<std::string_view> cells(texts.size());
        for (std::size_t index = block * blockRows; index < std::min(rows_.size(), (block + 1) * blockRows); ++index) {
            const Row row = rows_[index];
            for (int column = 0; column < table_.columnCount(); ++column) {
                if (table_.written)
                    cells[column] = kept_[places_[row].block][places_[row].first + column];
                else
                    cells[column] = texts[column] = cellText(*table_.columns[column], row).toStdString();
            }
            handle(row, cells);
        }
    }

private:
    static constexpr std::size_t blockRows = 2048;
    struct Place {
        int block = -1;
        int first = 0;
    };

    /// A file's cells can only be visited in its own order, so those that are wanted are copied first.
    void gather(const WrittenCells& written, Progress& progress) {
        places_.resize(table_.rowCount());
        for (const Row row : rows_)
            places_[row].block = 0;
        kept_.resize(written.blockCount());
        progress.begin(tr("Gathering rows"), written.blockCount());
        parallelFor(written.blockCount(), [&](std::int64_t index) {
            const auto block = static_cast<int>(index);
            written.visit(block, [&](Row row, std::span<const std::string_view> cells) {
                if (places_[row].block < 0)
                    return;
                places_[row] = {block, kept_[block].size()};
                for (const std::string_view cell : cells)
                    kept_[block].append(cell);
            });
            progress.advance();
        });
    }

    const Table& table_;
    const Rows& rows_;
    std::vector<TextList> kept_;
    /// By row.
    std::vector<Place> places_;
};

} // namespace

std::shared_ptr<const WrittenCells> listedCellsOf(const Table& table, const Rows& rows, Progress& progress) {
    return std::make_shared<ListedCells>(table, rows, progress);
}

} // namespace coppice
