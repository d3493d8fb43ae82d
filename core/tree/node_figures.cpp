#include "core/tree/node_figures.h"

namespace coppice {

std::vector<std::uint32_t> measureNode(Node& node, std::span<const Row> rows, const Target& target,
                                       Criterion criterion) {
    std::vector<std::uint32_t> counts(target.classCount());
    node.rows = std::ssize(rows);
    if (!target.isRegression()) {
        for (const Row row : rows)
            ++counts[target.labels[row]];
        node.impurity = impurityOf(criterion, counts);
        return counts;
    }
    const Buffer<double>& values = target.column->numbers;
    double sum = 0;
    for (const Row row : rows)
        sum += values[row] - values[rows.front()];
    node.mean = values[rows.front()] + sum / static_cast<double>(node.rows);
    double squares = 0;
    for (const Row row : rows)
        squares += (values[row] - node.mean) * (values[row] - node.mean);
    node.impurity = squares / static_cast<double>(node.rows);
    return counts;
}

} // namespace coppice
