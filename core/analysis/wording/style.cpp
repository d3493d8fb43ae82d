#include "core/analysis/wording/style.h"

#include "core/analysis/study/experiment.h"

namespace coppice {

const Keys<Palette>& palettes() {
    static const Keys<Palette> all = {{Palette::Colour, "colour", QT_TR_NOOP("Colour")},
                                      {Palette::Grey, "grey", QT_TR_NOOP("Grey, for printing")}};
    return all;
}

const Keys<TreeLayout>& treeLayouts() {
    static const Keys<TreeLayout> all = {{TreeLayout::Auto, "auto", QT_TR_NOOP("Automatic")},
                                         {TreeLayout::Down, "down", QT_TR_NOOP("Down")},
                                         {TreeLayout::Right, "right", QT_TR_NOOP("Right")},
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
    static const Keys<LeafColumn> all = {{LeafColumn::Rate, "rate", QT_TR_NOOP("Rate")},
                                         {LeafColumn::Bar, "bar", QT_TR_NOOP("Bar")},
                                         {LeafColumn::HoldoutRate, "holdout_rate", QT_TR_NOOP("Holdout rate")},
                                         {LeafColumn::Size, "rows", QT_TR_NOOP("Rows")},
                                         {LeafColumn::Share, "share", QT_TR_NOOP("Share")},
                                         {LeafColumn::Amount, "amount", QT_TR_NOOP("Amount")},
                                         {LeafColumn::Name, "name", QT_TR_NOOP("Name")},
                                         {LeafColumn::Decision, "decision", QT_TR_NOOP("Decision")}};
    return all;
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
        return columnName(target.column->name);
    const QString& positive = target.classes[experiment.positive];
    // A survey's label is often a whole question, which would garble a sentence.
    const QString shown = columnName(target.column->name);
    return classNames.value(positive,
                            (shown.endsWith('?') ? target.column->name : shown) + " = " + positive.simplified());
}

} // namespace coppice
