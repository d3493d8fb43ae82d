#pragma once

#include "core/base/keys.h"

#include <QStringList>

#include <vector>

namespace coppice {

/// One thing done to a table. All but a rename call columns by their new names.
struct Step {
    enum class Kind : std::uint8_t { Rename, Missing, Type, Origin, Order, Derive, Filter, Group };

    Kind kind = Kind::Filter;
    /// The column that it changes or makes; empty for a filter.
    QString column;
    /// The new name, the type's or origin's key, or the formula.
    QString text = {};
    /// The missing codes, the order, or the values that are grouped.
    QStringList values = {};

    bool hasFormula() const { return kind == Kind::Derive || kind == Kind::Filter; }
    bool operator==(const Step&) const = default;
};

using Recipe = std::vector<Step>;

/// All that the program knows about one kind of step, besides what it does.
struct StepKind {
    Step::Kind kind;
    /// In a project file, and after two dashes its flag.
    const char* key;
    const char* placeholder;
    const char* help;
    /// The flag's word lists values, not a text.
    bool hasValues;
    /// What the report calls it, and the step in a few words, with %1 for its column. Neither is translated yet.
    const char* title;
    const char* pattern;
    /// Steps are taken stage by stage. Within the stage of columns, each column's are taken together.
    int stage;
};

/// In the order in which one column's steps are taken.
const std::vector<StepKind>& stepKinds();
const StepKind& kindOf(const Step& step);

/// The steps in the order in which they are taken: renames; each column's formula, missing codes, type and order;
/// filters; groups. Throws if a column has two steps of one kind.
Recipe inWorkingOrder(Recipe recipe);
/// Null if there is none.
const Step* findStep(const Recipe& recipe, Step::Kind kind, const QString& column);
/// The recipe with `step` in place of the column's step of that kind, or else added.
Recipe withStep(Recipe recipe, const Step& step);
/// The recipe without the step, and without whatever else is done to a column that it derives. Throws if a formula
/// needs that column.
Recipe withoutStep(Recipe recipe, const Step& step);
/// The recipe that calls a column, one of the `names` that the recipe leads to, by another name.
Recipe withColumnRenamed(Recipe recipe, const QStringList& names, const QString& from, const QString& to);

/// From the word of its flag, such as COLUMN=A,B,C. Throws a usage error.
Step parseStep(const StepKind& kind, const QString& word);
QString wordOf(const Step& step);
/// The two names of a word like A=B, and back. The first is in double quotes if it holds the sign.
std::pair<QString, QString> splitPair(QString word);
QString pairWord(const QString& first, const QString& second);
/// Values with commas between them. One that holds a comma is in double quotes.
QStringList splitValues(QString list);
QString joinValues(const QStringList& values);
/// For reading, with at most so many values.
QString stepText(const Step& step, int mostValues = 1000);

/// What a group's values become, and what all others do. They are data, and so not translated.
QString groupName(const QStringList& values);
QString nameOutsideGroup(const QStringList& values);

} // namespace coppice
