#include "core/formats/project/validation_codec.h"

#include "core/recipe/preparation.h"

#include <algorithm>

namespace coppice::codec {
namespace {

/// A figure that does not apply is stored as null.
QCborValue figureValue(double value) {
    return std::isfinite(value) ? QCborValue(value) : QCborValue(nullptr);
}

double readFigure(const Field& field, double least, double most) {
    const double value = field.optional(&Field::finite).value_or(undefined);
    field.require(std::isnan(value) || (value >= least && value <= most));
    return value;
}

constexpr double largestFigure = 1e15;

const std::vector<std::pair<const char*, double Figures::*>>& storedFigures() {
    static const std::vector<std::pair<const char*, double Figures::*>> all = {
        {"rows", &Figures::rows},
        {"positives", &Figures::positives},
        {"positive_share", &Figures::positiveShare},
        {"accuracy_ratio", &Figures::accuracyRatio},
        {"low", &Figures::intervalLow},
        {"high", &Figures::intervalHigh},
        {"auc", &Figures::auc},
        {"auc_error", &Figures::aucError},
        {"captured_at_half", &Figures::capturedAtHalf}};
    return all;
}

QCborMap writeShift(const Shift& shift) {
    QCborArray bands;
    for (const ShiftBand& band : shift.bands)
        bands.append(QCborMap{{"kind", bandKinds().key(band.kind)},
                              {"name", band.key},
                              {"expected", band.expected},
                              {"actual", band.actual},
                              {"node", band.node},
                              {"psi", band.psi}});
    return {{"column", shift.column}, {"bands", bands}, {"by_chance", shift.byChance}};
}

Shift readShift(const Field& field) {
    const auto share = [](const Field& of) {
        of.require(of.finite() >= 0 && of.finite() <= 1.000001);
        return of.finite();
    };
    Shift shift{field["column"].text(), {}, undefined, field["by_chance"].finite()};
    double psi = 0;
    for (const Field& item : field["bands"].items()) {
        shift.bands.push_back({item["kind"].choice(bandKinds()), item["name"].text(), share(item["expected"]),
                               share(item["actual"]), item["node"].count(-1)});
        ShiftBand& band = shift.bands.back();
        constexpr double assumedRows = 5000; // format 2 kept no parts, and gave an empty band 0.01%
        band.psi = item["psi"].isSet() ? item["psi"].finite()
                                       : stabilityTerm({band.expected, assumedRows}, {band.actual, assumedRows});
        shift.psi = psi += band.psi;
    }
    return shift;
}

QCborMap writeModelShift(const ModelShift& shift) {
    QCborMap figures;
    for (const auto& [key, member] : storedFigures())
        figures.insert(QString(key), figureValue(shift.figures.*member));
    return {{"name", shift.model},
            {"score", writeShift(shift.score)},
            {"leaves", writeShift(shift.leaves)},
            {"against_holdout", shift.isAgainstHoldout},
            {"figures", figures},
            {"change", figureValue(shift.ratioChange)},
            {"auc_fall_p", figureValue(shift.aucFallP)},
            {"fingerprint", qint64{shift.fingerprint}}};
}

ModelShift readModelShift(const Field& field) {
    ModelShift shift{
        field["name"].text(),
        readShift(field["score"]),
        readShift(field["leaves"]),
        field["against_holdout"].flag(),
        {},
        readFigure(field["change"], -largestFigure, largestFigure),
        readFigure(field["auc_fall_p"], 0, 1),
        static_cast<std::uint32_t>(field["fingerprint"].integer(0, std::numeric_limits<std::uint32_t>::max()))};
    for (const auto& [key, member] : storedFigures())
        shift.figures.*member = readFigure(field["figures"][key], -largestFigure, largestFigure);
    field["leaves"].require(
        std::ranges::all_of(shift.leaves.bands, [](const ShiftBand& band) { return band.node >= 0; }));
    return shift;
}

} // namespace

QCborMap write(const ValidationChoices& choices) {
    QCborMap limits{{"least_rows", choices.limits.leastRows}, {"least_positives", choices.limits.leastPositives}};
    for (const LimitKind& kind : limitKinds()) {
        const AlertLimit& limit = choices.limits.*kind.member;
        limits.insert(QString(kind.key), QCborMap{{"amber", limit.amber}, {"red", limit.red}});
    }
    return {{"by", choices.by}, {"period", periods().key(choices.period)}, {"limits", limits}};
}

ValidationChoices readValidationChoices(const Field& field) {
    ValidationChoices choices;
    choices.by = field["by"].text();
    choices.period = field["period"].choice(periods());
    const Field limits = field["limits"];
    choices.limits.leastRows = limits["least_rows"].count();
    choices.limits.leastPositives = limits["least_positives"].count();
    for (const LimitKind& kind : limitKinds()) {
        const Field stored = limits[kind.key];
        if (!stored.isSet())
            continue;
        choices.limits.*kind.member = {stored["amber"].finite(), stored["red"].finite()};
        stored.require(kind.accepts(choices.limits.*kind.member));
    }
    return choices;
}

QCborMap write(const TableSummary& summary) {
    QCborArray features;
    for (const Shift& shift : summary.features)
        features.append(writeShift(shift));
    QCborArray models;
    for (const ModelShift& shift : summary.models)
        models.append(writeModelShift(shift));
    return {{"rows", qint64{summary.rows}}, {"features", features}, {"models", models}};
}

TableSummary readTableSummary(const Field& field) {
    TableSummary summary{field["rows"].count(1), {}, {}};
    for (const Field& item : field["features"].items())
        item.require(!summary.features.emplace_back(readShift(item)).bands.empty());
    for (const Field& item : field["models"].items())
        summary.models.push_back(readModelShift(item));
    return summary;
}

QCborValue writeFolds(const ModelResult& result) {
    return result.crossValidated ? pack<double>(result.crossValidated->perFold) : QCborValue(nullptr);
}

std::shared_ptr<const CrossValidation> readFolds(const Field& field, const Experiment& experiment) {
    if (!field.isSet())
        return nullptr;
    const Buffer<double> ratios = field.array<double>(experiment.settings.folds);
    field.require(experiment.training && !ratios.empty() &&
                  std::ranges::none_of(ratios, [](double ratio) { return std::abs(ratio) > largestFigure; }));
    return std::make_shared<CrossValidation>(CrossValidation{{ratios.begin(), ratios.end()}, experiment.positive});
}

QCborMap writeMatches(const ColumnMatches& matches) {
    QCborMap map;
    for (const auto& [theirs, ours] : matches.asKeyValueRange())
        map.insert(theirs, ours);
    return map;
}

ColumnMatches readMatches(const Field& field, const TablePtr& table) {
    ColumnMatches matches;
    QStringList free = sourceOf(table)->names() + table->names();
    for (const auto& [theirs, ours] : field.isSet() ? field.entries() : std::vector<std::pair<QString, Field>>()) {
        ours.require(!theirs.isEmpty() && free.removeAll(ours.text()) > 0);
        matches.insert(theirs, ours.text());
    }
    return matches;
}

} // namespace coppice::codec
