#include "core/corrections/features/finders.h"

#include "core/corrections/features/one_class_part.h"
#include "core/data/shown_values.h"

namespace coppice {
namespace {

QString conditionOfPart(const OneClassPart& part, const Column& column) {
    const QString name = quoted(column.name);
    switch (part.kind) {
    case OneClassPart::Kind::Above:
        return name + " > " + shownValue(column, part.edge);
    case OneClassPart::Kind::Below:
        return name + " < " + shownValue(column, part.edge);
    case OneClassPart::Kind::Category:
        return name + " = " + quoted(column.categories.text(static_cast<int>(part.edge)));
    }
    throw std::logic_error("a part has no words");
}

std::optional<Correction> doubtAbout(const Screening& screening, const Column& column) {
    constexpr std::size_t enoughOfManyClasses = 300;
    const auto asked = [&](const QString& clause, const QStringList& evidence) {
        return Correction{{}, column.name, tr("%1. Is it known before the outcome?").arg(clause), evidence};
    };
    const double limit = screening.hasTwoClasses() ? 0.9 : screening.target->isRegression() ? 0.97 : 0.93;
    if (screening.explainedBy(column) >= limit &&
        (screening.target->classCount() <= 2 || screening.rows.size() >= enoughOfManyClasses))
        return asked(tr("%1 alone predicts %2 almost perfectly")
                         .arg(quoted(column.name), quoted(screening.target->column->name)),
                     outcomesAlong(screening, column));
    if (screening.target->classCount() > 2)
        return std::nullopt;
    if (const std::optional<OneSidedPart> part = findOneSidedPart(screening, column);
        part && (part->othersKept == 0 || part->coverage >= 0.1))
        return asked(part->text, part->evidence);
    const std::optional<OneClassPart> part = findOneClassPart(column, *screening.target, screening.rows);
    if (!part)
        return std::nullopt;
    return asked(
        tr("Every training row with %1 has %2").arg(conditionOfPart(*part, column), screening.classText(part->label)),
        QStringList(tr("Those rows are %1 of that class.").arg(percentText(part->share, 0))) +
            outcomesAlong(screening, column));
}

} // namespace

Corrections findPossibleLeaks(const Screening& screening) {
    // A leak is one column or two. Where many part the classes so cleanly, the classes are simply distinct, and
    // only the most telling column is worth a question.
    constexpr std::size_t mostAsked = 2;
    Corrections found = screening.inEach([&](const Column& column) { return doubtAbout(screening, column); });
    if (found.size() <= mostAsked)
        return found;
    QHash<QString, double> explained;
    for (const ColumnPtr& column : screening.columns)
        explained.insert(column->name, screening.explainedBy(*column));
    const double most =
        explained[std::ranges::max(found, {}, [&](const Correction& each) { return explained[each.column]; }).column];
    std::erase_if(found, [&](const Correction& each) { return explained[each.column] < std::min(most, 0.9); });
    return found;
}

} // namespace coppice
