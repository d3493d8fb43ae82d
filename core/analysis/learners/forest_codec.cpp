#include "core/analysis/learners/forest_learner.h"
#include "core/base/parallel.h"
#include "core/models/forest.h"

#include <QCborArray>

namespace coppice::codec {
namespace {

using Step = Router::Step;
using CategoryTable = Router::CategoryTable;

QCborMap writeMember(const Forest::Member& member) {
    const Router& router = member.router;
    return {{"threshold", pack<double>(router.steps, &Step::threshold)},
            {"feature", pack<qint32>(router.steps, [](const Step& step) { return step.feature; })},
            {"missing_right", pack<quint8>(router.steps, [](const Step& step) { return step.missingGoesRight; })},
            {"link", pack<quint32>(router.steps, &Step::link)},
            {"missing_branch", pack<qint32>(router.tables, &CategoryTable::missingBranch)},
            {"largest_branch", pack<qint32>(router.tables, &CategoryTable::largestBranch)},
            {"route_end", pack<quint32>(router.tables, &CategoryTable::end)},
            {"route_code", pack<qint32>(router.routes, &CategoryRoute::code)},
            {"route_branch", pack<qint32>(router.routes, &CategoryRoute::branch)},
            {"vote_value", pack<double>(member.votes, &Forest::Vote::value)},
            {"vote_class", pack<qint32>(member.votes, &Forest::Vote::label)},
            {"vote_last", pack<quint8>(member.votes, &Forest::Vote::isLast)}};
}

/// A forest's trees are binary.
void readCategoryTables(const Field& field, Router& router) {
    const auto isBranch = [](int branch) { return branch == 0 || branch == 1; };
    const Buffer<qint32> codes = field["route_code"].array<qint32>();
    const Buffer<qint32> branches = field["route_branch"].array<qint32>(codes.size());
    for (std::size_t route = 0; route < codes.size(); ++route)
        router.routes.push_back({codes[route], branches[route]});
    const Buffer<quint32> ends = field["route_end"].array<quint32>();
    const Buffer<qint32> missing = field["missing_branch"].array<qint32>(ends.size());
    const Buffer<qint32> largest = field["largest_branch"].array<qint32>(ends.size());
    field.require(std::ranges::all_of(branches, isBranch) && std::ranges::all_of(missing, isBranch) &&
                  std::ranges::all_of(largest, isBranch) && std::ranges::is_sorted(ends) &&
                  (ends.empty() || ends.back() <= codes.size()));
    for (std::size_t table = 0; table < ends.size(); ++table)
        router.tables.push_back({missing[table], largest[table], table == 0 ? 0 : ends[table - 1], ends[table]});
}

Forest::Member readMember(const Field& field, const Features& features, int classCount) {
    Forest::Member member;
    const Buffer<double> values = field["vote_value"].array<double>();
    const Buffer<qint32> labels = field["vote_class"].array<qint32>(values.size());
    const Buffer<quint8> last = field["vote_last"].array<quint8>(values.size());
    for (std::size_t vote = 0; vote < values.size(); ++vote) {
        field.require(isModest(values[vote]) && labels[vote] >= 0 && labels[vote] < std::max(1, classCount));
        member.votes.push_back({values[vote], labels[vote], last[vote]});
    }
    Router& router = member.router;
    readCategoryTables(field, router);
    const Buffer<double> thresholds = field["threshold"].array<double>();
    const Buffer<qint32> used = field["feature"].array<qint32>(thresholds.size());
    const Buffer<quint8> missingRight = field["missing_right"].array<quint8>(thresholds.size());
    const Buffer<quint32> links = field["link"].array<quint32>(thresholds.size());
    field.require(!thresholds.empty() && !last.empty() && last.back() != 0);
    for (std::size_t index = 0; index < thresholds.size(); ++index) {
        const bool leaf = used[index] == -1;
        field.require(leaf ? links[index] < values.size()
                           : used[index] >= 0 && used[index] < std::ssize(features) && links[index] > index &&
                                 links[index] < links.size() - 1);
        const bool byCategory = !leaf && features[used[index]]->isCategory();
        field.require(!byCategory ||
                      (thresholds[index] >= 0 && thresholds[index] < static_cast<double>(router.tables.size())));
        router.steps.push_back({thresholds[index], used[index], missingRight[index] != 0, byCategory, links[index]});
    }
    return member;
}

} // namespace

QCborMap writeForest(const Model& model, Encoder& encoder) {
    const Forest::Parts& parts = dynamic_cast<const Forest&>(model).parts();
    const QCborValue trees = encoder.list(
        tr("Saving the forest"), std::ssize(parts.members),
        [&parts](std::int64_t index) { return writeMember(parts.members[index]); }, threadCount());
    return {{"seed", static_cast<qint64>(parts.seed)},
            {"importance", pack<double>(parts.importance)},
            {"votes_by_weight", parts.votesByWeight},
            {"trees", trees}};
}

ModelPtr readForest(const Field& field, const Features& features, const Experiment& experiment, Progress& progress) {
    const Target& target = *experiment.target;
    const std::vector<Field> trees = field["trees"].items();
    const Buffer<double> importance = field["importance"].array<double>(features.size());
    field.require(!trees.empty() && std::ranges::all_of(importance, isModest));
    Forest::Parts parts{target.classCount(),
                        static_cast<std::uint64_t>(field["seed"].integer(0, std::numeric_limits<qint64>::max())),
                        std::vector<Forest::Member>(trees.size()),
                        {importance.begin(), importance.end()},
                        field["votes_by_weight"].optional(&Field::flag).value_or(false)};
    progress.begin(tr("Opening the forest"), std::ssize(trees));
    parallelFor(std::ssize(trees), [&](std::int64_t index) {
        parts.members[index] = readMember(trees[index], features, target.classCount());
        progress.advance();
    });
    return std::make_shared<Forest>(features, std::move(parts));
}

} // namespace coppice::codec
