#include "ui/segments/segment_cells.h"

#include "core/formats/grids/segment_grids.h"
#include "core/tree/conditions.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/grid_view.h"

#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>

namespace coppice {
namespace {

constexpr int cellInset = 9;
constexpr int mainPixels = 13;
constexpr int lesserPixels = 12;

bool isDecisionCell(const QModelIndex& index) {
    return index.column() + 1 == index.model()->columnCount();
}

/// A rule that is too long for one line breaks between two conditions.
QStringList ruleLines(const QString& rule, const QFont& font, double room) {
    const QString link = ' ' + tr("and") + ' ';
    const QStringList conditions = rule.split(link);
    const QFontMetricsF metrics(font);
    qsizetype kept = 1;
    while (kept < conditions.size() && metrics.horizontalAdvance(conditions.first(kept + 1).join(link)) <= room)
        ++kept;
    if (kept == conditions.size())
        return {rule};
    // Without its middle, a range would read as another.
    return {metrics.elidedText(conditions.first(kept).join(link), Qt::ElideRight, room - 2),
            link.mid(1) + conditions.mid(kept).join(link)};
}

} // namespace

SegmentCells::SegmentCells(GridView* view) : QStyledItemDelegate(view), view_(view) {}

void SegmentCells::setSegments(SegmentationPtr segmentation, QStringList decisions) {
    all_ = std::move(segmentation);
    decisions_ = std::move(decisions);
    tags_ = all_ ? DecisionTags(*all_->tree, all_->experiment->positive) : DecisionTags();
}

const Node& SegmentCells::nodeAt(const QModelIndex& index) const {
    return all_->nodeOf(all_->segments[view_->gridRowOf(index)]);
}

void SegmentCells::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = currentTheme();
    const QRect box = option.rect.adjusted(cellInset, 0, -cellInset, 0);
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, mixed(theme.background, theme.accent, 0.14));
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), theme.grid);
    if (index.column() == segmentRuleColumn)
        paintRule(*painter, box, index);
    else if (isDecisionCell(index) && nodeAt(index).decision.isEmpty())
        drawLabel(*painter, box, tr("Decide…"), drawingFont(lesserPixels), theme.muted);
    else if (isDecisionCell(index))
        tags_.paint(*painter, box, nodeAt(index).decision, theme);
    else
        drawLabel(*painter, box, index.data().toString(), drawingFont(mainPixels), theme.text,
                  Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()) & Qt::AlignHorizontal_Mask);
    painter->restore();
}

void SegmentCells::paintRule(QPainter& painter, QRectF box, const QModelIndex& index) const {
    constexpr double shortestRule = 60;
    const Theme& theme = currentTheme();
    const QString name = readableName(nodeAt(index).name);
    if (!name.isEmpty())
        box.adjust(8 + drawLabel(painter, box, name, drawingFont(mainPixels, QFont::DemiBold), theme.text), 0, 0, 0);
    if (box.width() < shortestRule)
        return;
    const QFont font = drawingFont(lesserPixels);
    const QStringList lines = ruleLines(index.data().toString().section('\n', -1), font, box.width());
    constexpr double lineHeight = 14;
    QRectF line(box.left(), box.center().y() - lineHeight * static_cast<double>(lines.size()) / 2, box.width(),
                lineHeight);
    for (const QString& text : lines) {
        drawLabel(painter, line, text, font, name.isEmpty() ? theme.text : theme.muted);
        line.translate(0, lineHeight);
    }
}

QSize SegmentCells::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    constexpr double usualDecision = 72;
    constexpr double widest = 150;
    const QString text = index.data().toString();
    const double width =
        isDecisionCell(index)
            ? std::max(usualDecision,
                       TextRuler(drawingFont(lesserPixels, QFont::DemiBold), 1.04).width(text) + DecisionTags::paddings)
            : TextRuler(drawingFont(mainPixels)).width(text);
    return {static_cast<int>(std::min(width, widest)) + 2 * cellInset - 4, option.rect.height()};
}

QWidget* SegmentCells::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const {
    auto* field = new QLineEdit(parent);
    field->setObjectName("segmentEditor");
    field->setAccessibleName(isDecisionCell(index) ? tr("Decision") : tr("Segment’s name"));
    field->setPlaceholderText(field->accessibleName());
    if (isDecisionCell(index)) {
        auto* completer = new QCompleter(decisions_, field);
        completer->setCaseSensitivity(Qt::CaseInsensitive);
        completer->setCompletionMode(QCompleter::InlineCompletion);
        field->setCompleter(completer);
    }
    return field;
}

void SegmentCells::setEditorData(QWidget* editor, const QModelIndex& index) const {
    // The result of the last edit may arrive while the next is being typed.
    if (!editor->property("filled").toBool())
        editor->setProperty("text", isDecisionCell(index) ? nodeAt(index).decision : nodeAt(index).name);
    editor->setProperty("filled", true);
}

void SegmentCells::setModelData(QWidget* editor, QAbstractItemModel* /*model*/, const QModelIndex& index) const {
    const auto& field = dynamic_cast<const QLineEdit&>(*editor);
    const QString text = field.text().simplified();
    if (!isDecisionCell(index)) {
        if (field.isModified())
            Q_EMIT named(view_->gridRowOf(index), text);
    } else if (field.isModified() || text != nodeAt(index).decision) {
        const auto known = std::ranges::find_if(
            decisions_, [&](const QString& each) { return each.compare(text, Qt::CaseInsensitive) == 0; });
        Q_EMIT decided(known == decisions_.end() ? text : *known);
    }
}

} // namespace coppice
