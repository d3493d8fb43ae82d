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

constexpr int cellLine = 17;
constexpr int cellAir = 6;
constexpr int cellInset = 9;
constexpr int figuresHeight = 2 * cellLine + cellAir;
constexpr int mainPixels = 13;
constexpr int lesserPixels = 12;

bool isDecisionCell(const QModelIndex& index) {
    return index.column() + 1 == index.model()->columnCount();
}

/// The first of `count` lines that stand in the middle of the box.
QRectF firstLineIn(const QRect& box, qsizetype count) {
    return {QPointF(box.left(), box.top() + static_cast<double>(box.height() - count * cellLine) / 2),
            QSizeF(box.width(), cellLine)};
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

bool SegmentCells::rulesRunAcross() const {
    constexpr int roomy = 400;
    return view_->columnWidth(segmentRuleColumn) < roomy;
}

int SegmentCells::ruleWidth() const {
    const QHeaderView& header = *view_->horizontalHeader();
    return rulesRunAcross() ? header.length() - header.sectionPosition(segmentRuleColumn)
                            : header.sectionSize(segmentRuleColumn);
}

QRect SegmentCells::ruleBox(const QModelIndex& index) const {
    QRect box = view_->visualRect(index.siblingAtColumn(segmentRuleColumn));
    box.setWidth(ruleWidth());
    return box.adjusted(0, 0, 0, rulesRunAcross() ? cellAir / 2 - figuresHeight : 0);
}

QRect SegmentCells::figureBox(const QRect& cell) const {
    return rulesRunAcross() ? cell.adjusted(0, cell.height() - figuresHeight, 0, -cellAir) : cell;
}

QStringList SegmentCells::ruleLines(const QModelIndex& index) const {
    constexpr int mostLines = 2000;
    return TextRuler(drawingFont(lesserPixels), 1.01)
        .wrap(index.data().toString().section('\n', -1), ruleWidth() - 2 * cellInset, mostLines);
}

int SegmentCells::heightOf(const QModelIndex& rule) const {
    const int lines = static_cast<int>(ruleLines(rule).size()) + (nodeAt(rule).name.isEmpty() ? 0 : 1);
    return rulesRunAcross() ? lines * cellLine + cellAir + figuresHeight : std::max(2, lines) * cellLine + 2 * cellAir;
}

void SegmentCells::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Theme& theme = currentTheme();
    const QRect cell = option.rect.adjusted(cellInset, 0, -cellInset, 0);
    const QRect box = figureBox(cell);
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected))
        painter->fillRect(option.rect, mixed(theme.background, theme.accent, 0.14));
    painter->fillRect(option.rect.adjusted(0, option.rect.height() - 1, 0, 0), theme.grid);
    if (index.column() < segmentRuleColumn)
        paintFigures(*painter,
                     rulesRunAcross() ? QRect(cell.left(), cell.top() + cellAir - 1, cell.width(), cellLine) : box,
                     index);
    else if (isDecisionCell(index) && nodeAt(index).decision.isEmpty())
        drawLabel(*painter, box, tr("Decide…"), drawingFont(lesserPixels), theme.muted);
    else if (isDecisionCell(index))
        tags_.paint(*painter, box, nodeAt(index).decision, theme);
    else if (index.column() > segmentRuleColumn)
        paintFigures(*painter, box, index);
    painter->restore();
}

void SegmentCells::paintRule(QPainter& painter, const QModelIndex& rule) const {
    const Theme& theme = currentTheme();
    const QString name = readableName(nodeAt(rule).name);
    const QStringList lines = ruleLines(rule);
    QRectF line =
        firstLineIn(ruleBox(rule).adjusted(cellInset, 0, -cellInset, 0), lines.size() + (name.isEmpty() ? 0 : 1));
    if (!name.isEmpty()) {
        drawLabel(painter, line, name, drawingFont(mainPixels, QFont::DemiBold), theme.text);
        line.translate(0, cellLine);
    }
    for (const QString& text : lines) {
        drawLabel(painter, line, text, drawingFont(lesserPixels), name.isEmpty() ? theme.text : theme.muted);
        line.translate(0, cellLine);
    }
}

void SegmentCells::paintFigures(QPainter& painter, const QRect& box, const QModelIndex& index) const {
    const QStringList texts = index.data().toString().split('\n');
    const Qt::Alignment alignment = Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt()) & Qt::AlignHorizontal_Mask;
    const QRectF line = firstLineIn(box, texts.size());
    drawLabel(painter, line, texts.front(), drawingFont(mainPixels), currentTheme().text, alignment);
    if (texts.size() > 1)
        drawLabel(painter, line.translated(0, cellLine), texts[1], drawingFont(lesserPixels), currentTheme().muted,
                  alignment);
}

QSize SegmentCells::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const {
    constexpr double usualDecision = 72;
    constexpr double widest = 150;
    const QStringList texts = index.data().toString().split('\n');
    const double width =
        isDecisionCell(index)
            ? std::max(usualDecision, TextRuler(drawingFont(lesserPixels, QFont::DemiBold), 1.04).width(texts.front()) +
                                          DecisionTags::paddings)
            : std::max(TextRuler(drawingFont(mainPixels)).width(texts.front()),
                       TextRuler(drawingFont(lesserPixels)).width(texts.value(1)));
    return {static_cast<int>(std::min(width, widest)) + 2 * cellInset - 4, 2 * (cellLine + cellAir)};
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

void SegmentCells::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& index) const {
    constexpr int height = 24;
    const QRect box = isDecisionCell(index) ? figureBox(option.rect) : ruleBox(index);
    const int top = isDecisionCell(index) ? box.center().y() - height / 2 : box.top() + 1;
    editor->setGeometry(box.left() + 2, top, box.width() - 4, height);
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
