#include "ui/drawing/tree/tree_arrangers.h"

#include <algorithm>

namespace coppice {
namespace {

bool hasOwnOrder(const Tree& tree, int id) {
    const Column& column = tree.featureOf(id);
    const bool hasBands = tree.nodes[id].split.branches > 2;
    return column.isCategory() ? hasBands && readsAsSteps(column) : hasBands || column.type == ColumnType::Ordered;
}

} // namespace

CardHeading::CardHeading(const TreeContent& content, int node, TextRuler& ruler, bool withMissing, double widestWord)
    : content_(&content), ruler_(&ruler), withMissing_(withMissing), widestWord_(widestWord) {
    constexpr std::size_t fewCategories = 4;
    constexpr qsizetype shortText = 120;
    if (node > 0)
        clause_ = content.words().shownClause(node);
    isShortList_ = clause_ && !clause_->categories.empty() && clause_->categories.size() <= fewCategories &&
                   content.words().clause(*clause_, content.wording(fewCategories)).size() <= shortText;
}

const MeasuredText& CardHeading::text(int categories) {
    const int all = clause_ ? static_cast<int>(clause_->categories.size()) : 0;
    const int named = isShortList_ ? all : std::min(categories, all);
    const auto [entry, isNew] = texts_.try_emplace(named);
    if (isNew) {
        Wording wording = content_->wording(named);
        wording.withMissing = withMissing_;
        wording.glued = true;
        entry->second = ruler_->measure(clause_ ? content_->words().clause(*clause_, wording)
                                                : content_->rootText().replace(' ', QChar::Nbsp),
                                        longestWord, widestWord_);
    }
    return entry->second;
}

QStringList CardHeading::lines(double room, int mostLines) {
    int named = mostCategories;
    while (named > 1 && (text(named).lineCount(room) > mostLines || text(named).widestWord() > room + 1e-6))
        --named;
    return text(named).lines(room);
}

bool CardHeading::omitsMissing() const {
    return !withMissing_ && clause_ && clause_->mentionsMissing() && !clause_->mostlyMissing &&
           !clause_->onlyMissing(*content_->tree().features[clause_->feature]);
}

std::vector<int> readingOrder(const TreeContent& content, const std::vector<Card>& cards) {
    std::vector<std::vector<int>> children(cards.size());
    for (int index = static_cast<int>(cards.size()) - 1; index > 0; --index)
        children[cards[index].parent].push_back(index);
    std::vector<int> order;
    for (std::vector<int> waiting = {0}; !waiting.empty();) {
        order.push_back(waiting.back());
        waiting.pop_back();
        std::vector<int>& own = children[order.back()];
        if (!own.empty() && !hasOwnOrder(content.tree(), cards[order.back()].node))
            std::ranges::stable_sort(own, {}, [&](int index) { return content.rate(cards[index].node); });
        waiting.insert(waiting.end(), own.begin(), own.end());
    }
    return order;
}

double greatestScale(double most, const std::function<bool(double)>& fits) {
    constexpr double least = 1e-4;
    if (fits(most))
        return most;
    // 100% is tried on the way, since it is what counts as readable.
    double high = most;
    double low = most > 1 ? 1 : most / 2;
    while (low > least && !fits(low))
        high = std::exchange(low, low / 2);
    while (high > 1.005 * low)
        (fits((low + high) / 2) ? low : high) = (low + high) / 2;
    return low;
}

double foldedHandleWidth(int hidden) {
    return 20 + 7.5 * std::ceil(std::log10(hidden + 1));
}

double widestLine(TextRuler& ruler, const QStringList& lines) {
    double width = 0;
    for (const QString& line : lines)
        width = std::max(width, ruler.width(line));
    return width;
}

} // namespace coppice
