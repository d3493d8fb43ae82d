#pragma once

#include "core/analysis/settings/master_scale.h"
#include "core/models/model.h"
#include "core/models/scorecard/settings.h"
#include "core/tree/monotone.h"
#include "core/tree/tree.h"

#include <optional>

#include <QMap>

namespace coppice {

enum class Sampling : std::uint8_t { Stratified, Shuffle };

enum class TreeMethod : std::uint8_t { Cart, Guided, Chaid };

const Keys<TreeMethod>& treeMethods();
/// Those that can be chosen: rising and falling.
const Keys<Trend>& trends();
enum class WeightKind : std::uint8_t {
    Sampling, ///< a row stands for so many of the population
    Count,    ///< a row is so many identical cases
};

const Keys<Sampling>& samplings();
const Keys<WeightKind>& weightKinds();
const Keys<Task>& tasks();
const Keys<Criterion>& criteria();

struct ScoreChoice {
    QString column;
    /// Low values point to the positive class.
    bool ascending = false;
    /// Its values are probabilities of the positive class, so their calibration is tested.
    bool isProbability = false;
    /// The column that holds each row's grade; empty for tenths of the score.
    QString grade = {};
    bool operator==(const ScoreChoice&) const = default;
};

/// Which rows are set aside to judge the models.
struct HoldoutSettings {
    std::optional<double> fraction;
    Sampling sampling = Sampling::Stratified;
    /// Another table to judge on, in place of a share of this one.
    QString file;
    /// How that table is read. Its column types and missing markers are also the training table's.
    ImportOptions options = {};
    /// A formula that is true of the rows to set aside, in place of a share.
    QString condition = {};
    /// A column whose rows of one value stay on one side, or a date whose latest rows are set aside.
    QString by = {};
    bool operator==(const HoldoutSettings&) const = default;
};

/// How much each row counts.
struct WeightSettings {
    /// Empty for none.
    QString column;
    WeightKind kind = WeightKind::Sampling;
    /// The positive class's share in the population from which the table was oversampled.
    std::optional<double> populationRate;

    bool countsCases() const { return !column.isEmpty() && kind == WeightKind::Count; }
    bool operator==(const WeightSettings&) const = default;
};

struct TreeSettings {
    TreeMethod method = TreeMethod::Cart;
    Criterion criterion = Criterion::Gini;
    bool multiway = false;
    /// 0 for no limit.
    std::optional<int> maxDepth = {};
    std::optional<int> minLeaf = {};
    std::optional<bool> prune = {};
    std::optional<int> maxLeaves = {};
    /// CHAID's significance level.
    double alpha = 0.05;

    int usualDepth() const { return method == TreeMethod::Chaid ? 3 : 10; }
    int depthLimit() const { return maxDepth.value_or(usualDepth()); }
    bool operator==(const TreeSettings&) const = default;
};

struct ForestSettings {
    int trees = 400;
    int minLeaf = 1;
    bool operator==(const ForestSettings&) const = default;
};

/// What all models of a project share. Whatever is unset or empty takes its default from the table.
/// Each member has an entry in settingTable().
struct StudySettings {
    QString target;
    QString positive;
    std::optional<Task> task;
    WeightSettings weights;
    /// A column such as exposure or revenue, which is only summed. Empty for none.
    QString amount;
    HoldoutSettings holdout;
    /// The keys of corrections that need a target and are not to be made.
    QStringList takenBack;
    /// Columns that the analyst vouches for, which answers any question about them.
    QStringList confirmed;
    /// Of cross-validated figures; 0 for none.
    int folds = 0;
    std::uint32_t seed = 0;
    bool operator==(const StudySettings&) const = default;
};

/// What each model has of its own. Whatever is unset or empty takes its default from the table.
/// Each member has an entry in settingTable().
struct ModelSettings {
    /// The key of its Learner.
    QString kind = QStringLiteral("tree");
    std::optional<QStringList> features = {};
    QStringList ignored = {};
    /// Where the features are not listed: columns that join the usual ones.
    QStringList kept = {};
    /// By column name. A column that is not a feature is passed over.
    QMap<QString, Trend> monotone = {};
    TreeSettings tree = {};
    ForestSettings forest = {};
    ScorecardSettings scorecard = {};
    ScoreChoice score = {};
    /// The formula of a typed rule.
    QString rule = {};
    MasterScale masterScale = {};
    bool operator==(const ModelSettings&) const = default;
};

/// All that one model is made from. SetUp::settingsOf() puts it together.
struct Settings : StudySettings, ModelSettings {
    /// False if no model of the study learns, so that all rows can be the holdout.
    bool dividesRows = true;

    const StudySettings& study() const { return *this; }
    const ModelSettings& model() const { return *this; }
    bool operator==(const Settings&) const = default;
};

inline bool growsClassicCart(const ModelSettings& settings) {
    return settings.kind == "tree" && settings.tree.method == TreeMethod::Cart;
}

/// The columns that the settings use as quantities.
QStringList quantitiesOf(const Settings& settings);

/// Below this many rows the defaults are no holdout, no pruning and leaves of one row.
constexpr std::int64_t smallTable = 50;
/// The most leaves that classic CART is pruned to, unless the analyst says.
constexpr int usualMostLeaves = 32;
constexpr int usualChaidLeaf = 50;
constexpr double usualHoldout = 0.3;

/// Something that the analyst should know about an analysis.
struct Note {
    QString text;
    /// A feature whose removal mends it.
    QString feature = {};
    /// Reading the table with other options may mend it.
    bool concernsImport = false;
};

using Notes = std::vector<Note>;

} // namespace coppice
