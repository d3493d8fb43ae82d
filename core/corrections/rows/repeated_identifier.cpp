#include "core/corrections/rows/groups.h"

#include "core/corrections/cell_keys.h"
#include "core/corrections/exclusions.h"
#include "core/corrections/kinds.h"
#include "core/data/column_names.h"
#include "core/data/summary.h"

namespace coppice {
namespace {

/// Such as customer_id, Kundennummer or Patient.
bool namesSomeone(const QString& name) {
    static const QString who =
        "customer|cust|client[ei]?|kunden?|klant|kund|klient|member|user|account|acct|konto|compte|cuenta|patient|"
        "paciente|subject|participant|respondent|person|household|employee|student|borrower|applicant|obligor|"
        "debtor|subscriber|policy|loan|contract|vertrag|contrat|contrato|firm|company|клиента?|顧客|客户|고객";
    static const QString mark = "id|no|nr|nbr|num|number|nummer|numero|key|ref|code|cod|codigo|номер|番号|编号|번호";
    static const QRegularExpression words(
        QStringLiteral("^((%2) (de |du |del )?)?(%1)s?( ?(%2))$|^(%2) ?(de |du |del )?(%1)$|^(%1|id|pid|uid|ssn)$")
            .arg(who, mark));
    return speaksOf(name, words);
}

/// Whether the column has one value in nearly every group.
bool isConstantWithin(const Column& column, const Rows& leaders, std::span<const Row> followers) {
    std::size_t differing = 0;
    return std::ranges::all_of(followers, [&](Row row) {
        differing += cellKey(column, row) != cellKey(column, leaders[row]) ? 1 : 0;
        return 50 * differing <= followers.size();
    });
}

std::int64_t distinctValues(const Column& column, int most) {
    return column.isCategory() ? column.categories.size() : std::ssize(distinctNumbers(column, most));
}

/// Codes such as C0042: no words, and each with a digit.
bool holdsSerials(const Column& column) {
    static const QRegularExpression serial(R"(^\S*\d\S*$)");
    const int looked = std::min(column.categories.size(), 20);
    for (int index = 0; index < looked; ++index)
        if (!column.categories.text(static_cast<int>(std::int64_t{index} * column.categories.size() / looked))
                 .contains(serial))
            return false;
    return true;
}

/// Whatever its name, an identifier fixes its owner's other facts, such as an age and an income. A postcode fixes only
/// the town, among many other columns.
bool fixesOtherColumns(const ColumnPtr& identifier, const Features& columns, const Rows& leaders) {
    constexpr int fine = 20;
    constexpr std::size_t mostLooked = 5000;
    Rows followers;
    for (Row row = 0; row < leaders.size() && followers.size() < mostLooked; ++row)
        if (leaders[row] != row)
            followers.push_back(row);
    int fixed = 0;
    int fixedQuantities = 0;
    int varying = 0;
    for (const ColumnPtr& other : columns) {
        if (other == identifier || distinctValues(*other, 1) < 2)
            continue;
        const bool isFixed = isConstantWithin(*other, leaders, followers);
        ++(isFixed ? fixed : varying);
        fixedQuantities += isFixed && !other->isCategory() && distinctValues(*other, fine) > fine ? 1 : 0;
    }
    return varying > 0 && fixedQuantities > 0 && 2 * fixed >= varying && (identifier->isCategory() || fixed >= 2);
}

/// Without a word such as "id", numbers identify only if they count up, as the rows of one owner lie together.
bool countsOwners(const Column& column) {
    const auto skips = [](double before, double after) { return after != before && after != before + 1; };
    return column.type == ColumnType::Number &&
           std::ranges::adjacent_find(column.numbers, skips) == column.numbers.end();
}

} // namespace

std::optional<RowGroups> findRepeatedIdentifier(const Features& columns) {
    constexpr int fewestOwners = 20;
    constexpr int mostTried = 8;
    std::optional<RowGroups> best;
    std::pair<bool, std::int64_t> bestRank;
    int tried = 0;
    for (const ColumnPtr& column : columns) {
        if (column->isDateOrTime() || distinctValues(*column, fewestOwners) < fewestOwners)
            continue;
        const bool isNamed =
            (namesSomeone(column->name) && (column->isCategory() || isNamedLikeAnId(column->name) ||
                                            countsOwners(*column) || plainWords(column->name).contains(' '))) ||
            (isNamedLikeAnId(column->name) && exclusionOf(*column) == Exclusion::Identifier);
        const bool isShaped = column->isCategory() ? holdsSerials(*column) : countsOwners(*column);
        if ((!isNamed && (!isShaped || ++tried > mostTried)) ||
            (!column->isCategory() && !summarise(*column, 1).wholeNumbers))
            continue;
        Rows leaders = leadersBy(*column);
        if (!canDivideBy(leaders) || (!isNamed && !fixesOtherColumns(column, columns, leaders)))
            continue;
        // A customer may have several loans, so the coarser identifier keeps both together.
        std::int64_t groups = 0;
        for (Row row = 0; row < leaders.size(); ++row)
            groups += leaders[row] == row ? 1 : 0;
        if (const std::pair rank(namesSomeone(column->name), -groups); !best || rank > bestRank) {
            bestRank = rank;
            best = {std::move(leaders),
                    {repeatedIdentifierKind,
                     column->name,
                     tr("%1 says whose row it is, and repeats, so it is no feature, and the rows of each stay on one "
                        "side of the holdout and of every fold.")
                         .arg(quoted(column->name)),
                     {tr("It has %1 different values in %2.").arg(countText(groups), rowsText(column->size())),
                      tr("A model that is judged on people whom it has already seen looks better than it is.")}}};
        }
    }
    return best;
}

} // namespace coppice
