#include "ui/tree/candidate_list.h"

#include "core/analysis/settings/settings.h"
#include "core/base/names.h"
#include "core/tree/chaid/test_text.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"

#include <QScrollBar>
#include <QStyledItemDelegate>

namespace coppice {
namespace {

constexpr int candidateHeight = 19;
constexpr int figureRole = Qt::UserRole;
constexpr int barRole = Qt::UserRole + 1;
constexpr int markRole = Qt::UserRole + 2;

class CandidateDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {1, candidateHeight};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme& theme = currentTheme();
        const bool selected = option.state.testFlag(QStyle::State_Selected);
        const QRectF box = QRectF(option.rect).adjusted(1, 1, -1, -1);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const double used = drawLabel(*painter, box.adjusted(0, 0, -5, 0), index.data(figureRole).toString(),
                                      drawingFont(12), theme.text, Qt::AlignRight);
        const QRectF room = box.adjusted(0, 0, -std::max(used, 36.0) - 12, 0);
        fillRounded(*painter,
                    QRectF(room.topLeft(), QSizeF(room.width() * index.data(barRole).toDouble(), room.height())), 3,
                    withAlpha(theme.accent, 0.16));
        const double mark = drawLabel(*painter, room.adjusted(0, 0, -2, 0), index.data(markRole).toString(),
                                      drawingFont(11, QFont::DemiBold), theme.accent, Qt::AlignRight);
        drawLabel(*painter, room.adjusted(6, 0, mark > 0 ? -mark - 8 : 0, 0), index.data().toString(),
                  drawingFont(12, selected ? QFont::DemiBold : QFont::Normal), theme.text);
        if (selected) {
            painter->setPen(QPen(theme.accent, 1.2));
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(box, 4, 4);
        }
        painter->restore();
    }
};

QString candidateText(const TreeContent& content, const Split& split, const Wording& wording) {
    const Column& column = *content.tree().features[split.feature];
    if (split.branches > 2)
        return plural("%1: %n branches", "%1: %n branch", split.branches)
            .arg(readableName(wording.names.value(column.name, column.name)));
    return content.words().clause(branchClause(split, 0, column), wording);
}

/// With long names that start alike cut down to where they differ.
Wording listWording(const TreeContent& content) {
    constexpr int room = 28;
    QStringList names;
    for (const ColumnPtr& feature : content.tree().features)
        names << content.style().columnName(feature->name);
    names = toldApart(names, room);
    Wording wording{.mostCategories = 2, .withMissing = false};
    // A long name gives way, so that the threshold after it still shows.
    const QFontMetrics metrics(drawingFont(12));
    constexpr int nameWidth = 130;
    for (qsizetype feature = 0; feature < names.size(); ++feature)
        wording.names[content.tree().features[feature]->name] =
            names[feature].size() > room ? metrics.elidedText(names[feature], Qt::ElideRight, nameWidth)
                                         : names[feature];
    return wording;
}

/// The same two groups of categories, the other way round.
Split mirrored(Split split) {
    if (split.branches != 2 || split.categories.empty())
        return split;
    for (CategoryRoute& route : split.categories)
        route.branch = 1 - route.branch;
    split.missingBranch = split.missingBranch == noBranch ? noBranch : 1 - split.missingBranch;
    return split;
}

/// Puts the node's own split among the candidates, in the place of an equal one, and returns its position.
int insertOwnSplit(std::vector<Candidate>& candidates, const Tree& tree, int node, bool byTest) {
    Candidate own{tree.nodes[node].split};
    for (const int child : tree.children(node))
        own.impurity += tree.nodes[child].impurity * tree.nodes[child].weight / tree.nodes[node].weight;
    const auto isSame = [&](const Candidate& other) {
        return other.split.sendsRowsLike(own.split) || other.split.sendsRowsLike(mirrored(own.split));
    };
    if (const auto same = std::ranges::find_if(candidates, isSame); byTest && same != candidates.end())
        return static_cast<int>(same - candidates.begin());
    std::erase_if(candidates, isSame);
    const auto logP = [](const Candidate& each) { return each.split.test ? each.split.test->logP : -HUGE_VAL; };
    const auto place = candidates.insert(
        byTest ? std::ranges::lower_bound(candidates, logP(own), {}, logP)
               : std::ranges::lower_bound(candidates, own.impurity * (1 - 1e-12), {}, &Candidate::impurity),
        own);
    return static_cast<int>(place - candidates.begin());
}

} // namespace

CandidateList::CandidateList() {
    setObjectName("candidates");
    setAccessibleName(tr("Possible splits, the best first"));
    setItemDelegate(new CandidateDelegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(heightOf(3));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored); // it takes the room that the node's facts leave
}

int CandidateList::heightOf(int lines) {
    return lines * candidateHeight + 6;
}

void CandidateList::show(std::vector<Candidate> candidates, const TreeContent& content, int node) {
    const QSignalBlocker quiet(this);
    candidates_ = std::move(candidates);
    const Node& own = content.tree().nodes[node];
    const bool byTest = !candidates_.empty() && candidates_.front().split.test;
    ownRow_ = own.isLeaf() ? -1 : insertOwnSplit(candidates_, content.tree(), node, byTest);
    clear();
    const Wording wording = listWording(content);
    const auto improvementOf = [&](const Candidate& candidate) {
        return own.impurity > 0 ? std::max(0.0, 1 - candidate.impurity / own.impurity) : 0;
    };
    double greatest = 0;
    for (const Candidate& candidate : candidates_)
        greatest = std::max(greatest, improvementOf(candidate));
    for (const Candidate& candidate : candidates_) {
        const SplitTest* test = byTest ? candidate.split.test.get() : nullptr;
        const QString improvement = percentText(improvementOf(candidate));
        const QString figure = test ? pText(*test) : byTest ? QString() : improvement;
        const QString mark = count() == ownRow_ ? tr("in use") : QString();
        auto* item = new QListWidgetItem(candidateText(content, candidate.split, wording), this);
        item->setData(figureRole, figure);
        item->setData(markRole, mark);
        item->setData(barRole, greatest > 0 ? std::min(1.0, improvementOf(candidate) / greatest) : 0.0);
        item->setData(Qt::AccessibleDescriptionRole, (figure + ' ' + mark).trimmed());
        item->setToolTip(plainTip(candidateText(content, candidate.split, content.wording(30)) + '\n' +
                                  tr("It leaves the node's rows %1 less mixed (%2).")
                                      .arg(improvement, criteria().title(content.tree().criterion)) +
                                  (test ? '\n' + splitTestText(*test) : QString())));
    }
    setCurrentRow(std::max(0, ownRow_));
}

const Candidate* CandidateList::current() const {
    return currentRow() >= 0 ? &candidates_[currentRow()] : nullptr;
}

} // namespace coppice
