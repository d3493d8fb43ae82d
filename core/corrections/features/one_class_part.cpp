#include "core/corrections/features/one_class_part.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

using Kind = OneClassPart::Kind;

/// Rows, and their class for as long as they have only one.
struct Group {
    std::int64_t rows = 0;
    Label label = missingLabel;

    void add(Label own) { label = rows++ == 0 || label == own ? own : missingLabel; }
};

class PartFinder {
public:
    PartFinder(const Column& column, const Target& target, std::span<const Row> rows)
        : column_(column), target_(target), rows_(rows), sizes_(target.classCount()) {
        for (const Row row : rows)
            ++sizes_[target.labels[row]];
    }

    std::optional<OneClassPart> find() {
        Group present;
        std::vector<Group> byCategory(column_.categories.size());
        for (const Row row : rows_) {
            if (column_.isMissing(row))
                continue;
            present.add(target_.labels[row]);
            if (column_.isCategory())
                byCategory[column_.codes[row]].add(target_.labels[row]);
        }
        for (int code = 0; code < std::ssize(byCategory); ++code)
            offer(Kind::Category, code, byCategory[code]);
        if (!column_.isCategory() && present.label == missingLabel && present.rows > 0) {
            offerEnd(Kind::Above, 1);
            offerEnd(Kind::Below, -1);
        }
        return best_;
    }

private:
    double usualShare(Label label) const {
        return static_cast<double>(sizes_[label]) / static_cast<double>(rows_.size());
    }

    bool isTelling(const Group& group) const {
        constexpr std::int64_t fewestRows = 20;
        constexpr double chance = 1e-9;
        return group.label != missingLabel && group.rows >= fewestRows && 3 * group.rows >= sizes_[group.label] &&
               std::pow(usualShare(group.label), group.rows) < chance;
    }

    void offer(Kind kind, double edge, const Group& group) {
        if (!isTelling(group))
            return;
        const double share = static_cast<double>(group.rows) / static_cast<double>(sizes_[group.label]);
        if (!best_ || share > best_->share)
            best_ = {kind, edge, group.label, group.rows, share};
    }

    /// The rows at one end of a number's range, out to the furthest row of another class.
    void offerEnd(Kind kind, double sign) {
        const auto reach = [&](Row row) { return column_.isMissing(row) ? -HUGE_VAL : sign * column_.numbers[row]; };
        Group beyond{0, target_.labels[std::ranges::max(rows_, {}, reach)]};
        double edge = -HUGE_VAL;
        for (const Row row : rows_)
            edge = target_.labels[row] == beyond.label ? edge : std::max(edge, reach(row));
        beyond.rows = std::ranges::count_if(rows_, [&](Row row) { return reach(row) > edge; });
        if (!isTelling(beyond))
            return;
        // The rows just inside the edge tell a cliff from a slope.
        std::vector<double> inside;
        for (const Row row : rows_)
            if (reach(row) <= edge && !column_.isMissing(row))
                inside.push_back(reach(row));
        const auto last = inside.begin() + std::min(beyond.rows / 2, std::ssize(inside) - 1);
        std::ranges::nth_element(inside, last, std::greater());
        double near = 0;
        double alike = 0;
        for (const Row row : rows_) {
            const bool isNear = reach(row) <= edge && reach(row) >= *last;
            near += isNear ? 1 : 0;
            alike += isNear && target_.labels[row] == beyond.label ? 1 : 0;
        }
        if (1 - alike / near >= (1 - usualShare(beyond.label)) * 2 / 3)
            offer(kind, sign * edge, beyond);
    }

    const Column& column_;
    const Target& target_;
    std::span<const Row> rows_;
    std::vector<std::int64_t> sizes_;
    std::optional<OneClassPart> best_;
};

} // namespace

std::optional<OneClassPart> findOneClassPart(const Column& column, const Target& target, std::span<const Row> rows) {
    return target.isRegression() ? std::nullopt : PartFinder(column, target, rows).find();
}

} // namespace coppice
