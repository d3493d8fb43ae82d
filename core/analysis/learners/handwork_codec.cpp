#include "core/analysis/learners/handwork_codec.h"

#include "core/tree/hand_edit_text.h"

#include <algorithm>

namespace coppice::codec {
namespace {

/// Leaves room for every number that edits can add.
constexpr int highestNumber = 1 << 30;

std::vector<int> readNumbers(const Field& field, std::size_t size, int end) {
    const Buffer<qint32> stored = field.array<qint32>(size);
    std::vector<int> sorted(stored.begin(), stored.end());
    std::ranges::sort(sorted);
    field.require(sorted.front() >= 0 && sorted.back() < end && std::ranges::adjacent_find(sorted) == sorted.end());
    return {stored.begin(), stored.end()};
}

/// Whether the slider can walk it: each split is pruned at one of its steps, and no later than the split above it.
bool isNested(const PruningPath& path) {
    for (int id = 0; id < path.grown->size(); ++id) {
        const Node& node = path.grown->nodes[id];
        const int from = path.leafFrom[id];
        if (from < 0 || from >= std::ssize(path.steps) || node.isLeaf() != (from == 0) ||
            (id > 0 && from > path.leafFrom[node.parent]))
            return false;
    }
    return true;
}

bool isTreeAt(const Tree& tree, const PruningPath& path, int step) {
    return std::ranges::equal(tree.nodes, path.treeAt(step)->nodes, [](const Node& one, const Node& other) {
        return one.split.branches == other.split.branches && one.rows == other.rows;
    });
}

std::shared_ptr<const PruningPath> readEditedPath(const Field& field, TreePtr grown) {
    auto path = std::make_shared<PruningPath>();
    path->grown = std::move(grown);
    for (const int leaves : field["leaves"].array<qint32>()) {
        field["leaves"].require(leaves > 0);
        path->steps.push_back({0, leaves});
    }
    const Buffer<qint32> leafFrom = field["leaf_from"].array<qint32>(path->grown->nodes.size());
    path->leafFrom.assign(leafFrom.begin(), leafFrom.end());
    return path;
}

} // namespace

QCborArray writeHandEdits(const std::vector<HandEdit>& edits) {
    QCborArray list;
    for (const HandEdit& edit : edits)
        list.append(QCborMap{{"kind", handEditKinds().key(edit.kind)},
                             {"nodes", pack<qint32>(edit.nodes)},
                             {"rule", edit.rule},
                             {"before", QCborArray::fromStringList(edit.before)},
                             {"after", QCborArray::fromStringList(edit.after)},
                             {"leaves_before", edit.leavesBefore},
                             {"leaves_after", edit.leavesAfter}});
    return list;
}

void readIdentities(const Field& field, Tree& tree) {
    if (field["number"].isSet()) {
        tree.nextNumber = static_cast<int>(field["next_number"].integer(1, highestNumber));
        const std::vector<int> numbers = readNumbers(field["number"], tree.nodes.size(), tree.nextNumber);
        for (int id = 0; id < tree.size(); ++id)
            tree.nodes[id].number = numbers[id];
    }
    if (!field["edits"].isSet())
        return;
    for (const Field& item : field["edits"].items()) {
        const Buffer<qint32> nodes = item["nodes"].array<qint32>();
        tree.edits.push_back({item["kind"].choice(handEditKinds()),
                              {nodes.begin(), nodes.end()},
                              item["rule"].text(),
                              item["before"].texts(),
                              item["after"].texts(),
                              item["leaves_before"].count(1),
                              item["leaves_after"].count(1)});
    }
}

QCborMap writePruningState(const TreeModel& model, const std::function<QCborMap(const Tree&)>& writeTree) {
    const PruningState sizes = model.sizes();
    QCborArray labels;
    for (const auto& [number, label] : sizes.labels)
        labels.append(QCborMap{{"number", number}, {"name", label.name}, {"decision", label.decision}});
    QCborMap map{{"step", sizes.step}, {"number", pack<qint32>(sizes.numbers)}, {"hidden", labels}};
    if (const PruningPath& path = *sizes.path; sizes.path != model.path())
        map.insert(QStringLiteral("edited"),
                   QCborMap{{"grown", path.grown == model.tree() ? QCborValue(nullptr) : writeTree(*path.grown)},
                            {"leaves", pack<qint32>(path.steps, &PruningStep::leaves)},
                            {"leaf_from", pack<qint32>(path.leafFrom)}});
    return map;
}

std::optional<PruningState> readPruningState(const Field& field, const TreePtr& tree,
                                             const std::shared_ptr<const PruningPath>& trained, int step,
                                             const std::function<TreePtr(const Field&)>& readTree) {
    if (!field.isSet()) {
        if (tree == trained->grown || (!tree->isReshaped() && isNested(*trained) && isTreeAt(*tree, *trained, step)))
            return std::nullopt;
        return PruningState::of(*tree, std::make_shared<PruningPath>(tree), 0);
    }
    PruningState sizes{trained};
    if (const Field edited = field["edited"]; edited.isSet())
        sizes.path = readEditedPath(edited, edited["grown"].isSet() ? readTree(edited["grown"]) : tree);
    sizes.step = static_cast<int>(field["step"].integer(0, std::ssize(sizes.path->steps) - 1));
    field.require(isNested(*sizes.path) && isTreeAt(*tree, *sizes.path, sizes.step));
    sizes.numbers = readNumbers(field["number"], sizes.path->grown->nodes.size(), highestNumber);
    for (const Field& item : field["hidden"].items())
        sizes.labels[item["number"].count()] = {item["name"].text(), item["decision"].text()};
    return sizes;
}

} // namespace coppice::codec
