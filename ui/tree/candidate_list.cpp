#include "ui/tree/candidate_list.h"

#include "core/analysis/settings/settings.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QScrollBar>
#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr int candidateHeight = 23;
constexpr int figureRole = Qt::UserRole;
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
        const double used = drawLabel(*painter, box.adjusted(0, 0, -5, 0), index.data(figureRole).toString(),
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

QString candidateText(const TreeContent& content, const Split& split, int mostCategories) {
    const Column& column = *content.tree().features[split.feature];
    if (split.branches > 2)
        return plural("%1: %n branches", "%1: %n branch", split.branches)
            .arg(readableName(content.style().columnName(column.name)));
    return content.words().clause(branchClause(split, 0, column), content.wording(mostCategories));
}

} // namespace

CandidateList::CandidateList() {
    setObjectName("candidates");
    setAccessibleName(tr("Possible splits, by improvement"));
    setItemDelegate(new CandidateDelegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void CandidateList::showLines(int lines) {
    setFixedHeight(lines * candidateHeight + 6);
}

void CandidateList::show(std::vector<Candidate> candidates, const TreeContent& content, int node) {
    const QSignalBlocker quiet(this);
    const int scrolled = verticalScrollBar()->value();
    const bool sameOrder = std::ranges::equal(candidates, candidates_, [](const Candidate& a, const Candidate& b) {
        return a.split.feature == b.split.feature && a.impurity == b.impurity;
    });
    candidates_ = std::move(candidates);
    clear();
    const Node& own = content.tree().nodes[node];
    const auto improvementOf = [&](const Candidate& candidate) {
        return own.impurity > 0 ? std::max(0.0, 1 - candidate.impurity / own.impurity) : 0;
    };
    for (const Candidate& candidate : candidates_) {
        const double greatest = improvementOf(candidates_.front());
        const QString figure = percentText(improvementOf(candidate));
        auto* item = new QListWidgetItem(candidateText(content, candidate.split, 2), this);
        item->setData(figureRole, figure);
        item->setData(barRole, greatest > 0 ? std::min(1.0, improvementOf(candidate) / greatest) : 0.0);
        item->setData(Qt::AccessibleDescriptionRole, figure);
        item->setToolTip(plainTip(candidateText(content, candidate.split, 30) + '\n' +
                                  tr("Improvement: it leaves the node's rows %1 less mixed (%2).")
                                      .arg(figure, criteria().title(content.tree().criterion))));
        if (candidate.split.feature == own.split.feature || (own.isLeaf() && count() == 1))
            setCurrentItem(item);
    }
    // An edit of the node's own split leaves the list where the analyst had scrolled it.
    if (sameOrder) {
        doItemsLayout();
        verticalScrollBar()->setValue(own.isLeaf() ? 0 : scrolled);
    }
}

const Candidate* CandidateList::current() const {
    return currentRow() >= 0 ? &candidates_[currentRow()] : nullptr;
}

} // namespace coppice
