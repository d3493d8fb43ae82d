#include "core/analysis/scorecard/card_settings.h"

#include "core/analysis/settings/escaped_lists.h"
#include "core/analysis/settings/setting_values.h"

namespace coppice {
namespace {

/// The column before the equals sign, and the rest of the word.
std::pair<QString, QString> columnAndRest(const QString& word, const QString& example) {
    const QStringList parts = splitEscaped(word, '=');
    if (parts.size() < 2 || parts.front().isEmpty())
        throw Error(tr("start with a column and an equals sign, such as %1").arg(example), Error::Kind::Usage);
    return {unescaped(parts.front()), parts.mid(1).join('=')};
}

Setting::Value scaleValue(int PointScale::* member, int least, int most) {
    return {
        .write = [=](const Settings& all) { return QCborValue(all.scorecard.scale.*member); },
        .read = [=](const codec::Field& field,
                    Settings& all) { all.scorecard.scale.*member = static_cast<int>(field.integer(least, most)); },
        .parse = [=](const QString& word,
                     Settings& all) { all.scorecard.scale.*member = static_cast<int>(parseWhole(word, least, most)); },
        .words = [=](const Settings& all) { return QStringList(QString::number(all.scorecard.scale.*member)); },
        .placeholder = "N"};
}

/// Column names, whose commas are escaped, since they are parsed before there is a table.
template <class Names>
Setting::Value columnsValue(Names ScorecardSettings::* member) {
    const auto names = [=](const Settings& all) { return std::optional<QStringList>(all.scorecard.*member); };
    Setting::Value value = namesValue(Member(&Settings::scorecard, member));
    value.parse = [=](const QString& word, Settings& all) {
        all.scorecard.*member = names(all).value_or(QStringList()) + unescapedList(word, ',');
    };
    value.words = [=](const Settings& all) {
        return all.scorecard.*member == Names() ? QStringList() : QStringList(escapedList(*names(all), ','));
    };
    return value;
}

Setting::Value ownBinsValue() {
    return {.write =
                [](const Settings& all) {
                    QCborMap columns;
                    for (const auto& [column, own] : all.scorecard.bins.asKeyValueRange()) {
                        QCborArray bins;
                        for (const QStringList& bin : own)
                            bins.append(QCborArray::fromStringList(bin));
                        columns.insert(column, bins);
                    }
                    return columns;
                },
            .read =
                [](const codec::Field& field, Settings& all) {
                    for (const auto& [column, bins] : field.entries())
                        for (OwnBins& own = all.scorecard.bins[column]; const codec::Field& bin : bins.items())
                            own << bin.texts();
                },
            .parse =
                [](const QString& word, Settings& all) {
                    const auto [column, bins] = columnAndRest(word, "Age=25,40,60");
                    for (OwnBins& own = all.scorecard.bins[column] = {}; const QString& bin : splitEscaped(bins, ','))
                        own << unescapedList(bin, '|');
                },
            .words =
                [](const Settings& all) {
                    QStringList words;
                    for (const auto& [column, own] : all.scorecard.bins.asKeyValueRange()) {
                        QStringList bins;
                        for (const QStringList& bin : own)
                            bins << escapedList(bin, '|');
                        words << escaped(column) + '=' + bins.join(',');
                    }
                    return words;
                },
            .placeholder = "COLUMN=EDGE,EDGE",
            .repeatable = true};
}

Setting::Value missingWithValue() {
    return {.write =
                [](const Settings& all) {
                    QCborMap columns;
                    for (const auto& [column, bin] : all.scorecard.missingWith.asKeyValueRange())
                        columns.insert(column, bin);
                    return columns;
                },
            .read =
                [](const codec::Field& field, Settings& all) {
                    for (const auto& [column, bin] : field.entries())
                        all.scorecard.missingWith.insert(column, bin.count(1));
                },
            .parse =
                [](const QString& word, Settings& all) {
                    const auto [column, bin] = columnAndRest(word, "Age=1");
                    all.scorecard.missingWith.insert(column, static_cast<int>(parseWhole(bin, 1, 100)));
                },
            .words =
                [](const Settings& all) {
                    QStringList words;
                    for (const auto& [column, bin] : all.scorecard.missingWith.asKeyValueRange())
                        words << escaped(column) + '=' + QString::number(bin);
                    return words;
                },
            .placeholder = "COLUMN=BIN",
            .repeatable = true};
}

} // namespace

std::vector<Setting> scorecardSettingTable() {
    const auto entry = [](const char* key, Setting::Value value, Setting::Flag flag) {
        return Setting{.key = key,
                       .value = std::move(value),
                       .reach = Setting::Reach::Learners,
                       .learners = {"logistic"},
                       .flag = flag,
                       .sinceVersion = 3};
    };
    return {entry("max_features",
                  wholeValue(Member(&Settings::scorecard, &ScorecardSettings::maxFeatures), 1,
                             ScorecardSettings::mostCharacteristics),
                  {"--max-features", "The most characteristics on a scorecard (default 15)"}),
            entry("characteristics", columnsValue(&ScorecardSettings::characteristics),
                  {"--characteristics", "Put just these features on the scorecard"}),
            entry("bins", ownBinsValue(), {"--bins", "Your own bins; for categories, A|B,C. Repeatable"}),
            entry("missing_with", missingWithValue(),
                  {"--missing-with", "Pool missing values with the bin of that number. Repeatable"}),
            entry("turning", columnsValue(&ScorecardSettings::turning),
                  {"--peak-or-valley", "Their bins may turn once, wherever that fits better"}),
            entry("good_class", textValue({&Settings::scorecard, &ScorecardSettings::goodClass}, "CLASS"),
                  {"--good", "The class that more points make likelier (default: by its name)"}),
            entry("base_points", scaleValue(&PointScale::basePoints, 0, PointScale::mostBasePoints),
                  {"--base-points", "The points at the base odds (default 600)"}),
            entry("base_odds", scaleValue(&PointScale::baseOdds, 1, PointScale::mostBaseOdds),
                  {"--base-odds", "Good rows for each bad one at the base points (default 50)"}),
            entry("double_odds", scaleValue(&PointScale::doubleOdds, 1, PointScale::mostDoubleOdds),
                  {"--double-odds", "The points that double the odds (default 20)"})};
}

} // namespace coppice
