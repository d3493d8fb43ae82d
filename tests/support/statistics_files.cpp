#include "tests/support/statistics_files.h"

#include <QDate>

#include <cmath>
#include <readstat.h>

namespace coppice::test {
namespace {

/// It appends to the QByteArray that it is started with.
readstat_writer_t* writerToBytes() {
    readstat_writer_t* const writer = readstat_writer_init();
    readstat_set_data_writer(writer, [](const void* block, std::size_t size, void* target) {
        static_cast<QByteArray*>(target)->append(static_cast<const char*>(block), static_cast<qsizetype>(size));
        return static_cast<ssize_t>(size);
    });
    return writer;
}

void labelValues(readstat_writer_t* writer, readstat_variable_t* variable, const QMap<int, QByteArray>& labels,
                 bool stata) {
    readstat_label_set_t* const set = readstat_add_label_set(writer, stata ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE,
                                                             readstat_variable_get_name(variable));
    for (const auto& [value, text] : labels.asKeyValueRange())
        stata ? readstat_label_int32_value(set, value, text) : readstat_label_double_value(set, value, text);
    readstat_variable_set_label_set(variable, set);
}

} // namespace

QByteArray statisticsFile(const QByteArray& extension, const QList<WrittenVariable>& variables, bool compressed) {
    QByteArray bytes;
    readstat_writer_t* const writer = writerToBytes();
    for (const WrittenVariable& each : variables) {
        const bool isText = each.numbers.isEmpty();
        readstat_variable_t* const variable = readstat_add_variable(
            writer, each.name, isText ? READSTAT_TYPE_STRING : READSTAT_TYPE_DOUBLE, isText ? 16 : 8);
        if (!each.format.isEmpty())
            readstat_variable_set_format(variable, each.format);
        if (!each.labels.isEmpty())
            labelValues(writer, variable, each.labels, extension == "dta");
        if (each.isWeight)
            readstat_writer_set_fweight_variable(writer, variable);
    }
    readstat_writer_set_file_format_is_64bit(writer, 0);
    if (extension == "zsav" || compressed)
        readstat_writer_set_compression(writer, compressed ? READSTAT_COMPRESS_ROWS : READSTAT_COMPRESS_BINARY);
    const QMap<QByteArray, decltype(&readstat_begin_writing_sav)> starts = {
        {"sav", readstat_begin_writing_sav},   {"zsav", readstat_begin_writing_sav},
        {"por", readstat_begin_writing_por},   {"dta", readstat_begin_writing_dta},
        {"xpt", readstat_begin_writing_xport}, {"sas7bdat", readstat_begin_writing_sas7bdat}};
    const qsizetype rows = variables[0].numbers.size() + variables[0].texts.size();
    starts[extension](writer, &bytes, rows);
    for (qsizetype row = 0; row < rows; ++row) {
        readstat_begin_row(writer);
        for (int index = 0; index < variables.size(); ++index) {
            const WrittenVariable& each = variables[index];
            const readstat_variable_t* const variable = readstat_get_variable(writer, index);
            if (each.numbers.isEmpty())
                readstat_insert_string_value(writer, variable, each.texts[row]);
            else if (std::isnan(each.numbers[row]))
                readstat_insert_missing_value(writer, variable);
            else
                readstat_insert_double_value(writer, variable, each.numbers[row]);
        }
        readstat_end_row(writer);
    }
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    return bytes;
}

QByteArray surveyFile(const QByteArray& extension) {
    constexpr int rows = 6;
    const bool spss = extension == "sav";
    const bool stata = extension == "dta";
    QByteArray bytes;
    readstat_writer_t* const writer = writerToBytes();
    const auto addNumbers = [&](const char* name, const char* format) {
        readstat_variable_t* const variable = readstat_add_variable(writer, name, READSTAT_TYPE_DOUBLE, 8);
        readstat_variable_set_format(variable, format);
        return variable;
    };
    readstat_variable_t* const town = readstat_add_variable(writer, "town", READSTAT_TYPE_STRING, 8);
    readstat_variable_t* const age = addNumbers("age", nullptr);
    readstat_variable_t* const owner = addNumbers("owner", nullptr);
    readstat_variable_t* const joined = addNumbers("joined", spss ? "ADATE10" : stata ? "%td" : "DATE9");
    readstat_variable_t* const seen = addNumbers("seen", spss ? "DATETIME20" : stata ? "%tc" : "DATETIME20");
    readstat_variable_set_label(age, "Age in years");
    labelValues(writer, age, {{24, "24 or older"}}, stata);
    labelValues(writer, owner, {{0, "No"}, {1, "Yes"}}, stata);
    if (spss)
        readstat_variable_add_missing_double_value(age, 99);

    (spss    ? readstat_begin_writing_sav
     : stata ? readstat_begin_writing_dta
             : readstat_begin_writing_sas7bdat)(writer, &bytes, rows);
    const QDate epoch = spss ? QDate(1582, 10, 14) : QDate(1960, 1, 1);
    for (int row = 0; row < rows; ++row) {
        const auto days = static_cast<double>(epoch.daysTo(QDate(1958 + 13 * row, 3, 4)));
        readstat_begin_row(writer);
        readstat_insert_string_value(writer, town, row % 2 == 0 ? "Köln" : "007");
        if (row + 1 < rows || spss)
            readstat_insert_double_value(writer, age, row + 1 < rows ? 20 + row : 99);
        else
            readstat_insert_tagged_missing_value(writer, age, stata ? 'a' : 'A');
        readstat_insert_double_value(writer, owner, row % 2);
        readstat_insert_double_value(writer, joined, spss ? 86'400 * days : days);
        readstat_insert_double_value(writer, seen, (86'400 * days + 52'215) * (stata ? 1000 : 1));
        readstat_end_row(writer);
    }
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    return bytes;
}

} // namespace coppice::test
