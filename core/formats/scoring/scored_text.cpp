#include "core/formats/scoring/scored_text.h"

#include "core/base/parallel.h"
#include "core/data/numbers.h"
#include "core/formats/grids/spreadsheet_text.h"
#include "core/formats/scoring/fragile_text.h"

#include <QSet>

namespace coppice {
namespace {

class ScoredLines {
public:
    ScoredLines(const ScoredColumns& columns, const WrittenCells& cells, bool forSpreadsheets)
        : columns_(columns), scored_(columns.scored()), table_(scored_.cells()), forSpreadsheets_(forSpreadsheets),
          leading_(columns.leadingNumbers()), ofLeaf_(columns.leaves().size()) {
        const QStringList features = scored_.experiment().featureNames();
        const QSet<QString> measures(features.begin(), features.end());
        for (int index = 0; index < table_.columnCount(); ++index) {
            const Column& column = *table_.columns[index];
            inputs_.push_back({&column, cells.isPlain(index), scored_.readColumns()[index],
                               forSpreadsheets && !measures.contains(column.name)});
        }
        for (std::size_t id = 0; id < ofLeaf_.size(); ++id) {
            const std::optional<ScoredColumns::Leaf>& leaf = columns.leaves()[id];
            if (leaf)
                appendLeaf(ofLeaf_[id], leaf->row, leaf->texts);
        }
    }

    std::string header() const {
        std::string line = forSpreadsheets_ ? "\xEF\xBB\xBF" : "";
        for (const QString& name : columns_.allNames()) {
            appendCell(line, name.toStdString(), ',');
            line += ',';
        }
        line.back() = '\n';
        return line;
    }

    void append(std::string& text, Row row, std::span<const std::string_view> cells) const {
        for (int column = 0; column < leading_; ++column)
            text += std::to_string(columns_.leadingCell(row, column)) + ',';
        if (columns_.hasGroups())
            text.append(columns_.group(row)) += ',';
        for (const int column : columns_.inputs()) {
            appendInput(text, cells[column], inputs_[column], row);
            text += ',';
        }
        if (!scored_.tree())
            appendResult(text, row);
        else if (scored_.isOverruled(row))
            appendLeaf(text, row, columns_.textsOf(row));
        else
            text += ofLeaf_[scored_.leaf(row)];
        if (columns_.points()) {
            const ScoredPoints::Cells own = columns_.points()->cellsOf(row);
            text += ',' + std::to_string(own.points);
            for (const std::string_view cell : own.texts)
                appendText(text += ',', cell);
        }
        if (columns_.hasReasons())
            appendCell(text += ',', columns_.reason(row), ',');
        if (columns_.hasBandDecisions())
            appendText(text += ',', scored_.decision(row).toStdString());
        if (columns_.hasChecks())
            appendCell(text += ',', scored_.check(row).toStdString(), ',');
        text += '\n';
    }

private:
    struct Input {
        const Column* column;
        bool isPlain;
        /// The model reads it, so the file shows the number that was scored.
        bool isRead;
        /// Its numbers may be identifiers, whose digits a spreadsheet must leave alone.
        bool guardsDigits;
    };

    /// As a formula that gives the text, which is the only way that spreadsheets take from such a file.
    static void appendGuarded(std::string& line, std::string_view text) {
        line.append(R"("="")").append(text).append(R"(""")");
    }
    void appendText(std::string& line, std::string_view text) const {
        if (forSpreadsheets_ && isFragileText(text))
            appendGuarded(line, text);
        else
            appendCell(line, text, ',');
    }
    void appendInput(std::string& line, std::string_view cell, const Input& input, Row row) const {
        const Column& column = *input.column;
        double value = 0;
        MarkEvidence evidence;
        const bool isNumber = column.type == ColumnType::Number && !column.isMissing(row);
        if (column.hasLabels())
            appendText(line, cell);
        else if (isNumber && input.guardsDigits && isCodeOfDigits(cell))
            appendGuarded(line, cell);
        else if (isNumber && ((input.isPlain && (!input.isRead || column.percent == Percent::None)) ||
                              (readPlainNumber(cell, '.', value, evidence) && value == column.numbers[row])))
            line += cell;
        else if (isNumber && input.isRead)
            line += exactText(column.numbers[row]).toStdString();
        else
            appendCell(line, cell, ',');
    }
    void appendLeaf(std::string& line, Row row, const std::vector<std::string>& texts) const {
        appendResult(line, row);
        line += ',' + std::to_string(scored_.tree()->number(scored_.leaf(row)));
        for (const std::string& text : texts)
            appendText(line += ',', text);
    }
    void appendResult(std::string& line, Row row) const {
        const Target& target = *scored_.experiment().target;
        const double score = scored_.score(row);
        const std::string number =
            std::isnan(score) ? std::string() : exactText(scored_.result().shownScore(score)).toStdString();
        if (!columns_.hasPrediction()) {
            line += number;
            return;
        }
        if (const int label = scored_.label(row); label != missingLabel)
            appendText(line, target.classes[label].toStdString());
        else if (target.isRegression())
            line += number;
        line += ',' + number;
    }

    const ScoredColumns& columns_;
    const ScoredRows& scored_;
    const Table& table_;
    bool forSpreadsheets_;
    int leading_;
    std::vector<Input> inputs_;
    std::vector<std::string> ofLeaf_;
};

} // namespace

void writeScoredText(QIODevice& file, const ScoredColumns& columns, const WrittenCells& cells, bool forSpreadsheets,
                     Progress& progress) {
    const ScoredLines lines(columns, cells, forSpreadsheets);
    const auto formatBlock = [&](int block, std::string& text) {
        text.clear();
        cells.visit(block, [&](Row row, std::span<const std::string_view> own) { lines.append(text, row, own); });
        progress.advance();
    };
    const std::size_t blocks = cells.blockCount();
    progress.begin(tr("Writing scores"), cells.blockCount());
    file.write(QByteArray::fromStdString(lines.header()));
    std::vector<std::string> texts(std::size_t{8} * threadCount());
    for (std::size_t first = 0; first < blocks; first += texts.size()) {
        const std::span<std::string> batch = std::span(texts).first(std::min(texts.size(), blocks - first));
        parallelFor(std::ssize(batch),
                    [&](std::int64_t offset) { formatBlock(static_cast<int>(first + offset), batch[offset]); });
        for (const std::string& text : batch)
            file.write(text.data(), std::ssize(text));
    }
}

} // namespace coppice
