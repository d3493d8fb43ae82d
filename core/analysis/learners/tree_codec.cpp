#include "core/analysis/learners/handwork_codec.h"
#include "core/analysis/learners/tree_learner.h"
#include "core/models/tree_model.h"
#include "core/tree/missing_shares.h"

#include <algorithm>
#include <numeric>

#include <QCborArray>

namespace coppice::codec {
namespace {

QCborValue writeTests(const Tree& tree) {
    if (!tree.isChaid())
        return nullptr;
    std::vector<SplitTest> tests;
    for (const Node& node : tree.nodes)
        if (!node.isLeaf())
            tests.push_back(*node.split.test);
    return QCborMap{{"alpha", tree.alpha},
                    {"statistic", pack<double>(tests, &SplitTest::statistic)},
                    {"degrees", pack<qint32>(tests, &SplitTest::degrees)},
                    {"error_degrees", pack<double>(tests, &SplitTest::errorDegrees)},
                    {"log_p", pack<double>(tests, &SplitTest::logP)}};
}

void readTests(const Field& field, Tree& tree) {
    tree.alpha = field["alpha"].finite();
    field["alpha"].require(tree.alpha > 0 && tree.alpha < 1);
    const std::size_t splits = tree.size() - tree.leafCount();
    const Buffer<double> statistics = field["statistic"].array<double>(splits);
    const Buffer<qint32> degrees = field["degrees"].array<qint32>(splits);
    const Buffer<double> errorDegrees = field["error_degrees"].array<double>(splits);
    const Buffer<double> logPs = field["log_p"].array<double>(splits);
    std::size_t next = 0;
    for (Node& node : tree.nodes) {
        if (node.isLeaf())
            continue;
        node.split.test = std::make_shared<const SplitTest>(
            SplitTest{statistics[next], degrees[next], errorDegrees[next], logPs[next]});
        ++next;
    }
}

QCborMap writeTree(const Tree& tree) {
    std::vector<CategoryRoute> routes;
    std::vector<Limit> cuts;
    QCborArray names;
    QCborArray decisions;
    for (int id = 0; id < tree.size(); ++id) {
        const Node& node = tree.nodes[id];
        routes.insert(routes.end(), node.split.categories.begin(), node.split.categories.end());
        if (!node.name.isEmpty())
            names.append(QCborMap{{"node", id}, {"name", node.name}});
        if (!node.decision.isEmpty())
            decisions.append(QCborMap{{"node", id}, {"decision", node.decision}});
        cuts.insert(cuts.end(), node.split.laterCuts.begin(), node.split.laterCuts.end());
    }
    const auto ofSplit = [](auto member) { return [member](const Node& node) { return node.split.*member; }; };
    return {{"rows", pack<quint32>(tree.nodes, &Node::rows)},
            {"impurity", pack<double>(tree.nodes, &Node::impurity)},
            {"mean", pack<double>(tree.nodes, &Node::mean)},
            {"counts", pack<quint32>(tree.counts)},
            {"weight", pack<double>(tree.nodes, &Node::weight)},
            {"class_weights", pack<double>(tree.weights)},
            {"edited", pack<quint8>(tree.nodes, &Node::edited)},
            {"names", names},
            {"decisions", decisions},
            {"number", tree.nextNumber > 0 ? pack<qint32>(tree.nodes, &Node::number) : nullptr},
            {"next_number", tree.nextNumber},
            {"edits", writeHandEdits(tree.edits)},
            {"chaid", writeTests(tree)},
            {"cut", pack<double>(cuts, &Limit::exact)},
            {"cut_below", pack<double>(cuts, &Limit::below)},
            {"cut_above", pack<double>(cuts, &Limit::above)},
            {"branches", pack<qint32>(tree.nodes, ofSplit(&Split::branches))},
            {"feature", pack<qint32>(tree.nodes, ofSplit(&Split::feature))},
            {"missing_branch", pack<qint32>(tree.nodes, ofSplit(&Split::missingBranch))},
            {"missing_share", pack<float>(tree.nodes, ofSplit(&Split::missingShare))},
            {"threshold", pack<double>(tree.nodes, ofSplit(&Split::threshold))},
            {"below", pack<double>(tree.nodes, ofSplit(&Split::below))},
            {"above", pack<double>(tree.nodes, ofSplit(&Split::above))},
            {"route_count", pack<quint32>(tree.nodes, [](const Node& node) { return node.split.categories.size(); })},
            {"route_code", pack<qint32>(routes, &CategoryRoute::code)},
            {"route_branch", pack<qint32>(routes, &CategoryRoute::branch)}};
}

bool isValid(const Split& split, const Features& features) {
    if (split.branches == 0)
        return true;
    if (split.branches < 2 || split.feature < 0 || split.feature >= std::ssize(features) ||
        split.missingBranch < noBranch || split.missingBranch >= split.branches)
        return false;
    const Column& column = *features[split.feature];
    if (!column.isCategory()) {
        if (std::ssize(split.laterCuts) != split.branches - 2)
            return false;
        bool rises = split.threshold > -HUGE_VAL;
        for (int index = 1; index + 1 < split.branches; ++index)
            rises = rises && split.cut(index - 1).exact < split.cut(index).exact;
        return rises && split.categories.empty();
    }
    return std::isnan(split.threshold) && std::ranges::is_sorted(split.categories) &&
           std::ranges::all_of(split.categories, [&](const CategoryRoute& route) {
               return route.code >= 0 && route.code < column.categories.size() && route.branch >= 0 &&
                      route.branch < split.branches;
           });
}

/// A split with a threshold has one for each branch after its second.
void readLaterCuts(const Field& field, std::vector<Node>& nodes) {
    const Buffer<double> exact = field["cut"].array<double>();
    const Buffer<double> below = field["cut_below"].array<double>(exact.size());
    const Buffer<double> above = field["cut_above"].array<double>(exact.size());
    std::size_t next = 0;
    for (Node& node : nodes) {
        for (int branch = 2; branch < node.split.branches && !std::isnan(node.split.threshold); ++branch, ++next) {
            field["cut"].require(next < exact.size());
            node.split.laterCuts.push_back({exact[next], below[next], above[next]});
        }
    }
    field["cut"].require(next == exact.size());
}

std::vector<Node> readNodes(const Field& field) {
    std::vector<Node> nodes(field["rows"].array<quint32>().size());
    const auto fill = [&]<class T>(const char* key, T /*stored*/, auto place) {
        const Buffer<T> values = field[key].array<T>(nodes.size());
        for (std::size_t id = 0; id < nodes.size(); ++id)
            std::invoke(place, nodes[id]) = values[id];
    };
    const auto ofSplit = [](auto member) { return [member](Node& node) -> auto& { return node.split.*member; }; };
    fill("rows", quint32{}, &Node::rows);
    fill("impurity", double{}, &Node::impurity);
    fill("mean", double{}, &Node::mean);
    fill("edited", quint8{}, &Node::edited);
    fill("branches", qint32{}, ofSplit(&Split::branches));
    fill("feature", qint32{}, ofSplit(&Split::feature));
    fill("missing_branch", qint32{}, ofSplit(&Split::missingBranch));
    fill("threshold", double{}, ofSplit(&Split::threshold));
    fill("below", double{}, ofSplit(&Split::below));
    fill("above", double{}, ofSplit(&Split::above));

    const Buffer<quint32> routeCounts = field["route_count"].array<quint32>(nodes.size());
    const Buffer<qint32> codes =
        field["route_code"].array<qint32>(std::accumulate(routeCounts.begin(), routeCounts.end(), std::size_t{0}));
    const Buffer<qint32> branches = field["route_branch"].array<qint32>(codes.size());
    for (std::size_t id = 0, next = 0; id < nodes.size(); ++id)
        for (const std::size_t end = next + routeCounts[id]; next < end; ++next)
            nodes[id].split.categories.push_back({codes[next], branches[next]});
    for (const Field& item : field["names"].items())
        nodes[item["node"].integer(0, std::ssize(nodes) - 1)].name = item["name"].text();
    if (field["decisions"].isSet())
        for (const Field& item : field["decisions"].items())
            nodes[item["node"].integer(0, std::ssize(nodes) - 1)].decision = item["decision"].text();
    if (field["cut"].isSet())
        readLaterCuts(field, nodes);
    return nodes;
}

/// Sets the nodes' weights, and returns those of their classes.
Buffer<double> readWeights(const Field& field, std::vector<Node>& nodes, std::size_t classCount) {
    const Buffer<double> totals = field["weight"].array<double>(nodes.size());
    Buffer<double> weights = field["class_weights"].array<double>(nodes.size() * classCount);
    field["class_weights"].require(std::ranges::all_of(weights, [](double weight) { return weight >= 0; }));
    for (std::size_t id = 0; id < nodes.size(); ++id) {
        const std::span<const double> own = std::span(weights).subspan(id * classCount, classCount);
        nodes[id].weight = totals[id];
        field["weight"].require(totals[id] > 1e-20 && totals[id] < 1e12 &&
                                (classCount == 0 || std::accumulate(own.begin(), own.end(), 0.0) == totals[id]));
    }
    return weights;
}

TreePtr readTree(const Field& field, const Features& features, Criterion criterion, double smoothing, bool boundsScores,
                 const Experiment& experiment) {
    const std::size_t classCount = experiment.target->classCount();
    std::vector<Node> nodes = readNodes(field);
    const Buffer<quint32> counts = field["counts"].array<quint32>(nodes.size() * classCount);
    const Buffer<double> weights =
        experiment.target->isWeighted() ? readWeights(field, nodes, classCount) : Buffer<double>();
    TreeBuilder builder(features, criterion, static_cast<int>(classCount), smoothing, boundsScores && classCount == 0);
    for (std::size_t id = 0; id < nodes.size(); ++id) {
        Node& node = nodes[id];
        const std::span<const quint32> own = std::span(counts).subspan(id * classCount, classCount);
        field.require(!builder.complete() && isValid(node.split, features) && node.rows > 0 && node.impurity >= 0 &&
                      node.impurity < 1e250 && std::abs(node.mean) < 1e125 &&
                      (classCount == 0 || std::accumulate(own.begin(), own.end(), std::int64_t{0}) == node.rows));
        builder.add(std::move(node), own,
                    weights.empty() ? std::span<const double>()
                                    : std::span(weights).subspan(id * classCount, classCount));
    }
    field.require(builder.complete());
    auto tree = std::make_shared<Tree>(builder.finish());
    readIdentities(field, *tree);
    if (field["chaid"].isSet())
        readTests(field["chaid"], *tree);
    std::vector<std::int64_t> inChildren(nodes.size());
    for (const Node& node : std::span(tree->nodes).subspan(1))
        inChildren[node.parent] += node.rows;
    for (int id = 0; id < tree->size(); ++id)
        field.require(tree->nodes[id].isLeaf() || inChildren[id] == tree->nodes[id].rows);
    field.require(tree->nodes[0].rows == experiment.trainingRowCount());
    if (experiment.holdsRows()) {
        measureMissing(*tree, experiment.training->rows);
    } else {
        const Buffer<float> shares = field["missing_share"].array<float>(nodes.size());
        for (std::size_t id = 0; id < shares.size(); ++id)
            tree->nodes[id].split.missingShare = shares[id];
    }
    return tree;
}

} // namespace

QCborMap writeTreeModel(const Model& stored, Encoder& /*encoder*/) {
    const auto& model = dynamic_cast<const TreeModel&>(stored);
    const PruningPath& path = *model.path();
    return {{"criterion", criteria().key(model.tree()->criterion)},
            {"grown", writeTree(*path.grown)},
            {"tree", model.tree() == path.grown ? QCborValue(nullptr) : writeTree(*model.tree())},
            {"step", model.step()},
            {"smoothing", model.tree()->smoothing},
            {"bounds_scores", model.tree()->boundsScores},
            {"guided_step", path.guidedStep},
            {"ranking_step", orNull(path.rankingStep)},
            {"alpha", pack<double>(path.steps, &PruningStep::alpha)},
            {"leaves", pack<qint32>(path.steps, &PruningStep::leaves)},
            {"cv_loss", pack<double>(path.steps, &PruningStep::cvLoss)},
            {"leaf_from", pack<qint32>(path.leafFrom)},
            {"sizes", model.isHandled() ? QCborValue(writePruningState(model, writeTree)) : nullptr}};
}

ModelPtr readTreeModel(const Field& field, const Features& features, const Experiment& experiment,
                       Progress& /*progress*/) {
    const auto criterion = field["criterion"].choice(criteria());
    field["criterion"].require((criterion == Criterion::SquaredError) == experiment.target->isRegression());
    const double smoothing = field.version() == 1 ? 0 : field["smoothing"].finite();
    field["smoothing"].require(smoothing >= 0);
    const bool boundsScores = field["bounds_scores"].optional(&Field::flag).value_or(false);
    auto path = std::make_shared<PruningPath>();
    path->grown = readTree(field["grown"], features, criterion, smoothing, boundsScores, experiment);
    const Buffer<double> alphas = field["alpha"].array<double>();
    const Buffer<qint32> leaves = field["leaves"].array<qint32>(alphas.size());
    const Buffer<double> losses = field["cv_loss"].array<double>(alphas.size());
    for (std::size_t step = 0; step < alphas.size(); ++step) {
        field["leaves"].require(leaves[step] > 0);
        path->steps.push_back({alphas[step], leaves[step], losses[step]});
    }
    const Buffer<qint32> leafFrom = field["leaf_from"].array<qint32>(path->grown->nodes.size());
    path->leafFrom.assign(leafFrom.begin(), leafFrom.end());
    if (path->grown->isGuided())
        path->guidedStep = static_cast<int>(field["guided_step"].integer(0, std::ssize(alphas) - 1));
    if (field["ranking_step"].isSet())
        path->rankingStep = static_cast<int>(field["ranking_step"].integer(0, std::ssize(alphas) - 1));
    const auto step = static_cast<int>(field["step"].integer(0, std::ssize(alphas) - 1));
    const auto read = [&](const Field& stored) {
        return readTree(stored, features, criterion, smoothing, boundsScores, experiment);
    };
    const TreePtr tree = field["tree"].isSet() ? read(field["tree"]) : path->grown;
    return std::make_shared<TreeModel>(tree, path, step, readPruningState(field["sizes"], tree, path, step, read));
}

} // namespace coppice::codec
