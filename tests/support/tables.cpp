#include "tests/support/tables.h"

#include "core/formats/scoring/scored_csv.h"
#include "core/sources/open_table.h"
#include "core/tree/conditions.h"
#include "core/workflow/holdout_table.h"

#include <QFile>

namespace coppice::test {
namespace {

ColumnPtr numberColumn(const char* name, int rows, const std::function<double(int)>& value,
                       ColumnType type = ColumnType::Number) {
    auto column = std::make_shared<Column>(Column{name, type, Buffer<double>(rows), {}, {}});
    for (int row = 0; row < rows; ++row)
        column->numbers[row] = value(row);
    return column;
}

ColumnPtr categoryColumn(const char* name, int rows, int categories, const std::function<int(int)>& code) {
    auto column = std::make_shared<Column>(Column{name, ColumnType::Category, {}, Buffer<std::int32_t>(rows), {}});
    for (int category = 0; category < categories; ++category)
        column->categories.append(QStringLiteral("c%1").arg(1000 + category).toStdString());
    for (int row = 0; row < rows; ++row)
        column->codes[row] = code(row);
    return column;
}

TablePtr tableFrom(std::vector<ColumnPtr> columns) {
    auto table = std::make_shared<Table>();
    table->path = "synthetic.csv";
    table->columns = std::move(columns);
    return table;
}

} // namespace

Progress& unwatched() {
    static Progress progress;
    return progress;
}

TablePtr tableIn(const QString& fileName, const QByteArray& bytes, const ImportOptions& options) {
    return openTable(Source::fromBytes(fileName, bytes), options, unwatched());
}

TablePtr tableOf(const QByteArray& text, const ImportOptions& options) {
    return tableIn("table.csv", text, options);
}

TablePtr newData(const Analysis& analysis, const QByteArray& text) {
    return openTable(Source::fromBytes("new.csv", text), {}, unwatched(),
                     {.like = analysis.experiment->table.get(), .keepWritten = true, .everyRow = true});
}

QByteArray sampleText(const char* name) {
    return readFile(QStringLiteral(COPPICE_SAMPLES "/%1.csv").arg(name));
}

TablePtr loans() {
    static const TablePtr table = tableOf(sampleText("synthetic-loans"));
    return table;
}

QStringList cellsOf(const Table& table, const QString& column) {
    QStringList cells;
    for (const Row row : allRows(table.rowCount()))
        cells << table.column(column)->text(row);
    return cells;
}

QString flattened(const Table& table) {
    QStringList columns;
    for (const ColumnPtr& column : table.columns)
        columns << column->name + ':' + columnTypes().key(column->type).left(1) + '=' +
                       cellsOf(table, column->name).join('|');
    return columns.join("  ");
}

QString errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.message();
    }
    return {};
}

Settings settingsFor(const QString& target) {
    Settings settings;
    settings.target = target;
    return settings;
}

Settings fullyGrown(const Table& table, const QString& target) {
    Settings settings = settingsFor(target);
    settings.features = table.names();
    settings.features->removeAll(target);
    settings.holdout.fraction = 0;
    settings.tree = {.maxDepth = 0, .minLeaf = 1, .prune = false};
    return settings;
}

Settings asScore(Settings settings, const ScoreChoice& score) {
    settings.kind = "score";
    settings.score = score;
    return settings;
}

AnalysisPtr analysed(const TablePtr& table, const SetUp& setUp, const AnalysisPtr& earlier) {
    return analyse(table, setUp, unwatched(),
                   {earlier, {}, openHoldout(*table, setUp.settingsOf(0), earlier.get(), unwatched())});
}

ExperimentPtr prepare(const TablePtr& table, const Settings& settings, Progress& progress) {
    return prepareModels(table, settings, progress).front();
}

const Tree& treeOf(const AnalysisPtr& analysis) {
    return *analysis->tree();
}

QString describe(const Tree& tree) {
    QString text;
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        text += QStringList{QString::number(node.depth),    branchText(tree, id, {.exact = true}),
                            QString::number(node.rows),     exactText(tree.score(id, 0)),
                            exactText(node.impurity),       node.name,
                            node.edited ? "edited\n" : "\n"}
                    .join('|');
    }
    return text;
}

TablePtr awkwardTable(Random& random, int rows, int classes) {
    const double gaps = random.below(3) * 0.15;
    const auto orMissing = [&](auto value, auto missing) { return random.uniform() < gaps ? missing : value; };
    const ColumnPtr smooth =
        numberColumn("smooth", rows, [&](int) { return orMissing(random.normal(), missingNumber); });
    const ColumnPtr tied =
        numberColumn("tied", rows, [&](int) { return orMissing(static_cast<double>(random.below(6)), missingNumber); });
    const ColumnPtr few = categoryColumn("few", rows, 6, [&](int) {
        return orMissing(static_cast<int>(6 * std::pow(random.uniform(), 3)), missingCode);
    });
    const auto signal = [&](int row) {
        return (std::isnan(smooth->numbers[row]) ? 1 : smooth->numbers[row]) + (tied->numbers[row] > 2 ? 0.7 : 0) +
               0.3 * few->codes[row] + 1.5 * random.normal();
    };
    const double offset = random.below(2) * 1e9;
    const ColumnPtr target =
        classes == 0 ? numberColumn("y", rows, [&](int row) { return offset + std::round(4 * signal(row)) / 4; })
                     : categoryColumn("y", rows, classes, [&](int row) {
                           return std::clamp(static_cast<int>(signal(row) + classes / 2.0), 0, classes - 1);
                       });
    return tableFrom(
        {smooth, tied, few, numberColumn("twin", rows, [&](int row) { return -smooth->numbers[row]; }),
         numberColumn("close", rows, [&](int) { return 1 + random.below(900) * 0x1p-52; }),
         numberColumn("huge", rows,
                      [&](int) { return (2 * random.uniform() - 1) * (random.below(2) == 0 ? 1.7e308 : 1e-300); }),
         numberColumn(
             "day", rows, [&](int) { return 86400.0 * (19'000 + random.below(400)); }, ColumnType::Date),
         categoryColumn("wide", rows, 300,
                        [&](int) { return orMissing(static_cast<int>(random.below(15)) * 21, missingCode); }),
         target});
}

TablePtr chainTable(int rows) {
    return tableFrom({numberColumn("x", rows, [](int row) { return row; }),
                      numberColumn("y", rows, [](int row) { return row % 2; })});
}

QByteArray hostileText() {
    const QStringList values = {"<10",  "a & b", "O'Brien",       R"("""x""")",
                                "=1+1", "中文",  R"(back\slash)", R"("${x}, %1")"};
    QString text = "\"<b>it's \"\"a\"\" & `b`</b>\",=n,y & <i>\n";
    for (int row = 0; row < 64; ++row)
        text +=
            QStringList{values[row % 8], QString::number(row / 8 - 3), row / 8 <= row % 8 ? "<yes>" : "=no"}.join(',') +
            '\n';
    return text.toUtf8();
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Notes writeScoredCsv(const QString& path, const Analysis& analysis, const ModelResult& result, const Table& table,
                     Progress& progress) {
    return writeScoredRows(path, ScoredRows(analysis, result, table, progress), nullptr, {}, progress);
}

} // namespace coppice::test
