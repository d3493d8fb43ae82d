#include "core/analysis/scorecard/card_codec.h"

#include "core/models/scorecard/scorecard.h"

namespace coppice {
namespace {

using codec::pack;

constexpr int mostStoredPoints = 1'000'000;

QCborMap writeCharacteristic(const Characteristic& each) {
    const Binning& binning = each.binning;
    std::vector<CategoryRoute> routes;
    for (int code = 0; code < std::ssize(binning.binOfCategory); ++code)
        if (binning.binOfCategory[code] != noBranch)
            routes.push_back({code, binning.binOfCategory[code]});
    return {{"feature", each.feature},
            {"points", pack<qint32>(each.points)},
            {"rows", pack<quint32>(binning.bins, &BinTally::rows)},
            {"weight", pack<double>(binning.bins, &BinTally::weight)},
            {"positives", pack<double>(binning.bins, &BinTally::bad)},
            {"evidence", pack<double>(binning.evidence)},
            {"edges", pack<double>(binning.edges)},
            {"route_code", pack<qint32>(routes, &CategoryRoute::code)},
            {"route_bin", pack<qint32>(routes, &CategoryRoute::branch)},
            {"other_bin", binning.otherBin},
            {"code_feature", each.codeFeature},
            {"missing_codes", pack<qint32>(binning.missingCodes)},
            {"missing_words",
             binning.missingWords ? QCborArray::fromStringList(*binning.missingWords) : QCborValue(nullptr)},
            {"missing_with", binning.missingWith}};
}

void readTallies(const codec::Field& field, Binning& binning) {
    const Buffer<quint32> rows = field["rows"].array<quint32>();
    const Buffer<double> weights = field["weight"].array<double>(rows.size());
    const Buffer<double> bad = field["positives"].array<double>(rows.size());
    BinTally total;
    for (std::size_t bin = 0; bin < rows.size(); ++bin) {
        field["positives"].require(bad[bin] >= 0 && bad[bin] <= weights[bin] && codec::isModest(weights[bin]) &&
                                   (weights[bin] > 0) == (rows[bin] > 0));
        binning.bins.push_back({rows[bin], weights[bin], bad[bin]});
        total += binning.bins.back();
    }
    field["rows"].require(total.rows > 0);
    if (!field["evidence"].isSet()) {
        for (const BinTally& bin : binning.bins)
            binning.evidence.push_back(Outcomes::weightOfEvidence(bin, total));
        return;
    }
    const Buffer<double> evidence = field["evidence"].array<double>(rows.size());
    field["evidence"].require(std::ranges::all_of(evidence, [](double each) { return std::abs(each) < 1000; }));
    binning.evidence.assign(evidence.begin(), evidence.end());
}

void readMissingBins(const codec::Field& field, const Features& features, Characteristic& each) {
    if (!field["code_feature"].isSet())
        return;
    each.codeFeature = static_cast<int>(field["code_feature"].integer(-1, std::ssize(features) - 1));
    const Column* column = each.columnsIn(features).codes;
    field["code_feature"].require(!column || column->isCategory());
    for (const int code : field["missing_codes"].array<qint32>()) {
        field["missing_codes"].require(column && code >= 0 && code < column->categories.size() &&
                                       std::ssize(each.binning.missingCodes) < Binning::mostCodeBins);
        each.binning.missingCodes.push_back(code);
    }
    each.binning.missingWords = field["missing_words"].optional(&codec::Field::texts);
    each.binning.missingWith = static_cast<int>(field["missing_with"].integer(noBranch, each.binning.valueBins() - 1));
}

void readValueBins(const codec::Field& field, const Column& column, Binning& binning) {
    const int count = binning.valueBins();
    field["rows"].require(count >= 1 && count <= Binning::mostValueBins);
    const Buffer<double> edges = field["edges"].array<double>(column.isCategory() ? 0 : count - 1);
    field["edges"].require(std::ranges::is_sorted(edges) &&
                           std::ranges::all_of(edges, [](double edge) { return std::isfinite(edge); }));
    binning.edges.assign(edges.begin(), edges.end());
    binning.otherBin = static_cast<int>(field["other_bin"].integer(noBranch, count - 1));
    const Buffer<qint32> codes = field["route_code"].array<qint32>();
    const Buffer<qint32> bins = field["route_bin"].array<qint32>(codes.size());
    if (column.isCategory())
        binning.binOfCategory.assign(column.categories.size(), noBranch);
    for (std::size_t route = 0; route < codes.size(); ++route) {
        field["route_code"].require(codes[route] >= 0 && codes[route] < std::ssize(binning.binOfCategory) &&
                                    bins[route] >= 0 && bins[route] < count);
        binning.binOfCategory[codes[route]] = bins[route];
    }
}

Characteristic readCharacteristic(const codec::Field& field, const Features& features) {
    Characteristic each{static_cast<int>(field["feature"].integer(0, std::ssize(features) - 1)), -1, {}};
    readTallies(field, each.binning);
    readMissingBins(field, features, each);
    readValueBins(field, *features[each.feature], each.binning);
    const Buffer<qint32> points = field["points"].array<qint32>(each.binning.bins.size());
    field["points"].require(
        std::ranges::all_of(points, [](int own) { return own >= -mostStoredPoints && own <= mostStoredPoints; }));
    each.points.assign(points.begin(), points.end());
    return each;
}

PointScale readPointScale(const codec::Field& field) {
    return {static_cast<int>(field["points"].integer(0, PointScale::mostBasePoints)),
            static_cast<int>(field["odds"].integer(1, PointScale::mostBaseOdds)),
            static_cast<int>(field["double"].integer(1, PointScale::mostDoubleOdds))};
}

} // namespace

QCborMap writeScorecard(const Model& model, codec::Encoder& /*encoder*/) {
    const Scorecard::Parts& parts = dynamic_cast<const Scorecard&>(model).parts();
    QCborArray characteristics;
    for (const Characteristic& each : parts.characteristics)
        characteristics.append(writeCharacteristic(each));
    const PointScale& scale = parts.scale;
    return {{"positive", parts.badClass},
            {"base_points", parts.startingPoints},
            {"characteristics", characteristics},
            {"scale", QCborMap{{"points", scale.basePoints}, {"odds", scale.baseOdds}, {"double", scale.doubleOdds}}}};
}

ModelPtr readScorecard(const codec::Field& field, const Features& features, const Experiment& experiment,
                       Progress& /*progress*/) {
    field["positive"].require(experiment.target->classCount() == 2);
    Scorecard::Parts parts{static_cast<int>(field["positive"].integer(0, 1)),
                           field["scale"].optional(readPointScale).value_or(PointScale()),
                           static_cast<int>(field["base_points"].integer(-mostStoredPoints, mostStoredPoints)),
                           {}};
    std::vector<bool> isTaken(features.size());
    for (const codec::Field& item : field["characteristics"].items()) {
        const int feature = parts.characteristics.emplace_back(readCharacteristic(item, features)).feature;
        item["feature"].require(!isTaken[feature]);
        isTaken[feature] = true;
    }
    return std::make_shared<Scorecard>(features, std::move(parts));
}

} // namespace coppice
