#include "core/sources/statistics/variables.h"

#include "core/data/cells.h"
#include "core/data/dates.h"
#include "core/sources/damage.h"
#include "core/sources/declared_columns.h"
#include "core/sources/statistics/declared_encoding.h"
#include "core/sources/statistics/time_scales.h"

namespace coppice {
namespace {

std::optional<TimeScale> timeScaleOf(StatisticsKind kind, const QString& format) {
    if (kind == StatisticsKind::Stata)
        return stataTimeScale(format);
    return kind == StatisticsKind::Spss || kind == StatisticsKind::SpssPortable ? spssTimeScale(format)
                                                                                : sasTimeScale(format);
}

class VariableGatherer : public StatisticsHandler {
public:
    VariableGatherer(const Source& source, StatisticsKind kind) : source_(source), kind_(kind) {}

    void contents(const Contents& contents) override {
        const auto [rows, columns, formatVersion, encoding] = contents;
        constexpr int firstStataInUtf8 = 118;
        if (kind_ != StatisticsKind::Stata)
            encoding_ = fromUtf8(encoding);
        else if (formatVersion < firstStataInUtf8)
            encoding_ = "windows-1252";
        // A count that the bytes could not hold even when packed is damage, which reading will soon show.
        const bool credible =
            rows > 0 && rows <= 1000 * std::ssize(source_.bytes()) / std::max<std::int64_t>(columns, 1) / 8;
        expectedRows_ = credible ? rows : 0;
        requireRoomForCells(source_, expectedRows_, columns);
    }

    void variable(const Variable& variable) override {
        DeclaredColumn& column = columns_.emplace_back();
        column.type = variable.isText ? ColumnType::Category : ColumnType::Number;
        variable.isText ? column.codes.reserve(expectedRows_) : column.numbers.reserve(expectedRows_);
        extras_.push_back({std::string(variable.name), std::string(variable.label), std::string(variable.labelSet),
                           fromUtf8(variable.format)});
    }

    void weight(std::size_t column) override { columnAt(column).isWeight = true; }

    void valueLabel(std::string_view labelSet, std::string_view value, std::string_view label) override {
        if (!labelSet.empty())
            labelSets_[std::string(labelSet)].emplace_back(value, label);
    }

    void number(std::size_t column, double value) override {
        // A portable file writes fractions in base 30, so that 0.1 comes back a little off.
        if (kind_ == StatisticsKind::SpssPortable && std::isfinite(value) && value != std::floor(value))
            value = roundToDigits(value, 14);
        columnAt(column).numbers.push_back(std::isfinite(value) ? value : missingNumber);
    }
    void text(std::size_t column, std::string_view value) override {
        DeclaredColumn& declared = columnAt(column);
        const int known = declared.texts.texts().size();
        declared.addText(value);
        if (declared.texts.texts().size() == known)
            return;
        textBytes_ += std::ssize(value);
        if (textWatch_.isDue(textBytes_)) {
            requireModestUnpacking(source_.fileName(), std::ssize(source_.bytes()), textBytes_);
            requireMemory(source_.fileName(), textBytes_);
        }
    }
    void declaredMissing(std::size_t column) override {
        columnAt(column);
        ++extras_[column].declaredMissing;
    }

    Table takeTable(const ImportOptions& options, Progress& progress, const ReadHints& hints) {
        decodeTexts(options.dialect.encoding, progress);
        QStringList notes, missingIn;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            DeclaredColumn& column = columns_[index];
            const Extra& extra = extras_[index];
            progress.check();
            if (const auto scale = column.type == ColumnType::Number ? timeScaleOf(kind_, extra.format) : std::nullopt)
                applyScale(*scale, column, notes);
            if (extra.declaredMissing > 0)
                missingIn << QStringLiteral("%1 (%2)").arg(quoted(column.name),
                                                           plural("%n cells", "%n cell", extra.declaredMissing));
        }
        if (!missingIn.isEmpty())
            notes << tr("Read the codes that the file declares missing as missing in %1.").arg(listText(missingIn));
        Table table = tableOfDeclared(source_, std::move(columns_), options, progress, hints);
        table.notes << notes;
        if (!table.weight.isEmpty())
            table.notes << tr("The file declares %1 as its weight, which is used unless you choose otherwise.")
                               .arg(quoted(table.weight));
        return table;
    }

private:
    struct Extra {
        std::string name, label, labelSet;
        QString format;
        std::int64_t declaredMissing = 0;
    };

    void decodeTexts(const QString& named, Progress& progress) {
        DeclaredEncoding encoding(source_.fileName(), encoding_, kind_ == StatisticsKind::SpssPortable ? "" : named);
        const auto textOf = [&](std::string_view bytes) { return cleanText(encoding.decoded(bytes)); };
        std::map<std::string, QHash<QString, QString>> sets;
        for (const auto& [set, labels] : labelSets_)
            for (const auto& [value, label] : labels)
                if (const QString text = textOf(label); !text.isEmpty())
                    sets[set].insert(textOf(value), text);
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            progress.check();
            DeclaredColumn& column = columns_[index];
            column.name = textOf(extras_[index].name).simplified();
            column.label = textOf(extras_[index].label).simplified();
            column.valueLabels = sets[extras_[index].labelSet];
            encoding.decodeTexts(column);
        }
    }

    DeclaredColumn& columnAt(std::size_t column) {
        if (column >= columns_.size())
            throw Damaged(tr("a value belongs to no column"));
        if (const std::int64_t rows = columns_[column].size();
            column == 0 && rows > expectedRows_ && cellWatch_.isDue(8 * rows * std::ssize(columns_)))
            requireRoomForCells(source_, rows, std::ssize(columns_));
        return columns_[column];
    }

    static void applyScale(const TimeScale& scale, DeclaredColumn& column, QStringList& notes) {
        const bool dates = scale.type == ColumnType::Date;
        Buffer<double> seconds = column.numbers;
        for (double& value : seconds) {
            if (std::isnan(value))
                continue;
            value = scale.seconds(value);
            if (dates ? isDateValue(value) : isTimeValue(value))
                continue;
            notes << (dates
                          ? tr("%1 is formatted as dates, but not all lie in the years 1 to 9999, so it was read as "
                               "numbers.")
                          : tr("%1 is formatted as times, but not all lie within one day, so it was read as seconds."))
                         .arg(quoted(column.name));
            return;
        }
        column.type = scale.type;
        column.numbers = std::move(seconds);
    }

    const Source& source_;
    StatisticsKind kind_;
    QString encoding_;
    std::vector<DeclaredColumn> columns_;
    std::vector<Extra> extras_;
    /// Each value and its label, by the name of their set.
    std::map<std::string, std::vector<std::pair<std::string, std::string>>> labelSets_;
    std::int64_t expectedRows_ = 0;
    std::int64_t textBytes_ = 0;
    GrowthWatch cellWatch_, textWatch_;
};

} // namespace

Table readVariables(const Source& source, StatisticsKind kind, Patches patches, const ImportOptions& options,
                    Progress& progress, const ReadHints& hints) {
    constexpr int previewRows = 10'000;
    const QString& named = options.dialect.encoding;
    VariableGatherer gatherer(source, kind);
    runReadStat(source, {kind, std::move(patches), !named.isEmpty(), hints.startOnly ? previewRows : 0}, gatherer,
                progress);
    Table table = gatherer.takeTable(options, progress, hints);
    table.dialect.encoding = named.isEmpty() ? QStringLiteral("UTF-8") : named;
    return table;
}

} // namespace coppice
