#include "core/codec/table_codec.h"

#include "core/codec/correction_codec.h"
#include "core/data/dates.h"
#include "core/data/limits.h"
#include "core/recipe/preparation.h"

#include <QSet>

#include <algorithm>

namespace coppice::codec {
namespace {

QCborMap writeDialect(const Dialect& dialect) {
    const auto mark = [](std::optional<char> byte) {
        return byte ? QCborValue(QString(QChar(*byte))) : QCborValue(nullptr);
    };
    return {{"encoding", dialect.encoding},
            {"separator", mark(dialect.separator)},
            {"decimal", mark(dialect.decimal)},
            {"skip_rows", orNull(dialect.skipRows)},
            {"header", orNull(dialect.header)},
            {"date_order", dialect.dateOrder ? QCborValue(dateOrders().key(*dialect.dateOrder)) : QCborValue(nullptr)},
            {"quote", dialect.quote ? QCborValue(quoteStyles().key(*dialect.quote)) : QCborValue(nullptr)},
            {"first_year", orNull(dialect.firstYear)}};
}

Dialect readDialect(const Field& field) {
    const auto mark = [](const Field& of) {
        of.require(of.text().size() == 1);
        return of.text().at(0).toLatin1();
    };
    return {field["encoding"].text(),
            field["separator"].optional(mark),
            field["decimal"].optional(mark),
            field["skip_rows"].optional([](const Field& of) { return of.count(); }),
            field["header"].optional(&Field::flag),
            field["date_order"].optional([](const Field& of) { return of.choice(dateOrders()); }),
            field["quote"].optional([](const Field& of) { return of.choice(quoteStyles()); }),
            field["first_year"].optional(
                [](const Field& of) { return static_cast<int>(of.integer(leastFirstYear, greatestFirstYear)); })};
}

const Keys<Percent>& percentScales() {
    static const Keys<Percent> scales = {
        {Percent::None, "none", ""}, {Percent::Points, "points", ""}, {Percent::Fraction, "fraction", ""}};
    return scales;
}

QCborMap writeValues(const Column& column) {
    const QCborValue type = columnTypes().key(column.type);
    if (!column.isCategory())
        return {{"name", column.name},
                {"type", type},
                {"values", pack<double>(column.numbers)},
                {"zones", column.hadZones},
                {"percent", percentScales().key(column.percent)}};
    QByteArray texts;
    std::vector<std::size_t> lengths;
    for (int code = 0; code < column.categories.size(); ++code) {
        texts.append(column.categories[code].data(), std::ssize(column.categories[code]));
        lengths.push_back(column.categories[code].size());
    }
    return {{"name", column.name},
            {"type", type},
            {"codes", pack<qint32>(column.codes)},
            {"categories", packBytes(texts)},
            {"category_lengths", pack<quint32>(lengths)}};
}

QCborMap writeColumn(const Column& column) {
    QCborMap map = writeValues(column);
    QCborMap aliases;
    for (const auto& [alias, category] : column.aliases.asKeyValueRange())
        aliases.insert(alias, category);
    if (!aliases.isEmpty())
        map.insert(QStringLiteral("aliases"), aliases);
    if (column.unread)
        map.insert(QStringLiteral("unread"), writeValues(*column.unread));
    return map;
}

std::shared_ptr<Column> readValues(const Field& field) {
    auto column = std::make_shared<Column>();
    column->name = field["name"].text();
    column->type = field["type"].choice(columnTypes());
    if (!column->isCategory()) {
        column->numbers = field["values"].array<double>();
        column->hadZones = field["zones"].optional(&Field::flag).value_or(false);
        column->percent = field["percent"].isSet() ? field["percent"].choice(percentScales()) : Percent::None;
        const auto valid = [&](double value) {
            if (column->type == ColumnType::Time)
                return std::isnan(value) || isTimeValue(value);
            return std::isnan(value) || (column->type == ColumnType::Date ? isDateValue(value) : std::isfinite(value));
        };
        field["values"].require(std::ranges::all_of(column->numbers, valid));
        return column;
    }
    const Field categories = field["categories"];
    const QByteArray bytes = categories.bytes();
    std::string_view rest(bytes.constData(), bytes.size());
    std::string_view previous;
    for (const quint32 length : field["category_lengths"].array<quint32>()) {
        categories.require(length <= rest.size() && previous < rest.substr(0, length));
        column->categories.append(previous = rest.substr(0, length));
        rest.remove_prefix(length);
    }
    column->codes = field["codes"].array<qint32>();
    return column;
}

std::shared_ptr<Column> readColumn(const Field& field) {
    std::shared_ptr<Column> column = readValues(field);
    if (field["aliases"].isSet())
        for (const auto& [alias, category] : field["aliases"].entries())
            column->aliases.insert(alias, category.text());
    if (const Field stored = field["unread"]; stored.isSet()) {
        const ColumnPtr& unread = column->unread = readValues(stored);
        stored.require(unread->isCategory() && unread->size() == column->size() &&
                       std::ranges::all_of(unread->codes, [&](int code) {
                           return code >= missingCode && code < unread->categories.size();
                       }));
    }
    return column;
}

/// Only a recipe makes an ordered column, so one that is stored has the order of the training table's.
void adoptOrder(const Field& field, const Column* known, Column& column) {
    field.require(known != nullptr && std::ranges::all_of(column.numbers, [&](double rank) {
                      return std::isnan(rank) || (rank >= 1 && rank <= known->categories.size());
                  }));
    column.categories = known->categories;
}

QCborArray writeCorrectionsOf(const Table& table) {
    QCborArray items;
    for (const Correction& correction : table.corrections) {
        QCborMap item = write(correction);
        if (correction.otherColumn)
            item.insert(QStringLiteral("other_column"), writeColumn(*correction.otherColumn));
        items.append(item);
    }
    return items;
}

void readCorrectionsOf(const Field& field, Table& table) {
    for (const Field& item : field.isSet() ? field.items() : std::vector<Field>()) {
        Correction& correction = table.corrections.emplace_back(readCorrection(item));
        const Rows& rows = correction.rows;
        item["rows"].require(std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end() &&
                             (rows.empty() || (rows.back() < table.rowCount() && std::ssize(rows) < table.rowCount())));
        item["column"].require(correction.column.isEmpty() || table.names().contains(correction.column));
        if (!item["other_column"].isSet())
            continue;
        const Column& other = *(correction.otherColumn = readColumn(item["other_column"]));
        item["other_column"].require(other.name == correction.column && !other.name.isEmpty() &&
                                     other.size() == table.rowCount() &&
                                     std::ranges::all_of(other.codes, [&](int code) {
                                         return code >= missingCode && code < other.categories.size();
                                     }));
    }
}

QCborMap writeAdded(const AddedTable& added) {
    QCborArray summaries;
    for (const Summary summary : added.summaries)
        summaries.append(summaryKinds().key(summary));
    return {{"joined", added.kind == AddedTable::Kind::Join},
            {"path", added.path},
            {"sheet", added.sheet},
            {"dialect", writeDialect(added.dialect)},
            {"our_keys", QCborArray::fromStringList(added.ourKeys)},
            {"their_keys", QCborArray::fromStringList(added.theirKeys)},
            {"summaries", summaries},
            {"latest_by", added.latestBy},
            {"label", added.label},
            {"columns", QCborArray::fromStringList(added.columns)},
            {"rows", qint64{added.rows}}};
}

AddedTable readAdded(const Field& field) {
    AddedTable added{field["joined"].flag() ? AddedTable::Kind::Join : AddedTable::Kind::Stack,
                     field["path"].text(),
                     field["sheet"].text(),
                     readDialect(field["dialect"]),
                     field["our_keys"].texts(),
                     field["their_keys"].texts(),
                     {},
                     field["latest_by"].text(),
                     field["label"].text(),
                     field["columns"].texts(),
                     field["rows"].integer(0, limits::rows)};
    field["their_keys"].require(added.theirKeys.size() == added.ourKeys.size());
    for (const Field& item : field["summaries"].items())
        added.summaries.push_back(item.choice(summaryKinds()));
    return added;
}

} // namespace

QCborValue writeFingerprint(const std::optional<Fingerprint>& file) {
    return file ? QCborMap{{"bytes", qint64{file->bytes}}, {"sha256", file->sha256}} : QCborValue(nullptr);
}

Fingerprint readFingerprint(const Field& field) {
    const QString digits = field["sha256"].text();
    field["sha256"].require(digits.size() == 64 && QByteArray::fromHex(digits.toLatin1()).toHex() == digits.toUtf8());
    return {field["bytes"].integer(0, std::numeric_limits<qint64>::max()), digits};
}

QCborMap write(const ImportOptions& options) {
    QCborArray added;
    for (const AddedTable& each : options.added)
        added.append(writeAdded(each));
    QCborArray types;
    for (const auto& [name, type] : options.types.asKeyValueRange())
        types.append(QCborMap{{"name", name}, {"type", columnTypes().key(type)}});
    return {{"dialect", writeDialect(options.dialect)},
            {"missing", QCborArray::fromStringList(options.missing)},
            {"types", types},
            {"keep_all_rows", options.keepAllRows},
            {"sheet", options.sheet},
            {"query", options.query},
            {"sample_rows", qint64{options.sampleRows}},
            {"added", added}};
}

ImportOptions readOptions(const Field& field) {
    ImportOptions options{readDialect(field["dialect"]), field["missing"].texts(), {}, field["keep_all_rows"].flag()};
    options.sheet = field["sheet"].optional(&Field::text).value_or(QString());
    options.query = field["query"].optional(&Field::text).value_or(QString());
    options.sampleRows = field["sample_rows"].isSet() ? field["sample_rows"].integer(0, limits::rows) : 0;
    for (const Field& item : field["added"].optional(&Field::items).value_or(std::vector<Field>()))
        options.added.push_back(readAdded(item));
    for (const Field& item : field["types"].items())
        options.types.insert(item["name"].text(), item["type"].choice(readableTypes()));
    return options;
}

QCborMap write(const Table& table, Encoder& encoder) {
    const QCborValue columns =
        encoder.list(tr("Saving the table"), table.columnCount(),
                     [all = table.columns](std::int64_t index) { return writeColumn(*all[index]); });
    QCborArray remedies;
    for (const ReadingRemedy& remedy : table.remedies)
        remedies.append(QCborMap{{"note", remedy.note}, {"title", remedy.title}, {"change", write(remedy.change)}});
    QCborMap labels;
    for (const auto& [name, label] : table.labels.asKeyValueRange())
        labels.insert(name, label);
    QCborMap codeOrders;
    for (const auto& [name, order] : table.codeOrders.asKeyValueRange())
        codeOrders.insert(name, QCborArray::fromStringList(order));
    return {{"path", table.path},
            {"title", table.title},
            {"sheet", table.sheet},
            {"sheets", QCborArray::fromStringList(table.sheets)},
            {"labels", labels},
            {"code_orders", codeOrders},
            {"weight", table.weight},
            {"fingerprint", writeFingerprint(table.fingerprint)},
            {"remedies", remedies},
            {"corrected", table.isCorrected},
            {"corrections", table.preparation ? QCborArray() : writeCorrectionsOf(table)},
            {"notes", QCborArray::fromStringList(table.notes)},
            {"options", write(table.options)},
            {"dialect", writeDialect(table.dialect)},
            {"columns", columns}};
}

TablePtr readTable(const Field& field, Progress& progress, const Table* like, const QString& target) {
    auto table = std::make_shared<Table>();
    table->path = field["path"].text();
    table->title = field["title"].optional(&Field::text).value_or(QString());
    table->fingerprint = field["fingerprint"].optional(readFingerprint);
    table->sheet = field["sheet"].optional(&Field::text).value_or(QString());
    table->sheets = field["sheets"].optional(&Field::texts).value_or(QStringList());
    if (field["labels"].isSet())
        for (const auto& [name, label] : field["labels"].entries())
            table->labels.insert(name, label.text());
    if (field["code_orders"].isSet())
        for (const auto& [name, order] : field["code_orders"].entries())
            table->codeOrders.insert(name, order.texts());
    table->weight = field["weight"].optional(&Field::text).value_or(QString());
    table->notes = field["notes"].texts();
    for (const Field& item : field["remedies"].optional(&Field::items).value_or(std::vector<Field>()))
        table->remedies.push_back({item["note"].text(), item["title"].text(), readOptions(item["change"])});
    table->options = readOptions(field["options"]);
    table->dialect = readDialect(field["dialect"]);
    if (like)
        markAsPrepared(*table);
    const std::vector<Field> columns = field["columns"].items();
    progress.begin(tr("Opening the table"), std::ssize(columns));
    QSet<QString> names;
    QStringList stored;
    for (const Field& item : columns)
        stored << item["name"].text();
    const Features knownColumns = like ? like->columnsNamed(stored) : Features();
    for (const Field& item : columns) {
        const std::shared_ptr<Column> column = readColumn(item);
        if (column->type == ColumnType::Ordered)
            adoptOrder(item, like ? knownColumns[table->columns.size()].get() : nullptr, *column);
        table->columns.push_back(column);
        item.require(column->size() > 0 && column->size() == table->rowCount() && !column->name.isEmpty() &&
                     !names.contains(column->name));
        names.insert(column->name);
        const bool recoded = like && column->name != target;
        const int leastCode = recoded ? unseenCode : missingCode;
        item.require(std::ranges::all_of(
            column->codes, [&](int code) { return code >= leastCode && code < column->categories.size(); }));
        if (like) {
            const Column& known = *knownColumns[table->columns.size() - 1];
            item.require(known.name == column->name && known.type == column->type &&
                         (!recoded || known.categories == column->categories));
        }
        progress.advance();
    }
    field["columns"].require(!columns.empty());
    table->isCorrected = field["corrected"].optional(&Field::flag).value_or(false);
    readCorrectionsOf(field["corrections"], *table);
    return table;
}

QCborArray writeFeatures(const Features& features) {
    QCborArray names;
    for (const ColumnPtr& feature : features)
        names.append(feature->name);
    return names;
}

Features readFeatures(const Field& field, const Table& table) {
    return table.columnsNamed(field.texts());
}

Rows readRows(const Field& field, const Target& target) {
    Rows rows = field.array<Row>();
    field.require(
        std::ranges::all_of(rows, [&](Row row) { return row < target.column->size() && target.isKnown(row); }));
    return rows;
}

} // namespace coppice::codec
