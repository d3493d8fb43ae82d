#include "core/analysis/study/targets.h"

#include "core/corrections/guesses.h"
#include "core/data/cells.h"
#include "core/data/limits.h"
#include "core/data/matching.h"
#include "core/data/summary.h"

#include <QHash>

#include <algorithm>

namespace coppice {
namespace {

constexpr int mostNumberClasses = 10;

std::int64_t distinctUpTo(const Column& column, int most) {
    return column.isCategory() ? column.categories.size() : std::ssize(distinctNumbers(column, most));
}

/// The column's classes in order, and each row's. `classes` is too long if there are more than the limit.
void labelRows(const Column& column, QStringList& classes, Buffer<Label>& labels) {
    if (column.isCategory()) {
        for (int code = 0; code < std::min(column.categories.size(), limits::classes + 1); ++code)
            classes << column.categories.text(code);
        labels.assign(column.codes.begin(), column.codes.end());
        return;
    }
    const std::vector<double> values = distinctNumbers(column, limits::classes);
    for (const double value : values)
        classes << column.valueText(value);
    labels.resize(column.numbers.size());
    std::ranges::transform(column.numbers, labels.begin(), [&](double value) {
        const auto place = values.size() == 2 ? static_cast<int>(value > values[0])
                                              : std::ranges::lower_bound(values, value) - values.begin();
        return std::isnan(value) ? missingLabel : static_cast<Label>(place);
    });
}

void dropClasses(Target& target, const QStringList& dropped) {
    std::vector<Label> labels;
    for (const QString& name : dropped.isEmpty() ? QStringList() : std::exchange(target.classes, {})) {
        labels.push_back(dropped.contains(name) ? missingLabel : static_cast<Label>(target.classCount()));
        if (labels.back() != missingLabel)
            target.classes << name;
    }
    for (Label& label : labels.empty() ? std::span<Label>() : target.labels)
        label = label == missingLabel ? missingLabel : labels[label];
}

void requireFewClasses(const Column& column, const QStringList& classes) {
    if (classes.size() > limits::classes)
        throw Error(tr("The target %1 has more than %2 classes, which is the limit. Choose another target, or group "
                       "its values.")
                        .arg(quoted(column.name), countText(limits::classes)));
}

void requireModestValues(const Column& column) {
    constexpr double largest = 1e100;
    if (std::ranges::any_of(column.numbers, [](double value) { return std::abs(value) > largest; }))
        throw Error(
            tr("The target %1 has values beyond 1e100, too large to square. Rescale it, or mark them as missing.")
                .arg(quoted(column.name)));
}

} // namespace

Task usualTask(const Column& column) {
    return column.type == ColumnType::Number && distinctUpTo(column, mostNumberClasses) > mostNumberClasses
               ? Task::Regress
               : Task::Classify;
}

TargetPtr makeTarget(const ColumnPtr& column, std::optional<Task> task, const QStringList& noOutcome) {
    auto target = std::make_shared<Target>();
    target->column = column;
    target->task = task ? *task : usualTask(*column);
    const std::int64_t distinct = distinctUpTo(*column, 2);
    if (distinct == 0)
        throw Error(
            tr("The target %1 has no values: every cell is missing. Choose another target.").arg(quoted(column->name)));
    if (target->isRegression()) {
        if (column->type != ColumnType::Number)
            throw Error(
                tr("Regression needs a number as its target, and %1 is not one. Classify it, or choose another target.")
                    .arg(quoted(column->name)));
        requireModestValues(*column);
    } else {
        labelRows(*column, target->classes, target->labels);
        requireFewClasses(*column, target->classes);
        dropClasses(*target, noOutcome);
    }
    if (distinct == 1)
        throw Error(
            tr("The target %1 has only one class, %2, so there is nothing to tell apart. Choose another target.")
                .arg(quoted(column->name), quoted(column->text(knownRows(*target).front()))));
    return target;
}

TargetPtr matchTarget(const Target& known, const ColumnPtr& column, const QString& fileName, Notes& notes) {
    auto target = std::make_shared<Target>(Target{column, known.task, known.classes, {}});
    if (known.isRegression()) {
        requireModestValues(*column);
        return target;
    }
    QStringList own;
    labelRows(*column, own, target->labels);
    requireFewClasses(*column, own);
    QStringList loose;
    for (const QString& name : known.classes)
        loose << looseSpelling(name);
    std::vector<Label> matches;
    QStringList respelled;
    QStringList unknown;
    for (const QString& name : own) {
        const qsizetype exact = known.classes.indexOf(known.classes.contains(name) ? name : withoutGuard(name));
        const qsizetype match = exact >= 0 ? exact : loose.indexOf(looseSpelling(withoutGuard(name)));
        if (match != exact)
            respelled << tr("%1 as %2").arg(quoted(name), quoted(known.classes[match]));
        if (match < 0)
            unknown << quoted(name);
        matches.push_back(static_cast<Label>(match < 0 ? known.classCount() : match));
    }
    if (!own.isEmpty() && unknown.size() == own.size())
        throw Error(tr("In %1, %2 holds %3, but the model knows %4. Make the labels match.")
                        .arg(fileName, quoted(column->name), listText(unknown), listText(known.classes)));
    if (!respelled.isEmpty())
        notes.push_back({tr("In %1, labels of %2 were matched to those of training: %3.")
                             .arg(fileName, quoted(column->name), listText(respelled))});
    if (!unknown.isEmpty())
        notes.push_back({tr("In %1, %2 has classes that training never saw, which count as not positive: %3.")
                             .arg(fileName, quoted(column->name), listText(unknown))});
    for (Label& label : target->labels)
        label = label == missingLabel ? missingLabel : matches[label];
    return target;
}

std::vector<std::int64_t> classSizes(const Target& target) {
    std::vector<std::int64_t> sizes(target.classCount());
    for (const Label label : target.labels)
        if (label != missingLabel && label < target.classCount())
            ++sizes[label];
    return sizes;
}

int choosePositive(const Target& target, const QString& wanted) {
    if (target.isRegression()) {
        if (!wanted.isEmpty())
            throw Error(
                tr("%1 is predicted as a number, so it has no positive class. Leave that out, or use --task classify.")
                    .arg(quoted(target.column->name)));
        return 0;
    }
    if (!wanted.isEmpty()) {
        int found = matchName(target.classes, wanted);
        bool isNumber = false;
        if (const double value = wanted.toDouble(&isNumber); found < 0 && isNumber)
            found = matchName(target.classes, exactText(value));
        if (found < 0)
            throw Error(tr("The target %1 has no class %2. Its classes are %3.")
                            .arg(quoted(target.column->name), quoted(wanted), listText(target.classes, 10)));
        return found;
    }
    return eventAmong(target.classes, classSizes(target));
}

Notes mistypedLabels(const Target& target) {
    const std::vector<std::int64_t> sizes = classSizes(target);
    QStringList lone;
    for (int label = 0; label < target.classCount(); ++label)
        if (sizes[label] == 1)
            lone << quoted(target.classes[label]);
    if (lone.isEmpty())
        return {};
    return {
        {tr("The target %1 has only one row of %2. That is often a typing error: correct it in the file, or add it to "
            "the missing markers.")
             .arg(quoted(target.column->name), listText(lone)),
         {},
         true}};
}

Rows knownRows(const Target& target) {
    Rows rows = allRows(target.column->size());
    std::erase_if(rows, [&](Row row) { return !target.isKnown(row); });
    return rows;
}

} // namespace coppice
