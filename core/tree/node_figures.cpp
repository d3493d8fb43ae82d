#include "core/tree/node_figures.h"

namespace coppice {
namespace {

void countClasses(ClassSums& sums, std::span<const Row> rows, const Target& target) {
    if (target.classCount() == 2 && !target.isWeighted()) { // in a register, so that no row waits for the last
        std::uint32_t second = 0;
        for (const Row row : rows)
            second += target.labels[row];
        sums.counts = {static_cast<std::uint32_t>(rows.size()) - second, second};
        return;
    }
    for (const Row row : rows) {
        ++sums.counts[target.labels[row]];
        if (target.isWeighted())
            sums.weights[target.labels[row]] += target.weights[row];
    }
}

} // namespace

ClassSums measureNode(Node& node, std::span<const Row> rows, const Target& target, Criterion criterion) {
    ClassSums sums{std::vector<std::uint32_t>(target.classCount()),
                   std::vector<double>(target.isWeighted() ? target.classCount() : 0)};
    node.rows = std::ssize(rows);
    node.weight = target.weightOf(rows);
    if (!target.isRegression()) {
        countClasses(sums, rows, target);
        node.impurity = target.isWeighted() ? impurityOf(criterion, sums.weights) : impurityOf(criterion, sums.counts);
        return sums;
    }
    const Buffer<double>& values = target.column->numbers;
    double sum = 0;
    for (const Row row : rows)
        sum += target.weight(row) * (values[row] - values[rows.front()]);
    node.mean = values[rows.front()] + sum / node.weight;
    double squares = 0;
    for (const Row row : rows)
        squares += target.weight(row) * (values[row] - node.mean) * (values[row] - node.mean);
    node.impurity = squares / node.weight;
    return sums;
}

} // namespace coppice
