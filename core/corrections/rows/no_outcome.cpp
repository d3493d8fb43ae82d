#include "core/corrections/rows/no_outcome.h"

#include "core/corrections/kinds.h"
#include "core/data/cells.h"
#include "core/data/limits.h"

namespace coppice {
namespace {

bool saysUnknown(const QString& value) {
    static const QStringList words = {"-",       "--",          "–",           "n.a",     "n/d",
                                      "k.a",     "missing",     "(blank)",     "unknown", "unbekannt",
                                      "inconnu", "desconocido", "sconosciuto", "#nv"};
    return isMissingMarker(value.toStdString()) || words.contains(looseSpelling(value));
}

/// EU, APAC and the like, among which NA is North America.
bool areRegions(const QStringList& values) {
    static const QRegularExpression capitals("^[A-Z]{2,5}$");
    static const QStringList answers = {"NO", "YES", "BAD", "GOOD", "TRUE", "JA", "OUI", "SI", "OK", "POS", "PASS"};
    return std::ranges::all_of(values, [](const QString& each) { return each.contains(capitals); }) &&
           std::ranges::none_of(values, [](const QString& each) { return answers.contains(each); });
}

} // namespace

std::optional<Correction> findNoOutcome(const Column& target, const QString& positive) {
    if (!target.isCategory() || target.categories.size() > limits::classes)
        return std::nullopt;
    Correction found{noOutcomeKind, target.name, {}};
    QStringList classes;
    for (int code = 0; code < target.categories.size(); ++code) {
        const QString value = target.categories.text(code);
        (saysUnknown(value) && value.compare(positive, Qt::CaseInsensitive) != 0 ? found.values : classes) << value;
    }
    if (areRegions(classes))
        found.values.removeAll("NA");
    if (found.values.isEmpty() || classes.size() < 2)
        return std::nullopt;
    std::int64_t all = 0;
    QStringList shown;
    for (const QString& value : found.values) {
        const std::int64_t rows = std::ranges::count(target.codes, target.codeOf(value.toStdString()));
        all += rows;
        shown << quoted(value);
        found.evidence << tr("%1 stands in %2.").arg(shown.back(), rowsText(rows));
    }
    found.text = plural("In the target %1, %2 is no outcome, so %n rows are dropped.",
                        "In the target %1, %2 is no outcome, so %n row is dropped.", all)
                     .arg(quoted(target.name), shown.join(tr(" or ")));
    return found;
}

} // namespace coppice
