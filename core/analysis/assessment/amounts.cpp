#include "core/analysis/assessment/amounts.h"

#include "core/tree/router.h"

namespace coppice {
namespace {

/// Carries what rounding loses, so that a million amounts still add up to the cent.
struct CarefulSum {
    double sum = 0;
    double lost = 0;

    void add(double value) {
        const double next = sum + value;
        lost += std::abs(sum) >= std::abs(value) ? (sum - next) + value : (value - next) + sum;
        sum = next;
    }
    double value() const { return sum + lost; }
};

NodeAmounts sumOver(const ModelResult& result, const AssessmentPtr& assessment, const ColumnPtr& column) {
    const Tree& tree = *result.tree();
    const Sample& sample = *assessment->sample;
    const Buffer<std::uint32_t> leaves = leavesOf(tree, result.model->featuresIn(*sample.table), sample.rows);
    const bool hasClasses = !sample.target->isRegression();
    std::vector<CarefulSum> totals(tree.nodes.size());
    std::vector<CarefulSum> parts(tree.nodes.size());
    NodeAmounts amounts{std::vector<double>(totals.size()), std::vector<double>(totals.size()), column, assessment};
    for (std::size_t index = 0; index < leaves.size(); ++index) {
        const double amount = column->numbers[sample.rows[index]] * sample.weightAt(index);
        if (std::isnan(amount))
            continue;
        totals[leaves[index]].add(amount);
        if (hasClasses)
            parts[leaves[index]].add(amount * sample.gains[index]);
    }
    // With weights, the last digits are those of their grid.
    const auto inGivenUnits = [&target = *sample.target](const CarefulSum& sum) {
        return target.isWeighted() ? roundToDigits(sum.value() * target.weightUnit, 11)
                                   : sum.value() * target.weightUnit;
    };
    for (int id = tree.size() - 1; id >= 0; --id) {
        amounts.totals[id] = inGivenUnits(totals[id]);
        amounts.positiveParts[id] = inGivenUnits(parts[id]);
        if (id > 0) {
            totals[tree.nodes[id].parent].add(totals[id].value());
            parts[tree.nodes[id].parent].add(parts[id].value());
        }
    }
    return amounts;
}

/// A holdout from another file need not have the column.
ColumnPtr amountColumnIn(const Table& table, const ColumnPtr& amount) {
    const int index = matchName(table.names(), amount->name);
    return index >= 0 && table.columns[index]->type == ColumnType::Number ? table.columns[index] : nullptr;
}

} // namespace

ColumnPtr amountColumn(const Table& table, const Settings& settings) {
    if (settings.amount.isEmpty())
        return nullptr;
    const ColumnPtr& column = table.column(settings.amount);
    if (column->type != ColumnType::Number)
        throw Error(tr("%1 cannot be the amount, because it is not a column of numbers. Choose another, or change its "
                       "type.")
                        .arg(quoted(column->name)));
    return column;
}

Notes amountNotes(const Table& table, const Settings& settings, std::span<const Row> rows) {
    const ColumnPtr amount = amountColumn(table, settings);
    const auto missing = amount ? std::ranges::count_if(rows, [&](Row row) { return amount->isMissing(row); }) : 0;
    if (missing == 0)
        return {};
    return {{plural("The amount %1 is missing in %n rows, which add nothing to its totals.",
                    "The amount %1 is missing in %n row, which adds nothing to its totals.", missing)
                 .arg(quoted(amount->name))}};
}

QString amountText(double amount, double largest, double shortFrom) {
    constexpr double million = 1e6;
    constexpr double billion = 1e9;
    if (std::isnan(amount) || largest >= million * billion)
        return numberText(amount);
    if (largest < shortFrom)
        return fixedText(amount, largest < 1000 ? 2 : 0);
    const bool inBillions = largest >= 10 * billion;
    const double scaled = amount / (inBillions ? billion : million);
    const QString digits = amount > 0 && scaled < 0.005 ? '<' + fixedText(0.01, 2) : fixedText(scaled, 2);
    return (inBillions ? tr("%1bn") : tr("%1M")).arg(digits);
}

void sumAmounts(ModelResult& result, const Experiment& experiment) {
    const auto earlier = std::exchange(result.amounts, {});
    const ColumnPtr amount = amountColumn(*experiment.table, experiment.settings);
    if (!amount || !result.asTree())
        return;
    for (const AssessmentPtr& assessment : result.assessments) {
        const ColumnPtr column = amountColumnIn(*assessment->sample->table, amount);
        if (!column || assessment->sample->role == Role::NewData)
            continue;
        const auto known = std::ranges::find_if(
            earlier, [&](const auto& each) { return each->assessment == assessment && each->column == column; });
        result.amounts.push_back(
            known != earlier.end() ? *known : std::make_shared<const NodeAmounts>(sumOver(result, assessment, column)));
    }
}

const NodeAmounts* amountsOn(const ModelResult& result, Role role) {
    for (const auto& amounts : result.amounts)
        if (amounts->assessment->sample->role == role)
            return amounts.get();
    return nullptr;
}

} // namespace coppice
