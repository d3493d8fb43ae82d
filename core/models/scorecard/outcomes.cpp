#include "core/models/scorecard/outcomes.h"

#include "core/tree/weights.h"

#include <QRegularExpression>

#include <algorithm>
#include <numeric>

namespace coppice {
namespace {

/// 1 if the text speaks of a good outcome, -1 if of a bad one, and 0 if of neither.
int toneOf(QString text) {
    static const QRegularExpression wordStart("(?<=\\p{Ll})(?=\\p{Lu})|_");
    static const QRegularExpression bad(
        R"(\b(bad|default|charged? ?off|chgoff|written ?off|delinq|arrear|late\b|overdue|unpaid|bankrupt|fraud|churn|)"
        R"(attrit|lapse|cancel|reject|declin|denied|fail|died|dead|death|lost|loss|schlecht|ausfall|mauvais|d[ée]faut|)"
        R"(malo|impago|moroso|cattivo|slecht))");
    static const QRegularExpression good(
        R"(\b(good|(re)?paid|repay|pif\b|current\b|performing|creditab|creditworth|solvent|approv|accept|surviv|alive|)"
        R"(healthy|success|passed|won\b|retain|renew|purchas|bought|buy|respon[ds]|conver[ts]|subscrib|gut\b|bon\b|)"
        R"(bueno|buono|goed))");
    static const QRegularExpression negation(R"(\b(no|not|non|never|nicht)\b)");
    text = text.replace(wordStart, " ").toLower();
    return (int{text.contains(good)} - int{text.contains(bad)}) * (text.contains(negation) ? -1 : 1);
}

/// 1 if the class says yes to the target's name, -1 if it says no, and 0 for any other class.
int assentOf(const QString& name) {
    static const QStringList yes = {"1", "yes", "y", "true", "t", "ja", "oui", "si", "sí"};
    static const QStringList no = {"0", "no", "n", "false", "f", "nein", "non", "nee"};
    return int{yes.contains(name, Qt::CaseInsensitive)} - int{no.contains(name, Qt::CaseInsensitive)};
}

} // namespace

Outcomes::Outcomes(const Target& target, int badClass, std::span<const Row> sample)
    : rows(sample), isBad(sample.size()), weights(target.isWeighted() ? sample.size() : 0) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
        isBad[index] = static_cast<std::uint8_t>(target.labels[rows[index]] == badClass);
        if (!weights.empty())
            weights[index] = target.weights[rows[index]];
        total += at(index);
    }
    if (weights.empty())
        return;
    const std::vector<double> evidence = evidenceWeights(target, rows);
    rowsPerWeight = std::accumulate(evidence.begin(), evidence.end(), 0.0) / total.weight;
}

double Outcomes::weightOfEvidence(const BinTally& tally, const BinTally& total) {
    if (tally.rows == 0 || total.bad <= 0 || total.good() <= 0)
        return 0;
    const double added = tally.bad <= 0 || tally.good() <= 0 ? 0.5 / std::min(total.bad, total.good()) : 0;
    return std::log((tally.good() / total.good() + added) / (tally.bad / total.bad + added));
}

double Outcomes::chiSquare(const BinTally& tally, double rate) const {
    const auto part = [&](double seen, double share) {
        return seen > 0 ? seen * std::log(seen / (tally.weight * share)) : 0;
    };
    return 2 * rowsPerWeight * (part(tally.bad, rate) + part(tally.good(), 1 - rate));
}

std::int64_t Outcomes::leastRows() const {
    return std::clamp<std::int64_t>(total.rows / 10, 4, 20);
}

int evidentGoodClass(const Target& target, int positive, std::span<const Row> rows) {
    const QStringList& classes = target.classes;
    int lead = toneOf(classes[1]) - toneOf(classes[0]);
    // In a target of 1 and 2, the 1 is no yes.
    if (const int assent = assentOf(classes[1]); lead == 0 && assent * assentOf(classes[0]) < 0)
        lead = assent * toneOf(target.column->name);
    if (lead != 0)
        return lead > 0 ? 1 : 0;
    return Outcomes(target, positive, rows).total.badRate() > 2.0 / 3 ? positive : 1 - positive;
}

} // namespace coppice
