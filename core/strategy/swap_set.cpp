#include "core/strategy/swap_set.h"

#include "core/recipe/tokens.h"

#include <numeric>

namespace coppice {
namespace {

struct StudiedRow {
    Row row = 0;
    bool isMember = false;
};

struct Description {
    QString text;
    std::function<bool(Row)> holds = {};
    /// The harmonic mean of the share of the members that it covers, and the share of members in what it covers.
    double fit = 0;
    /// Of a bound: the opposite one at the same value, and what the two say together.
    QString opposite = {};
    QString together = {};
};

class Describer {
public:
    Describer(std::vector<StudiedRow> candidates, const Style& style)
        : candidates_(std::move(candidates)), style_(style), members_(covered()) {}

    QString describe(const Features& columns, Progress& progress) {
        constexpr int mostConditions = 3;
        QStringList conditions;
        while (conditions.size() < mostConditions) {
            best_ = {{}, {}, 1.03 * fitOf(covered(), static_cast<double>(candidates_.size()))};
            for (const ColumnPtr& column : columns) {
                progress.check();
                column->isCategory() ? tryCategories(*column) : tryThresholds(*column);
            }
            if (!best_.holds)
                break;
            conditions << (conditions.removeOne(best_.opposite) ? best_.together : best_.text);
            std::erase_if(candidates_, [&](const StudiedRow& each) { return !best_.holds(each.row); });
        }
        if (conditions.isEmpty())
            return tr("No few conditions set them apart from the other rows.");
        return tr("Typically %1. That is true of %2 of them.")
            .arg(conditions.join(tr(" and ")), percentText(covered() / members_, 0));
    }

private:
    double covered() const { return static_cast<double>(std::ranges::count_if(candidates_, &StudiedRow::isMember)); }
    double fitOf(double members, double rows) const { return 2 * members / (members_ + rows); }

    void tryCategories(const Column& column) {
        constexpr int mostNamed = 4;
        // The first is for missing values.
        std::vector<double> members(column.categories.size() + 1), rows(members.size());
        for (const auto& [row, isMember] : candidates_) {
            if (const int slot = column.codes[row] + 1; slot >= 0) {
                members[slot] += isMember ? 1 : 0;
                ++rows[slot];
            }
        }
        std::vector<int> order(members.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](int slot) { return members[slot] / (rows[slot] + 1); });
        double inMembers = 0, inRows = 0;
        std::set<int> chosen;
        for (const int slot : std::span(order).first(std::min<std::size_t>(order.size(), mostNamed))) {
            chosen.insert(slot);
            const double fit = fitOf(inMembers += members[slot], inRows += rows[slot]);
            if (fit <= best_.fit)
                continue;
            QStringList names;
            for (const int each : chosen)
                names << (each == 0 ? tr("missing") : column.categories.text(each - 1));
            best_ = {(names.size() == 1 ? tr("%1 is %2") : tr("%1 is one of (%2)"))
                         .arg(style_.columnName(column.name), names.join(", ")),
                     [&column, chosen](Row row) { return chosen.contains(column.codes[row] + 1); }, fit};
        }
    }

    void tryThresholds(const Column& column) {
        const QString name = style_.columnName(column.name);
        std::vector<std::pair<double, bool>> sorted;
        double present = 0;
        for (const auto& [row, isMember] : candidates_) {
            if (!column.isMissing(row)) {
                sorted.emplace_back(column.numbers[row], isMember);
                present += isMember ? 1 : 0;
            }
        }
        if (const double fit = fitOf(covered() - present, static_cast<double>(candidates_.size() - sorted.size()));
            fit > best_.fit)
            best_ = {tr("%1 is missing").arg(name), [&column](Row row) { return column.isMissing(row); }, fit};
        std::ranges::sort(sorted);
        double below = 0;
        std::optional<std::pair<std::size_t, bool>> found;
        for (std::size_t count = 1; count < sorted.size(); ++count) {
            below += sorted[count - 1].second ? 1 : 0;
            const double low = fitOf(below, static_cast<double>(count));
            const double high = fitOf(present - below, static_cast<double>(sorted.size() - count));
            if (sorted[count].first > sorted[count - 1].first && std::max(low, high) > best_.fit) {
                best_.fit = std::max(low, high);
                found = {count, high > low};
            }
        }
        if (!found)
            return;
        const bool isAbove = found->second;
        const double edge = sorted[found->first - (isAbove ? 0 : 1)].first;
        const QString value = column.type == ColumnType::Number ? numberText(edge) : column.valueText(edge);
        const auto bound = [&](bool above) { return (above ? tr("%1 ≥ %2") : tr("%1 ≤ %2")).arg(name, value); };
        best_.text = bound(isAbove);
        best_.opposite = bound(!isAbove);
        best_.together = tr("%1 = %2").arg(name, value);
        best_.holds = [&column, edge, isAbove](Row row) {
            return isAbove ? column.numbers[row] >= edge : column.numbers[row] <= edge;
        };
    }

    std::vector<StudiedRow> candidates_;
    const Style& style_;
    double members_;
    Description best_;
};

/// Those that either side decides by.
Features decidingColumns(const Appraisal& appraisal, const Table& table) {
    Features used = appraisal.placement->model->requiredFeatures();
    if (appraisal.championPlacement)
        std::ranges::copy(appraisal.championPlacement->model->requiredFeatures(), std::back_inserter(used));
    else
        std::ranges::copy(table.columnsNamed(namesIn(appraisal.strategy().champion)), std::back_inserter(used));
    std::ranges::copy(firstRuleColumns(appraisal.strategy(), table), std::back_inserter(used));
    return table.columnsLike(used);
}

} // namespace

SwapSet swapSetOf(const Appraisal& appraisal, int champion, int challenger, const Style& style, Progress& progress) {
    constexpr std::size_t mostStudied = 30'000;
    const SampleAppraisal& on = appraisal.judged();
    const Rows& rows = on.sample().rows;
    const std::size_t stride = rows.size() / mostStudied + 1;
    SwapSet set;
    std::vector<StudiedRow> candidates;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const bool isMember = on.champions[index] == champion && on.decisions[index] == challenger;
        if (isMember && (set.rows.empty() || set.rows.back() != rows[index]))
            set.rows.push_back(rows[index]);
        if (index % stride == 0)
            candidates.push_back({rows[index], isMember});
    }
    set.description =
        Describer(std::move(candidates), style).describe(decidingColumns(appraisal, *on.sample().table), progress);
    return set;
}

} // namespace coppice
