#include "core/analysis/wording/style.h"

#include "core/analysis/study/experiment.h"
#include "core/base/names.h"

namespace coppice {
namespace {

bool isUsual(LeafColumn column) {
    return column != LeafColumn::Classes && column != LeafColumn::Impurity;
}

template <class Value>
void toggleIn(std::set<Value>& values, Value value) {
    if (values.erase(value) == 0)
        values.insert(value);
}

} // namespace

const Keys<Palette>& palettes() {
    static const Keys<Palette> all = {{Palette::Colour, "colour", QT_TR_NOOP("Colour")},
                                      {Palette::Grey, "grey", QT_TR_NOOP("Grey, for printing")}};
    return all;
}

const Keys<TreeLayout>& treeLayouts() {
    static const Keys<TreeLayout> all = {{TreeLayout::Auto, "auto", QT_TR_NOOP("Automatic")},
                                         {TreeLayout::Down, "down", QT_TR_NOOP("Top-down")},
                                         {TreeLayout::Right, "right", QT_TR_NOOP("Left to right")},
                                         {TreeLayout::List, "list", QT_TR_NOOP("List")}};
    return all;
}

const Keys<PicturePart>& pictureParts() {
    static const Keys<PicturePart> all = {
        {PicturePart::Title, "title", QT_TR_NOOP("Title")},
        {PicturePart::Subtitle, "subtitle", QT_TR_NOOP("Subtitle")},
        {PicturePart::Footer, "footer", QT_TR_NOOP("Footer that names the data")},
        {PicturePart::Legend, "legend", QT_TR_NOOP("Legend")},
        {PicturePart::Reading, "reading", QT_TR_NOOP("CAP reading at 50%")},
        {PicturePart::ReferenceCurves, "reference_curves", QT_TR_NOOP("Perfect and random curves")}};
    return all;
}

const Keys<LeafColumn>& leafColumns() {
    static const Keys<LeafColumn> all = {
        {LeafColumn::Prediction, "prediction", QT_TR_NOOP("Predicted class")},
        {LeafColumn::Rate, "rate", QT_TR_NOOP("Rate or mean")},
        {LeafColumn::Bar, "bar", QT_TR_NOOP("Bar")},
        {LeafColumn::Size, "rows", QT_TR_NOOP("Rows")},
        {LeafColumn::Share, "share", QT_TR_NOOP("Share of all rows")},
        {LeafColumn::Classes, "classes", QT_TR_NOOP("Each class’s count and share")},
        {LeafColumn::Impurity, "impurity", QT_TR_NOOP("Impurity: how mixed the rows are")},
        {LeafColumn::Test, "test", QT_TR_NOOP("CHAID’s test of the split")},
        {LeafColumn::HoldoutRate, "holdout_rate", QT_TR_NOOP("Holdout")},
        {LeafColumn::Amount, "amount", QT_TR_NOOP("Amount")},
        {LeafColumn::Name, "name", QT_TR_NOOP("Name")},
        {LeafColumn::Decision, "decision", QT_TR_NOOP("Decision")}};
    return all;
}

bool Style::shows(LeafColumn column) const {
    return isUsual(column) ? !hiddenLeafColumns.contains(column) : addedLeafColumns.contains(column);
}

void Style::toggle(PicturePart part) {
    toggleIn(hiddenParts, part);
}

void Style::toggle(LeafColumn column) {
    toggleIn(isUsual(column) ? hiddenLeafColumns : addedLeafColumns, column);
}

QString Style::rows() const {
    return rowsWord.isEmpty() ? tr("rows") : rowsWord;
}

QString Style::rowsHeading() const {
    return rows().left(1).toUpper() + rows().mid(1);
}

QString Style::rowsText(double count) const {
    const QString& word = count == 1 ? rowWord : rowsWord;
    return word.isEmpty() ? coppice::rowsText(count) : tr("%1 %2").arg(countText(count), word);
}

QString Style::outcomeText(const Experiment& experiment) const {
    const Target& target = *experiment.target;
    if (target.isRegression())
        return isolated(columnName(target.column->name));
    const QString& positive = target.classes[experiment.positive];
    // A survey's label is often a whole question, which would garble a sentence.
    const QString shown = columnName(target.column->name);
    if (classNames.contains(positive))
        return isolated(classNames.value(positive));
    return isolated(shown.endsWith('?') ? target.column->name : shown) + " = " + isolated(positive.simplified());
}

} // namespace coppice
