#include "ui/tree/candidate_list.h"

#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr int candidateHeight = 23;
constexpr int impurityRole = Qt::UserRole;
constexpr int barRole = Qt::UserRole + 1;

class CandidateDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {1, candidateHeight};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRectF box = QRectF(option.rect).adjusted(1, 1.5, -1, -1.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const double used = drawLabel(*painter, box.adjusted(0, 0, -5, 0), index.data(impurityRole).toString(),
                                      drawingFont(12), theme.text, Qt::AlignRight);
        const QRectF room = box.adjusted(0, 0, -std::max(used, 36.0) - 12, 0);
        fillRounded(*painter,
                    QRectF(room.topLeft(), QSizeF(room.width() * index.data(barRole).toDouble(), room.height())), 3,
                    withAlpha(theme.accent, 0.16));
        drawLabel(*painter, room.adjusted(6, 0, 0, 0), index.data().toString(),
                  drawingFont(12, selected ? QFont::DemiBold : QFont::Normal), theme.text);
        if (selected) {
            painter->setPen(QPen(theme.accent, 1.2));
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(box, 4, 4);
        }
        painter->restore();
    }
};

QString candidateText(const TreeWords& words, const Split& split, const Column& column, int mostCategories) {
    if (split.branches > 2)
        return plural("%1: %n branches", "%1: %n branch", split.branches).arg(column.name);
    return words.clause(branchClause(split, 0, column), {.mostCategories = mostCategories});
}

} // namespace

CandidateList::CandidateList() {
    setObjectName("candidates");
    setAccessibleName(tr("Best split per feature"));
    setItemDelegate(new CandidateDelegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(4 * candidateHeight + 6);
}

void CandidateList::show(std::vector<Candidate> candidates, const Tree& tree, int node) {
    const QSignalBlocker quiet(this);
    candidates_ = std::move(candidates);
    clear();
    const TreeWords words(tree);
    const double impurity = tree.nodes[node].impurity;
    for (const Candidate& candidate : candidates_) {
        const Column& column = *tree.features[candidate.split.feature];
        const double bestGain = impurity - candidates_.front().impurity;
        const QString figure = tree.classCount > 0 ? fixedText(candidate.impurity) : numberText(candidate.impurity);
        auto* item = new QListWidgetItem(candidateText(words, candidate.split, column, 2), this);
        item->setData(impurityRole, figure);
        item->setData(barRole, bestGain > 0 ? std::clamp((impurity - candidate.impurity) / bestGain, 0.0, 1.0) : 0.0);
        item->setData(Qt::AccessibleDescriptionRole, figure);
        item->setToolTip(plainTip(candidateText(words, candidate.split, column, 30)));
        if (candidate.split.feature == tree.nodes[node].split.feature || (tree.nodes[node].isLeaf() && count() == 1))
            setCurrentItem(item);
    }
}

const Candidate* CandidateList::current() const {
    return currentRow() >= 0 ? &candidates_[currentRow()] : nullptr;
}

} // namespace coppice
