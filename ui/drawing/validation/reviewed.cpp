#include "ui/drawing/validation/reviewed.h"

#include "core/tree/conditions.h"

#include <QRegularExpression>

#include <cmath>

namespace coppice {

ValidationPtr validationOf(const ChartInput& input) {
    const ValidationPtr& made = input.validating.made;
    if (made && made->analysis == input.analysis && made->model == input.analysis->currentIndex)
        return made;
    Progress unwatched;
    return validate(input.analysis, input.analysis->currentIndex, input.validating.choices, unwatched);
}

bool hasGrades(const Review& review) {
    return review.calibration && !review.calibration->grades.empty();
}

bool hasGroups(const Review& review) {
    return review.groups && !review.groups->groups.empty();
}

bool hasFeatureShifts(const Review& review) {
    return !review.features.empty();
}

bool hasScoreShift(const Review& review) {
    return review.shift && !review.shift->score.bands.empty();
}

bool hasLeafShift(const Review& review) {
    return review.shift && !review.shift->leaves.bands.empty();
}

bool hasAnyShift(const Review& review) {
    return hasFeatureShifts(review) || hasScoreShift(review);
}

const Review* reviewFor(const Validation& validation, const ValidationInput& input, ReviewNeed need) {
    const Review* newest = nullptr;
    QStringList keys;
    for (const Review& review : validation.reviews) {
        if (!need(review))
            continue;
        if (review.key == input.sample)
            return &review;
        newest = &review;
        keys << review.key;
    }
    if (newest && input.insists && !input.sample.isEmpty())
        throw Error(tr("There is no such chart of %1. The samples that have one are: %2.")
                        .arg(quoted(input.sample), listText(keys, 12)));
    return newest;
}

Reviewed::Reviewed(const ChartInput& input, ReviewNeed need, const QString& whyNone)
    : validation(validationOf(input)), review(reviewFor(*validation, input.validating, need)),
      limits(input.validating.choices.limits) {
    if (!review)
        throw Error(whyNone);
}

QString Reviewed::lead(const Style& style) const {
    QString text = tr("%1, %2: %3.")
                       .arg(modelTitle(validation->result(), style), review->name,
                            style.rowsText(static_cast<double>(review->rows))) +
                   weightedText();
    if (experiment().target->classCount() > 2)
        text += ' ' + tr("It is %1 against the other classes.").arg(style.outcomeText(experiment()));
    return review->isOfEarlierModel ? text + ' ' + tr("They are of the model as it was before its last change.") : text;
}

QString Reviewed::weightedText() const {
    return experiment().target->isWeighted() ? ' ' + tr("The figures are weighted.") : QString();
}

std::function<QString(int)> Reviewed::ruleLines(const Style& style) const {
    constexpr int mostLeaves = 1000; // with more, a leaf is too narrow to point at
    const TreePtr tree = validation->result().tree();
    if (!tree || review->isOfEarlierModel || tree->leafCount() > mostLeaves)
        return [](int) { return QString(); };
    return [tree, words = std::make_shared<TreeWords>(*tree), names = style.columnNames](int node) {
        return node > 0 && node < tree->size() ? '\n' + words->rule(node, {.mostCategories = 3, .names = names})
                                               : QString();
    };
}

QString modelTitle(const ModelResult& result, const Style& style) {
    return result.hasOwnName() ? style.columnName(result.title()) : result.title();
}

QStringList shortNames(const Validation& validation) {
    static const QRegularExpression extension(R"((?<=.)\.[A-Za-z][A-Za-z0-9]{1,7}(?=( \(\d+\))?$))");
    static const QRegularExpression firstWord(R"(^\p{L}+[-_ .]+(?=[^-_ .(]))");
    QStringList whole;
    for (const Review& review : std::span(validation.reviews).subspan(1))
        whole << review.name;
    QStringList names = whole;
    names.replaceInStrings(extension, {});
    while (names.size() > 1) {
        const QString word = firstWord.match(names.front()).captured();
        const auto startsAlike = [&](const QString& name) { return firstWord.match(name).captured() == word; };
        if (word.isEmpty() || !std::ranges::all_of(names, startsAlike))
            break;
        for (QString& name : names)
            name.remove(0, word.size());
    }
    return QStringList(validation.reviews.front().name) + (names.removeDuplicates() > 0 ? whole : names);
}

Grid::Cell exactCell(double value) {
    return {std::isfinite(value) ? exactText(value) : QString(), value};
}

} // namespace coppice
