#include "core/formats/scored_csv.h"

#include "core/analysis/alignment.h"
#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/data/layout.h"
#include "core/data/numbers.h"
#include "core/data/reader.h"
#include "core/formats/spreadsheet_text.h"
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
        const Tree& tree = *result.asTree()->tree();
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

/// The row at which each chunk starts, and then the number of rows.
std::vector<Row> firstRowsOf(const std::vector<std::string_view>& chunks, const Layout& layout, std::int64_t rowCount) {
    std::vector<Row> firstRows(chunks.size() + 1);
    const auto countWith = [&](const std::function<Row(std::string_view)>& rowsIn) {
        parallelFor(std::ssize(chunks), [&](std::int64_t chunk) { firstRows[chunk + 1] = rowsIn(chunks[chunk]); });
        std::partial_sum(firstRows.begin(), firstRows.end(), firstRows.begin());
    };
    // Usually every line is a row, and counting lines is much quicker than splitting them.
    countWith(countLines);
    if (firstRows.back() != rowCount)
        countWith([&](std::string_view chunk) {
            Row rows = 0;
            forEachRecord(chunk, layout.separator,
                          [&](Fields fields, const char*) { rows += layout.isRow(fields) ? 1 : 0; });
            return rows;
        });
    return firstRows;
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

Notes writeScoredCsv(const QString& path, const Analysis& analysis, const ModelResult& result, const SourceText& source,
                     const Table& table, Progress& progress) {
    Notes notes;
    const TablePtr aligned = alignTable(table, *analysis.experiment->table, result.model->requiredFeatures(), notes);
    const ResultCells results(*analysis.experiment, result, *aligned, table.rowCount(), progress);
    for (const QString& name : results.names())
        if (table.names().contains(name))
            notes.push_back({tr("%1 already has a column %2. The scored file has both, the model's last.")
                                 .arg(table.fileName(), quoted(name))});

    const Layout layout = findLayout(source, table.options);
    const std::vector<std::string_view> chunks = cutIntoChunks(source, layout.body, layout.separator, usualChunkBytes);
    const std::vector<Row> firstRows = firstRowsOf(chunks, layout, table.rowCount());
    if (firstRows.back() != table.rowCount())
        throw Error(tr("%1 changed while it was being scored. Try again.").arg(table.fileName()));

    const auto formatChunk = [&](std::size_t chunk, std::string& text) {
        text.clear();
        Row row = firstRows[chunk];
        forEachRecord(chunks[chunk], layout.separator, [&](Fields fields, const char*) {
            if (!layout.isRow(fields))
                return;
            for (int column = 0; column < table.columnCount(); ++column) {
                const auto [field, isPlain] = table.sourceFields[column];
                appendInputCell(text, field < std::ssize(fields) ? trimmed(fields[field]) : "", *table.columns[column],
                                isPlain, row);
            }
            results.append(text, row++);
            text += '\n';
        });
        progress.advance();
    };
    progress.begin(tr("Writing scores"), std::ssize(chunks));
    writeAtomically(path, [&](QIODevice& file) {
        file.write(QByteArray::fromStdString(headerOf(table.names() + results.names())));
        std::vector<std::string> texts(std::size_t{8} * threadCount());
        for (std::size_t first = 0; first < chunks.size(); first += texts.size()) {
            const std::span<std::string> batch = std::span(texts).first(std::min(texts.size(), chunks.size() - first));
            parallelFor(std::ssize(batch), [&](std::int64_t offset) { formatChunk(first + offset, batch[offset]); });
            for (const std::string& text : batch)
                file.write(text.data(), std::ssize(text));
        }
    });
    return notes;
}

} // namespace coppice
