#include "core/formats/scored_csv.h"

#include "core/analysis/alignment.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/data/numbers.h"
#include "core/formats/spreadsheet_text.h"
#include "core/recipe/preparation.h"
#include "core/tree/router.h"

#include <numeric>

namespace coppice {
namespace {

/// The cells that a model adds to each row.
class ResultCells {
public:
    ResultCells(const Experiment& experiment, const ModelResult& result, const Table& aligned, std::int64_t rows,
                Progress& progress)
        : target_(*experiment.target), result_(result) {
        if (!result.asTree()) {
            predictions_ = result.model->predict(aligned, allRows(rows), experiment.positive, progress);
            return;
        }
        const Tree& tree = *result.tree();
        leaves_ = leavesOf(tree, result.model->featuresIn(aligned), allRows(rows));
        ofNode_.resize(tree.nodes.size());
        for (int id = 0; id < tree.size(); ++id) {
            if (!tree.nodes[id].isLeaf())
                continue;
            appendResult(ofNode_[id], tree.classCount > 0 ? tree.majority(id) : missingLabel,
                         tree.score(id, experiment.positive));
            ofNode_[id] += ',' + std::to_string(id);
        }
    }

    QStringList names() const {
        return result_.asTree() ? QStringList{"prediction", "score", "leaf"} : QStringList{"prediction", "score"};
    }
    void append(std::string& line, std::int64_t row) const {
        if (result_.asTree())
            line += ofNode_[leaves_[row]];
        else
            appendResult(line, predictions_.labels.empty() ? missingLabel : predictions_.labels[row],
                         predictions_.scores[row]);
    }

private:
    void appendResult(std::string& line, int label, double score) const {
        const std::string number =
            std::isnan(score) ? std::string() : exactText(result_.shownScore(score)).toStdString();
        if (label != missingLabel)
            appendCell(line, target_.classes[label].toStdString(), ',');
        else if (target_.isRegression())
            line += number;
        line += ',' + number;
    }

    const Target& target_;
    const ModelResult& result_;
    Predictions predictions_;
    Buffer<std::uint32_t> leaves_;
    std::vector<std::string> ofNode_;
};

/// A cell keeps its text, unless it is a number that a comma-separated file would write differently.
void appendInputCell(std::string& line, std::string_view cell, const Column& column, bool isPlain, Row row) {
    double value = 0;
    MarkEvidence evidence;
    if (column.type != ColumnType::Number || column.isMissing(row))
        appendCell(line, cell, ',');
    else if (isPlain || (readPlainNumber(cell, '.', value, evidence) && value == column.numbers[row]))
        line += cell;
    else
        line += exactText(column.numbers[row]).toStdString();
    line += ',';
}

std::string headerOf(const QStringList& names) {
    std::string header;
    for (const QString& name : names) {
        appendCell(header, name.toStdString(), ',');
        header += ',';
    }
    header.back() = '\n';
    return header;
}

} // namespace

Notes writeScoredCsv(const QString& path, const Analysis& analysis, const ModelResult& result, const Table& table,
                     Progress& progress) {
    Notes notes;
    const Table& training = *analysis.experiment->table;
    const TablePtr ready = preparedLike(training, table, Replay::EveryRow, result.model->requiredFeatures());
    for (const QString& note : ready->notes.mid(table.notes.size()))
        notes.push_back({note});
    const TablePtr aligned = alignTable(*ready, training, result.model->requiredFeatures(), notes);
    const ResultCells results(*analysis.experiment, result, *aligned, table.rowCount(), progress);
    for (const QString& name : results.names())
        if (table.names().contains(name))
            notes.push_back({tr("%1 already has a column %2. The scored file has both, the model's last.")
                                 .arg(table.fileName(), quoted(name))});

    const std::shared_ptr<const WrittenCells> written = writtenCellsOf(table);
    std::vector<char> isPlain(table.columns.size());
    for (int column = 0; column < table.columnCount(); ++column)
        isPlain[column] = static_cast<char>(written->isPlain(column));
    const auto formatBlock = [&](int block, std::string& text) {
        text.clear();
        written->visit(block, [&](Row row, std::span<const std::string_view> cells) {
            for (std::size_t column = 0; column < cells.size(); ++column)
                appendInputCell(text, cells[column], *table.columns[column], isPlain[column] != 0, row);
            results.append(text, row);
            text += '\n';
        });
        progress.advance();
    };
    const std::size_t blocks = written->blockCount();
    progress.begin(tr("Writing scores"), written->blockCount());
    writeAtomically(path, [&](QIODevice& file) {
        file.write(QByteArray::fromStdString(headerOf(table.names() + results.names())));
        std::vector<std::string> texts(std::size_t{8} * threadCount());
        for (std::size_t first = 0; first < blocks; first += texts.size()) {
            const std::span<std::string> batch = std::span(texts).first(std::min(texts.size(), blocks - first));
            parallelFor(std::ssize(batch),
                        [&](std::int64_t offset) { formatBlock(static_cast<int>(first + offset), batch[offset]); });
            for (const std::string& text : batch)
                file.write(text.data(), std::ssize(text));
        }
    });
    return notes;
}

} // namespace coppice
