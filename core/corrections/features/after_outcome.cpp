#include "core/corrections/features/finders.h"

#include "core/data/cells.h"

namespace coppice {
namespace {

enum class Filling : std::uint8_t { Empty, Zero, Value };

Filling fillingOf(const Column& column, Row row) {
    if (column.isMissing(row))
        return Filling::Empty;
    if (!column.isCategory())
        return column.type == ColumnType::Number && column.numbers[row] == 0 ? Filling::Zero : Filling::Value;
    return isMissingMarker(column.categories[column.codes[row]]) ? Filling::Empty : Filling::Value;
}

/// Rows by outcome. A number's outcomes are zero and any other value.
struct OutcomeCounts {
    explicit OutcomeCounts(const Target& target) : byOutcome(target.isRegression() ? 2 : target.classCount()) {}

    void add(const Target& target, Row row) {
        ++byOutcome[target.isRegression() ? static_cast<int>(target.column->numbers[row] != 0) : target.labels[row]];
        ++rows;
    }

    std::vector<double> byOutcome;
    double rows = 0;
};

/// An upper limit on the chance that so many of the part's rows have the outcome (Chernoff's).
double chanceOfSoMany(double rows, double alike, double usual) {
    const double others = rows - alike;
    return alike <= rows * usual ? 1
                                 : std::exp(-alike * std::log(alike / rows / usual) -
                                            (others > 0 ? others * std::log(others / rows / (1 - usual)) : 0));
}

QString outcomeWords(const Screening& screening, int outcome) {
    if (!screening.target->isRegression())
        return screening.classText(outcome);
    return (outcome == 0 ? QStringLiteral("%1 = 0") : QStringLiteral("%1 ≠ 0"))
        .arg(quoted(screening.target->column->name));
}

/// `pattern` has the column and the outcome, and `where` says which rows the part holds.
std::optional<OneSidedPart> judgePart(const Screening& screening, const Column& column, const OutcomeCounts& part,
                                      const OutcomeCounts& all, const QString& pattern, const QString& where) {
    constexpr double fewestRows = 20;
    constexpr double chance = 1e-9;
    const auto outcome = static_cast<int>(std::ranges::max_element(part.byOutcome) - part.byOutcome.begin());
    const double alike = part.byOutcome[outcome];
    const double usual = all.byOutcome[outcome] / all.rows;
    if (part.rows < fewestRows || part.rows >= 0.75 * all.rows || chanceOfSoMany(part.rows, alike, usual) > chance)
        return std::nullopt;
    const QString words = outcomeWords(screening, outcome);
    return OneSidedPart{(1 - alike / part.rows) / (1 - usual),
                        alike / all.byOutcome[outcome],
                        false,
                        pattern.arg(quoted(column.name), words),
                        {tr("Of the %1 training rows %4, %2 have %3.")
                             .arg(countText(part.rows), percentText(alike / part.rows), words, where),
                         tr("Of the other %1, %2 have.")
                             .arg(countText(all.rows - part.rows),
                                  percentText((all.byOutcome[outcome] - alike) / (all.rows - part.rows)))}};
}

} // namespace

std::optional<OneSidedPart> findOneSidedPart(const Screening& screening, const Column& column) {
    const Target& target = *screening.target;
    OutcomeCounts all(target), filled(target), empty(target);
    bool hasZeros = false;
    for (const Row row : screening.rows) {
        const Filling filling = fillingOf(column, row);
        all.add(target, row);
        if (filling != Filling::Zero)
            (filling == Filling::Value ? filled : empty).add(target, row);
        hasZeros |= filling == Filling::Zero;
    }
    // An honest flag can be nearly one-sided too, but then it marks only a few of its class.
    constexpr double pure = 0.02;
    const bool manyClasses = target.classCount() > 2;
    const double limit = manyClasses ? 0.05 : hasZeros ? 0.12 : 0.2;
    std::optional<OneSidedPart> part = judgePart(screening, column, filled, all,
                                                 hasZeros ? tr("%1 is zero in nearly all rows but those with %2")
                                                          : tr("%1 is empty in nearly all rows but those with %2"),
                                                 hasZeros ? tr("where it is not zero") : tr("where it has a value"));
    if (part && part->othersKept < limit) {
        constexpr std::size_t enoughOfManyClasses = 300;
        part->isConclusive = manyClasses
                                 ? part->coverage >= 0.5 && (!hasZeros || screening.rows.size() >= enoughOfManyClasses)
                                 : part->coverage >= 0.25 || (part->othersKept < pure && part->coverage >= 0.1);
        return part;
    }
    part = judgePart(screening, column, empty, all, tr("%1 is empty almost only in rows with %2"),
                     tr("where it is empty"));
    if (!part || part->othersKept >= 0.05)
        return std::nullopt;
    part->isConclusive = part->coverage >= 0.5;
    return part;
}

Corrections findValuesAfterOutcome(const Screening& screening) {
    return screening.inEach([&](const Column& column) -> std::optional<Correction> {
        const std::optional<OneSidedPart> part = findOneSidedPart(screening, column);
        if (!part || !part->isConclusive)
            return std::nullopt;
        return Correction{
            {}, column.name, tr("%1, so it seems to be known only afterwards.").arg(part->text), part->evidence};
    });
}

} // namespace coppice
