#include "core/analysis/profile/profile_words.h"

#include "core/data/dates.h"
#include "core/data/shown_values.h"
#include "core/tree/conditions.h"

namespace coppice {
namespace {

/// A survey's question is too long for a name, and then the column's own name serves.
QString briefName(const Column& column, const Style& style) {
    constexpr qsizetype longest = 24;
    const QString shown = style.columnName(column.name);
    return readableName(shown.size() > longest && column.name.size() < shown.size() ? column.name : shown);
}

/// "Retired" does, but not "3", "Other", or an "Agree" that several questions share.
bool explainsItself(const ProfileLine& line, const Profile& profile) {
    static const QStringList vague = {"other", "unknown", "none",    "high",   "medium",
                                      "good",  "poor",    "success", "failure"};
    const std::string_view category = line.column->categories[line.code];
    const QString text = fromUtf8(category);
    const auto isShared = [&](const ProfileLine& other) {
        return other.column != line.column && other.code >= 0 && other.column->categories[other.code] == category;
    };
    return line.column->isCategory() && text.size() > 3 && text.front().isLetter() && !vague.contains(text.toLower()) &&
           std::ranges::none_of(profile.columns,
                                [&](const auto& lines) { return std::ranges::any_of(lines, isShared); });
}

QString traitOf(const ProfileLine& line, const Profile& profile, const Style& style) {
    const QString column = briefName(*line.column, style);
    const ProfileLine::Figure& figure = line.figures.front();
    if (line.isMean() && line.column->isDateOrTime())
        return (figure.effect > 0 ? tr("late %1") : tr("early %1")).arg(column);
    if (line.isMean())
        return (figure.effect > 0 ? tr("high %1") : tr("low %1")).arg(column);
    const QString value = line.code == missingCode ? QString() : readableName(line.column->categories.text(line.code));
    const QString trait = line.code == missingCode                               ? tr("%1 missing").arg(column)
                          : QStringList{"yes", "true"}.contains(value.toLower()) ? tr("with %1").arg(column)
                          : QStringList{"no", "false"}.contains(value.toLower()) ? tr("no %1").arg(column)
                          : explainsItself(line, profile)                        ? value
                                                                                 : column + ' ' + value;
    return figure.value > 0.5 ? trait : tr("often %1").arg(trait);
}

/// Those in a node's rule.
Features definingColumns(const Profile& profile) {
    Features columns;
    if (const SegmentChoice& choice = profile.segments.front().choice; choice.kind == SegmentChoice::Kind::Node)
        for (int id = profile.tree->nodes[profile.tree->idOf(choice.node)].parent; id >= 0;
             id = profile.tree->nodes[id].parent)
            columns.push_back(profile.tree->features[profile.tree->nodes[id].split.feature]);
    return columns;
}

} // namespace

QString segmentTitle(const SegmentChoice& choice, const Tree* tree) {
    if (choice.kind == SegmentChoice::Kind::AboveCutoff)
        return tr("Above the cut-off");
    if (choice.kind == SegmentChoice::Kind::Decision)
        return tr("Decision: %1").arg(readableName(choice.decision));
    const Node& node = tree->nodes[tree->idOf(choice.node)];
    return (node.isLeaf() ? tr("Leaf %1") : tr("Node %1")).arg(choice.node) +
           (node.name.isEmpty() ? node.name : ": " + readableName(node.name));
}

QString segmentSizeText(const Profile& profile, const Style& style) {
    const Profile::Segment& segment = profile.segments.front();
    return (profile.experiment->target->isWeighted() ? tr("%1, %2 of all by weight") : tr("%1, %2 of all"))
        .arg(style.rowsText(static_cast<double>(segment.rows)), percentText(segment.share));
}

QString profileValueText(const ProfileLine& line, const Experiment& experiment, const Style& style) {
    if (line.code < 0)
        return line.isMean() ? tr("mean") : tr("(missing)");
    const QString category = line.column->categories.text(line.code);
    return readableName(line.column == experiment.target->column ? style.className(category) : category);
}

QString profileFigureText(const ProfileLine& line, double value) {
    if (!line.isMean() || std::isnan(value))
        return percentText(value);
    if (!line.column->isDateOrTime())
        return numberText(value, 3);
    const bool isDate = line.column->type == ColumnType::Date;
    return shownValue(*line.column,
                      isDate ? std::floor(value / secondsPerDay) * secondsPerDay : std::round(value / 60) * 60);
}

QString profileIndexText(const ProfileLine& line, int segment) {
    return fixedText(line.overall > 0 && line.figures[segment].value >= 0 ? line.index(segment) : undefined, 0);
}

QString suggestedName(const Profile& profile, const Style& style) {
    constexpr double smallEffect = 0.2;
    constexpr qsizetype mostTraits = 3;
    constexpr qsizetype longest = 44;
    // A name says what the segment has, and so never a category that it lacks.
    const auto strength = [](const ProfileLine& line) {
        const ProfileLine::Figure& figure = line.figures.front();
        return !figure.isBeyondChance() ? 0 : line.isMean() ? std::abs(figure.effect) : figure.effect;
    };
    std::vector<const ProfileLine*> telling;
    for (const std::vector<ProfileLine>& lines : profile.columns)
        if (const ProfileLine& best = *std::ranges::max_element(lines, {}, strength);
            best.column != profile.experiment->target->column && strength(best) >= smallEffect)
            telling.push_back(&best);
    // What defines the segment comes before what merely goes with it.
    const Features defining = definingColumns(profile);
    std::ranges::stable_sort(telling, std::greater(), [&](const ProfileLine* line) {
        return std::pair(std::ranges::count(defining, line->column) > 0, strength(*line));
    });
    QStringList traits;
    for (const ProfileLine* line : telling) {
        const QString trait = traitOf(*line, profile, style);
        if (traits.size() == mostTraits || (!traits.isEmpty() && traits.join(", ").size() + trait.size() > longest))
            break;
        traits << trait;
    }
    const QString name = traits.join(", ");
    return name.left(1).toUpper() + name.mid(1);
}

} // namespace coppice
