#include "core/formats/strategy/strategy_codec.h"

namespace coppice::codec {
namespace {

QCborArray writeDecisionFormulas(const std::vector<DecisionFormula>& list) {
    QCborArray items;
    for (const DecisionFormula& each : list)
        items.append(QCborMap{{"decision", each.decision}, {"formula", each.formula}});
    return items;
}

std::vector<DecisionFormula> readDecisionFormulas(const Field& field) {
    std::vector<DecisionFormula> list;
    for (const Field& item : field.items())
        list.push_back({item["decision"].text(), item["formula"].text()});
    return list;
}

} // namespace

QCborValue writeStrategy(const Strategy* strategy) {
    if (!strategy)
        return nullptr;
    QCborArray limits;
    for (const DecisionLimit& limit : strategy->limits)
        limits.append(QCborMap{
            {"kind", decisionLimitKinds().key(limit.kind)}, {"decision", limit.decision}, {"share", limit.share}});
    return QCborMap{{"values", writeDecisionFormulas(strategy->values)},
                    {"amount", strategy->amount},
                    {"loss", strategy->loss},
                    {"scheme", strategy->scheme},
                    {"terms", QCborArray::fromStringList(strategy->terms)},
                    {"limits", limits},
                    {"first_rules", writeDecisionFormulas(strategy->firstRules)},
                    {"fallback", strategy->fallback},
                    {"champion", strategy->champion},
                    {"by", strategy->groupedBy}};
}

std::shared_ptr<const Strategy> readStrategy(const Field& field) {
    if (!field.isSet())
        return nullptr;
    std::vector<DecisionLimit> limits;
    for (const Field& item : field["limits"].items())
        limits.push_back({item["kind"].choice(decisionLimitKinds()), item["decision"].text(), item["share"].finite()});
    return std::make_shared<Strategy>(Strategy{readDecisionFormulas(field["values"]), field["amount"].text(),
                                               field["loss"].text(), field["scheme"].text(), field["terms"].texts(),
                                               limits, readDecisionFormulas(field["first_rules"]),
                                               field["fallback"].text(), field["champion"].text(), field["by"].text()});
}

QCborValue writeDecisions(const ModelDecisions* decisions) {
    if (!decisions)
        return nullptr;
    return QCborMap{{"cuts", pack<double>(decisions->cuts)},
                    {"bands", QCborArray::fromStringList(decisions->bands)},
                    {"pinned", pack<qint32>(decisions->pinned)}};
}

std::shared_ptr<const ModelDecisions> readDecisions(const Field& field) {
    if (!field.isSet())
        return nullptr;
    const Buffer<double> cuts = field["cuts"].array<double>();
    const Buffer<qint32> pinned = field["pinned"].array<qint32>();
    const QStringList bands = field["bands"].texts();
    field.require(std::ranges::all_of(cuts, isModest) && std::ranges::is_sorted(cuts) &&
                  std::max<qsizetype>(1, bands.size()) == std::ssize(cuts) + 1);
    return std::make_shared<ModelDecisions>(
        ModelDecisions{{cuts.begin(), cuts.end()}, bands, {pinned.begin(), pinned.end()}});
}

} // namespace coppice::codec
