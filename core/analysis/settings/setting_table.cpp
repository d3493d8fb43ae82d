#include "core/analysis/settings/setting_table.h"

#include "core/analysis/assessment/cross_validation.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/scorecard/card_settings.h"
#include "core/analysis/settings/setting_values.h"
#include "core/codec/table_codec.h"
#include "core/corrections/kinds.h"

#include <QCborMap>

namespace coppice {
namespace {

using Reach = Setting::Reach;

Setting::Value taskValue() {
    Setting::Value value =
        choiceValue(Member(&Settings::task), tasks(),
                    QT_TR_NOOP("A number if the target has more than 10 different numbers, and otherwise a class."));
    value.setNumber = [set = value.setNumber](int index, Settings& all) {
        set(index, all);
        all.positive.clear(); // a number has no classes
    };
    return value;
}

Setting::Value positiveValue() {
    Setting::Value value = textValue(&Settings::positive, "CLASS");
    value.repeatable = true; // the command makes one class of several, by a step of the recipe
    return value;
}

Setting::Value kindValue() {
    return {.write = [](const Settings& all) { return all.kind; },
            .read =
                [](const codec::Field& field, Settings& all) {
                    all.kind = field.text();
                    field.require(findLearner(all.kind) != nullptr);
                }};
}

Setting::Value scoreValue() {
    return {.write =
                [](const Settings& all) {
                    return QCborMap{{"column", all.score.column},
                                    {"ascending", all.score.ascending},
                                    {"probability", all.score.isProbability},
                                    {"grade", all.score.grade}};
                },
            .read = [](const codec::Field& field, Settings& all) { all.score = codec::readScoreChoice(field); }};
}

Setting::Value monotoneValue() {
    return {.write =
                [](const Settings& all) {
                    QCborArray list;
                    for (const auto& [column, trend] : all.monotone.asKeyValueRange())
                        list.append(QCborMap{{"column", column}, {"trend", trends().key(trend)}});
                    return list;
                },
            .read =
                [](const codec::Field& field, Settings& all) {
                    for (const codec::Field& item : field.items())
                        all.monotone.insert(item["column"].text(), item["trend"].choice(trends()));
                },
            .parse =
                [](const QString& word, Settings& all) {
                    const qsizetype sign = word.lastIndexOf('=');
                    if (sign <= 0)
                        throw Error(tr("give a column and its trend, such as Income=down"), Error::Kind::Usage);
                    all.monotone.insert(word.first(sign), trends().parse(word.sliced(sign + 1)));
                },
            .words =
                [](const Settings& all) {
                    QStringList words;
                    for (const auto& [column, trend] : all.monotone.asKeyValueRange())
                        words << column + '=' + trends().key(trend);
                    return words;
                },
            .placeholder = "COLUMN=" + trends().keys().join('|'),
            .repeatable = true};
}

/// One fold would be none, so a control shows that in its place.
Setting::Value foldsValue() {
    const auto set = [](qint64 folds, Settings& all) { all.folds = folds < 2 ? 0 : static_cast<int>(folds); };
    Setting::Value value = wholeValue(Member(&Settings::folds), 1, mostFolds);
    value.read = [=](const codec::Field& field, Settings& all) {
        set(field.isSet() ? field.integer(0, mostFolds) : 0, all);
    };
    value.parse = [=](const QString& word, Settings& all) {
        set(word == "0" ? 0 : parseWhole(word, 2, mostFolds), all);
    };
    value.number = [](const Settings& all) { return std::max(1, all.folds); };
    value.setNumber = [=](int folds, Settings& all) { set(std::min(folds, mostFolds), all); };
    value.placeholder = "K";
    return value;
}

Setting::Value takenBackValue() {
    Setting::Value value = namesValue(Member(&Settings::takenBack));
    value.parse = [](const QString& word, Settings& all) { all.takenBack << parseCorrectionKey(word); };
    value.words = [](const Settings& all) { return all.takenBack; };
    value.placeholder = "KIND[=COLUMN]";
    return value;
}

Setting::Value holdoutOptionsValue() {
    return {.write = [](const Settings& all) { return codec::write(all.holdout.options); },
            .read = [](const codec::Field& field, Settings& all) { all.holdout.options = codec::readOptions(field); }};
}

std::vector<Setting> setUpSettings() {
    const auto drawsHoldout = [](const Settings& all) {
        return all.holdout.file.isEmpty() && all.holdout.condition.isEmpty();
    };
    return {
        {"target", textValue(&Settings::target, "COLUMN"), Reach::Samples, {}, {"--target", "What to predict", true}},
        {"task",
         taskValue(),
         Reach::Samples,
         {},
         {"--task", "Default: by the target", true},
         {"task", QT_TR_NOOP("Predict"), QT_TR_NOOP("What kind of answer the models give.")}},
        {"positive",
         positiveValue(),
         Reach::Nothing,
         {},
         {"--positive", "The class to chart; repeatable (default: the event, such as 1, yes or bad)", true}},
        {"features",
         namesValue(Member(&Settings::features)),
         Reach::Inputs,
         {},
         {"--features", "Default: all that are not set aside; a column named here is always kept"}},
        {"ignored",
         namesValue(Member(&Settings::ignored)),
         Reach::Inputs,
         {},
         {"--ignore", "Leave these out of the features"}},
        {.key = "kept", .value = namesValue(Member(&Settings::kept)), .reach = Reach::Inputs, .sinceVersion = 3},
        {"test_fraction",
         fractionValue({&Settings::holdout, &HoldoutSettings::fraction}),
         Reach::Samples,
         {},
         {"--test-fraction", "The holdout's share; 0 for none (default 0.3)", false, drawsHoldout}},
        {"test_file",
         textValue({&Settings::holdout, &HoldoutSettings::file}, "TABLE"),
         Reach::Samples,
         {},
         {"--test-file", "Use this table as the holdout, and train on all rows"}},
        {.key = "test_where",
         .value = textValue({&Settings::holdout, &HoldoutSettings::condition}, "FORMULA"),
         .reach = Reach::Samples,
         .flag = {"--test-where", "Hold out the rows where it is true, such as the latest"},
         .sinceVersion = 2},
        {.key = "hold_out_by",
         .value = textValue({&Settings::holdout, &HoldoutSettings::by}, "COLUMN"),
         .reach = Reach::Samples,
         .flag = {"--hold-out-by", "Keep the rows of each value on one side; of a date, hold out the latest"},
         .sinceVersion = 3},
        {.key = "taken_back",
         .value = takenBackValue(),
         .reach = Reach::Samples,
         .flag = {"--take-back", "Do not make this correction; repeatable", true},
         .sinceVersion = 3},
        {.key = "confirmed",
         .value = namesValue(Member(&Settings::confirmed)),
         .reach = Reach::Nothing,
         .flag = {"--confirm", "These columns are what they seem: ask nothing about them"},
         .sinceVersion = 3},
        {.key = "test_options", .value = holdoutOptionsValue(), .reach = Reach::Samples, .sinceVersion = 2},
        {"split",
         choiceValue(Member(&Settings::holdout, &HoldoutSettings::sampling), samplings()),
         Reach::Samples,
         {},
         {"--split", "shuffle picks scikit-learn's rows", false, drawsHoldout},
         {"sampling", QT_TR_NOOP("Holdout draw"), QT_TR_NOOP("How the holdout's rows are picked.")}},
        {"seed",
         wholeValue(Member(&Settings::seed), 0, std::numeric_limits<std::uint32_t>::max()),
         Reach::Samples,
         {},
         {"--seed", "Default 0"},
         {"seed", QT_TR_NOOP("Random seed"),
          QT_TR_NOOP("Another number draws another holdout. The same one repeats the results.")}},
        {.key = "folds",
         .value = foldsValue(),
         .reach = Reach::Nothing,
         .flag = {"--folds", "Also repeat the training on K folds, for cross-validated figures", false,
                  [](const Settings& all) { return all.folds > 0; }},
         .control = {"folds", QT_TR_NOOP("Folds"),
                     QT_TR_NOOP("Cross-validation: cuts the table into so many parts, and tests on each in turn."),
                     QT_TR_NOOP("None")},
         .sinceVersion = 2},
        {.key = "kind", .value = kindValue(), .reach = Reach::Nothing, .sinceVersion = 3},
        {.key = "score", .value = scoreValue(), .reach = Reach::Learners, .learners = {"score"}, .sinceVersion = 3},
        {.key = "rule",
         .value = textValue(&Settings::rule, "FORMULA"),
         .reach = Reach::Learners,
         .learners = {"rule"},
         .sinceVersion = 3},
    };
}

Setting::Value populationRateValue() {
    Setting::Value value = fractionValue({&Settings::weights, &WeightSettings::populationRate});
    value.read = [read = value.read](const codec::Field& field, Settings& all) {
        read(field, all);
        field.require(all.weights.populationRate != 0.0);
    };
    value.parse = [](const QString& word, Settings& all) {
        const double rate = word.toDouble();
        if (std::isnan(rate) || rate <= 0 || rate >= 1)
            throw Error(tr("give a number between 0 and 1, such as 0.02 for 2%"), Error::Kind::Usage);
        all.weights.populationRate = rate;
    };
    value.placeholder = "P";
    return value;
}

Setting::Value amountValue() {
    Setting::Value value = textValue(&Settings::amount, "COLUMN");
    value.read = [read = value.read](const codec::Field& field, Settings& all) {
        if (field.isSet())
            read(field, all);
    };
    return value;
}

std::vector<Setting> weightSettings() {
    return {{.key = "weight",
             .value = textValue({&Settings::weights, &WeightSettings::column}, "COLUMN"),
             .reach = Reach::Samples,
             .flag = {"--weight", "How much each row counts", true},
             .sinceVersion = 2},
            {.key = "weight_kind",
             .value = choiceValue(Member(&Settings::weights, &WeightSettings::kind), weightKinds()),
             .reach = Reach::Samples,
             .flag = {"--weight-kind", "A row stands for so many of the population (default), or is so many cases",
                      true, [](const Settings& all) { return all.weights.countsCases(); }},
             .sinceVersion = 2},
            {.key = "population_rate",
             .value = populationRateValue(),
             .reach = Reach::Samples,
             .flag = {"--population-rate", "The true share of positives, if the table is oversampled", true},
             .sinceVersion = 2},
            {.key = "amount",
             .value = amountValue(),
             .reach = Reach::Nothing,
             .flag = {"--amount", "A column to sum by segment, such as exposure; it affects no model", true},
             .sinceVersion = 2}};
}

/// Unset, it follows the method, and a control shows what that gives.
Setting::Value depthValue() {
    Setting::Value value = wholeValue(Member(&Settings::tree, &TreeSettings::maxDepth), 0, manyRows);
    value.number = [](const Settings& all) { return all.tree.depthLimit(); };
    value.setNumber = [](int depth, Settings& all) {
        all.tree.maxDepth = depth == all.tree.usualDepth() ? std::nullopt : std::optional(depth);
    };
    value.read = [read = value.read, set = value.setNumber](const codec::Field& field, Settings& all) {
        read(field, all);
        if (field.version() < 3) // those formats spell out the default
            set(all.tree.depthLimit(), all);
    };
    value.words = [](const Settings& all) { return QStringList(QString::number(all.tree.depthLimit())); };
    value.least = 0;
    return value;
}

bool isChaid(const Settings& all) {
    return all.kind == "tree" && all.tree.method == TreeMethod::Chaid;
}

/// The other methods of a tree choose their splits in their own ways.
bool splitsAsCart(const Settings& all) {
    return all.kind != "tree" || all.tree.method == TreeMethod::Cart;
}

Setting::Value alphaValue() {
    static constexpr std::array offered = {0.1, 0.05, 0.01, 0.005, 0.001};
    const auto isLevel = [](double alpha) { return alpha > 0 && alpha < 1; };
    return {.write = [](const Settings& all) { return QCborValue(all.tree.alpha); },
            .read =
                [=](const codec::Field& field, Settings& all) {
                    all.tree.alpha = field.optional(&codec::Field::finite).value_or(all.tree.alpha);
                    field.require(isLevel(all.tree.alpha));
                },
            .parse =
                [=](const QString& word, Settings& all) {
                    all.tree.alpha = word.toDouble();
                    if (!isLevel(all.tree.alpha))
                        throw Error(tr("give a number between 0 and 1, such as 0.05"), Error::Kind::Usage);
                },
            .words = [](const Settings& all) { return QStringList(exactText(all.tree.alpha)); },
            .placeholder = "P",
            .number =
                [](const Settings& all) {
                    return static_cast<int>(std::ranges::find(offered, all.tree.alpha) - offered.begin());
                },
            .setNumber = [](int index, Settings& all) { all.tree.alpha = offered.at(index); },
            .titles =
                [] {
                    QStringList titles;
                    for (const double alpha : offered)
                        titles << numberText(alpha);
                    return titles;
                }};
}

std::vector<Setting> modelSettings() {
    const auto ofTree = []<class T>(T TreeSettings::* member) { return Member(&Settings::tree, member); };
    const Keys<Criterion> forClasses = {
        {Criterion::Gini, "gini", QT_TR_NOOP("Gini"),
         QT_TR_NOOP("Each split lowers the chance that two rows of a node are of different classes.")},
        {Criterion::Entropy, "entropy", QT_TR_NOOP("Entropy"),
         QT_TR_NOOP("Each split lowers the uncertainty about a row's class, counted in bits.")}};
    const Keys<bool> branchings = {{false, "binary", QT_TR_NOOP("Two")}, {true, "multiway", QT_TR_NOOP("One each")}};
    const Keys<bool> prunings = {
        {true, "cv", QT_TR_NOOP("Always"), QT_TR_NOOP("Cuts off such branches in any table, and with any method.")},
        {false, "none", QT_TR_NOOP("None"), QT_TR_NOOP("Keeps every branch, down to the greatest depth.")}};
    return {
        {.key = "method",
         .value = choiceValue(ofTree(&TreeSettings::method), treeMethods()),
         .reach = Reach::Learners,
         .learners = {"tree"},
         .flag = {"--method", "Default guided; cart with --criterion, --branches or --prune, or under 50 rows"},
         .sinceVersion = 2},
        {.key = "alpha",
         .value = alphaValue(),
         .reach = Reach::Learners,
         .learners = {"tree"},
         .flag = {"--alpha", "CHAID's significance level (default 0.05)", false, isChaid},
         .control = {"alpha", QT_TR_NOOP("Significance"),
                     QT_TR_NOOP("Groups count as different if chance would part them so far less often than this."), "",
                     isChaid},
         .sinceVersion = 3},
        {.key = "monotone",
         .value = monotoneValue(),
         .reach = Reach::Learners,
         .learners = {"tree", "boosting", "logistic"},
         .flag = {"--monotone", "Raising COLUMN never lowers (up) or raises (down) a score. Repeatable"},
         .sinceVersion = 2},
        {"criterion",
         choiceValue(ofTree(&TreeSettings::criterion), forClasses),
         Reach::Learners,
         {"tree", "forest"},
         {"--criterion", "Default gini", false,
          [](const Settings& all) { return all.tree.criterion != Criterion::Gini; }},
         {"criterion", QT_TR_NOOP("Split by"), QT_TR_NOOP("How the mix of classes is measured."), "", splitsAsCart}},
        {"multiway",
         choiceValue(ofTree(&TreeSettings::multiway), branchings),
         Reach::Learners,
         {"tree"},
         {"--branches", "How categories split (default binary)"},
         {"branches", QT_TR_NOOP("Branches"),
          QT_TR_NOOP("Categories go into two groups, or each takes a branch of its own."), "", splitsAsCart}},
        {"max_depth",
         depthValue(),
         Reach::Learners,
         {"tree"},
         {"--max-depth", "0 for no limit (default 10; CHAID, 3)"},
         {"maxDepth", QT_TR_NOOP("Greatest depth"), QT_TR_NOOP("The most conditions on the way to a leaf."),
          QT_TR_NOOP("No limit")}},
        {"min_leaf",
         wholeValue(ofTree(&TreeSettings::minLeaf), 1, manyRows),
         Reach::Learners,
         {"tree"},
         {"--min-leaf", "Default: the root of the training rows, at least 5; guided, two thirds of it; CHAID, 50"},
         {"minLeaf", QT_TR_NOOP("Smallest leaf"),
          QT_TR_NOOP("The fewest training rows in a leaf. Automatic grows with the table."), QT_TR_NOOP("Automatic")}},
        {"prune",
         choiceValue(
             ofTree(&TreeSettings::prune), prunings,
             QT_TR_NOOP("Cuts off the branches that do not help on unseen rows, except with CHAID or under 50 rows.")),
         Reach::Learners,
         {"tree"},
         {"--prune", "Default cv; CHAID, none"},
         {"pruning", QT_TR_NOOP("Pruning"), QT_TR_NOOP("Cuts off branches that do not help.")}},
        {"max_leaves",
         wholeValue(ofTree(&TreeSettings::maxLeaves), 1, manyRows),
         Reach::Learners,
         {"tree"},
         {"--max-leaves", "Bounds --prune cv (default 32), or a guided tree"},
         {"maxLeaves", QT_TR_NOOP("Most leaves"), QT_TR_NOOP("Automatic allows a guided tree 20, and classic CART 32."),
          QT_TR_NOOP("Automatic")}},
        {"trees",
         wholeValue(Member(&Settings::forest, &ForestSettings::trees), 1, 100'000),
         Reach::Learners,
         {"forest"},
         {"--trees", "In the forest (default 400)"},
         {"forestTrees", QT_TR_NOOP("Trees"), QT_TR_NOOP("More trees give steadier scores, and take longer.")}},
        {"forest_min_leaf",
         wholeValue(Member(&Settings::forest, &ForestSettings::minLeaf), 1, manyRows),
         Reach::Learners,
         {"forest"},
         {"--forest-min-leaf", "The forest's smallest leaf (default 1)"},
         {"forestLeaf", QT_TR_NOOP("Smallest leaf"),
          QT_TR_NOOP("The fewest rows in a leaf of any tree. Larger leaves need less memory.")}},
    };
}

bool agreeOn(const Settings& a, const Settings& b, const std::function<bool(const Setting&)>& matters) {
    return std::ranges::all_of(settingTable(), [&](const Setting& setting) {
        return !matters(setting) || setting.value.write(a) == setting.value.write(b);
    });
}

} // namespace

const std::vector<Setting>& settingTable() {
    static const std::vector<Setting> table = [] {
        std::vector<Setting> all = setUpSettings();
        std::ranges::move(weightSettings(), std::back_inserter(all));
        std::ranges::move(modelSettings(), std::back_inserter(all));
        std::ranges::move(scorecardSettingTable(), std::back_inserter(all));
        all.push_back(masterScaleSetting());
        return all;
    }();
    return table;
}

const Setting& settingOf(std::string_view key) {
    return *std::ranges::find(settingTable(), key, &Setting::key);
}

bool sameRows(const Settings& a, const Settings& b) {
    // A population rate weighs rows by whether they are positive.
    return a.dividesRows == b.dividesRows && (!a.weights.populationRate || a.positive == b.positive) &&
           agreeOn(a, b, [](const Setting& setting) { return setting.reach == Reach::Samples; });
}

bool sameInputs(const Settings& a, const Settings& b) {
    return sameRows(a, b) && agreeOn(a, b, [](const Setting& setting) { return setting.reach == Reach::Inputs; });
}

bool sameModel(const Settings& a, const Settings& b) {
    return a.kind == b.kind && sameInputs(a, b) &&
           agreeOn(a, b, [&](const Setting& setting) { return setting.learners.contains(a.kind); });
}

ScoreChoice codec::readScoreChoice(const Field& field) {
    return {field["column"].text(), field["ascending"].flag(),
            field["probability"].optional(&Field::flag).value_or(false),
            field["grade"].optional(&Field::text).value_or(QString())};
}

} // namespace coppice
