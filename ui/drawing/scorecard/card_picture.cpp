#include "ui/drawing/scorecard/card_picture.h"

#include "ui/drawing/shapes.h"
#include "ui/drawing/text_drawing.h"

namespace coppice {
namespace {

constexpr double cardLine = 19;
constexpr double cardHeadline = 24;
constexpr double cardGap = 12;
constexpr double cardGutter = 20;
constexpr double cardWidth = 330;
constexpr double cardBarWidth = 50;
constexpr double cardPointsWidth = 46;
constexpr double cardShareWidth = 38;

struct CardBlock {
    struct Line {
        QStringList words;
        QString share;
        int points = 0;
    };

    QString title;
    QString remark;
    std::vector<Line> lines = {};
    /// Of its characteristic; -1 if it is none.
    int place = -1;

    double height() const {
        double sum = cardHeadline + cardGap;
        for (const Line& line : lines)
            sum += cardLine * static_cast<double>(line.words.size());
        return sum;
    }
};

using CardColumn = std::vector<CardBlock>;

std::vector<CardBlock> blocksOf(const CardWords& words, const Theme& theme, double width) {
    constexpr int mostLines = 12;
    const Scorecard::Parts& parts = words.card().parts();
    TextRuler ruler(theme.font(12), 1.03);
    std::vector<CardBlock> blocks = {{tr("Starting points"), QString::number(parts.startingPoints)}};
    for (int place = 0; const Characteristic& each : parts.characteristics) {
        CardBlock& block = blocks.emplace_back(CardBlock{words.name(each.feature), tr("Points"), {}, place++});
        double total = 0;
        for (const BinTally& bin : each.binning.bins)
            total += bin.weight;
        for (const int bin : shownBins(each.binning))
            block.lines.push_back({ruler.wrap(words.bin(each, bin, 30),
                                              width - cardBarWidth - cardPointsWidth - cardShareWidth - 14, mostLines),
                                   percentText(each.binning.bins[bin].weight / total, 0), each.points[bin]});
    }
    return blocks;
}

double heightOf(const CardColumn& column) {
    double sum = 0;
    for (const CardBlock& block : column)
        sum += block.height();
    return sum;
}

/// In their order. Only a single block can make a column taller than `height`.
std::vector<CardColumn> columnsWithin(const std::vector<CardBlock>& blocks, double height) {
    std::vector<CardColumn> columns(1);
    for (const CardBlock& block : blocks) {
        if (!columns.back().empty() && heightOf(columns.back()) + block.height() > height)
            columns.emplace_back();
        columns.back().push_back(block);
    }
    return columns;
}

std::vector<CardColumn> evenColumns(const std::vector<CardBlock>& blocks, int most) {
    for (double height = heightOf(blocks) / most;; height += cardLine)
        if (std::vector<CardColumn> columns = columnsWithin(blocks, height); std::ssize(columns) <= most)
            return columns;
}

void paintBlock(QPainter& painter, const CardBlock& block, const QRectF& box, double pixelsPerPoint,
                const Theme& theme) {
    const auto cells = ShapeScope::table(painter);
    const QRectF head(box.topLeft(), QSizeF(box.width(), cardHeadline - 2));
    fillRounded(painter, head, 3, theme.panel);
    const bool isTotal = block.place < 0;
    const double pointsLeft = box.right() - cardBarWidth - cardPointsWidth;
    drawLabel(painter, head.adjusted(6, 0, -cardBarWidth - cardPointsWidth - cardShareWidth - 4, 0), block.title,
              theme.font(13, QFont::DemiBold), theme.text);
    drawLabel(painter, QRectF(pointsLeft, head.top(), cardPointsWidth, head.height()), block.remark,
              isTotal ? theme.font(13, QFont::DemiBold) : theme.font(12), isTotal ? theme.text : theme.muted,
              Qt::AlignRight);
    if (!isTotal)
        drawLabel(painter, QRectF(pointsLeft - cardShareWidth, head.top(), cardShareWidth, head.height()), tr("Share"),
                  theme.font(12), theme.muted, Qt::AlignRight);
    const double zero = box.right() - cardBarWidth / 2 + 3;
    double top = box.top() + cardHeadline;
    for (const CardBlock::Line& line : block.lines) {
        drawLabel(painter, QRectF(pointsLeft - cardShareWidth, top, cardShareWidth, cardLine), line.share,
                  theme.font(12), theme.muted, Qt::AlignRight);
        drawLabel(painter, QRectF(pointsLeft, top, cardPointsWidth, cardLine), signedPoints(line.points),
                  theme.font(12, QFont::DemiBold), theme.text, Qt::AlignRight);
        painter.fillRect(QRectF(zero, top + 5, line.points * pixelsPerPoint, cardLine - 10).normalized(),
                         line.points < 0 ? theme.positive : theme.negative);
        for (const QString& words : line.words) {
            drawLabel(painter, QRectF(box.left() + 6, top, pointsLeft - cardShareWidth - box.left() - 6, cardLine),
                      words, theme.font(12), theme.text);
            top += cardLine;
        }
    }
    painter.setPen(QPen(theme.connector, 0.7));
    if (!isTotal)
        painter.drawLine(QLineF(zero, box.top() + cardHeadline + 2, zero, top - 2));
}

Picture pictureOfColumns(const std::vector<CardColumn>& columns, double width, const CardWords& words,
                         const Theme& theme) {
    int farthest = 1;
    for (const Characteristic& each : words.card().parts().characteristics)
        farthest = std::max({farthest, -each.pointRange().first, each.pointRange().second});
    std::vector<std::pair<CardBlock, QRectF>> placed;
    std::vector<Spot> spots;
    QSizeF size(0, 0);
    for (double left = 0; const CardColumn& column : columns) {
        for (double top = 0; const CardBlock& block : column) {
            placed.emplace_back(block, QRectF(left, top, width, block.height() - cardGap));
            spots.push_back({placed.back().second, {}, block.place});
            top += block.height();
        }
        size = size.expandedTo({left + width, heightOf(column) - cardGap});
        left += width + cardGutter;
    }
    const auto paint = [=](QPainter& painter, const QRectF& box) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        const QPointF origin = box.topLeft() + QPointF((box.width() - size.width()) / 2, 0);
        for (const auto& [block, place] : placed)
            paintBlock(painter, block, place.translated(origin), (cardBarWidth / 2 - 4) / farthest, theme);
        painter.restore();
    };
    return {.size = size, .paint = paint, .smallestText = 12, .spots = [spots](QSizeF) { return spots; }};
}

int columnsAcross(double width) {
    return std::max(1, static_cast<int>((width + cardGutter) / (0.9 * cardWidth + cardGutter)));
}

double columnWidthAcross(double width) {
    return std::max(0.7 * cardWidth, (width + cardGutter) / columnsAcross(width) - cardGutter);
}

QString decisionsSentence(const PointDecisions& decisions) {
    QStringList parts;
    for (int band = 0; band < decisions.names.size(); ++band) {
        if (!decisions.names[band].isEmpty())
            parts << tr("%1: %2").arg(decisions.names[band], bandText(decisions.band(band)));
    }
    return parts.isEmpty() ? QString() : parts.join("; ") + ". ";
}

} // namespace

Picture cardPictureAcross(double width, const CardWords& words, const Theme& theme) {
    const double own = columnWidthAcross(width);
    return pictureOfColumns(evenColumns(blocksOf(words, theme, own), columnsAcross(width)), own, words, theme);
}

Picture cardPicture(const CardWords& words, const Theme& theme) {
    const auto fittedTo = [=](QSizeF room) {
        constexpr int mostColumns = 8;
        std::optional<Picture> best;
        for (const double width : {1.2 * cardWidth, cardWidth, 0.85 * cardWidth}) {
            const std::vector<CardBlock> blocks = blocksOf(words, theme, width);
            for (int count = 1; count <= mostColumns; ++count)
                if (Picture next = pictureOfColumns(evenColumns(blocks, count), width, words, theme);
                    !best || next.zoomIn(room) > best->zoomIn(room))
                    best = next;
        }
        return *best;
    };
    Picture picture = fittedTo({1100, 700});
    picture.fittedTo = fittedTo;
    picture.inPages = [=](QSizeF room) {
        const double width = columnWidthAcross(room.width());
        const std::vector<CardColumn> columns = columnsWithin(blocksOf(words, theme, width), room.height());
        std::vector<Picture> pages;
        for (auto first = columns.begin(); first != columns.end();) {
            const auto last = first + std::min<std::ptrdiff_t>(columnsAcross(room.width()), columns.end() - first);
            pages.push_back(pictureOfColumns({std::exchange(first, last), last}, width, words, theme));
        }
        for (std::size_t index = 1; index < pages.size(); ++index)
            pages[index].subtitle = tr("Part %1 of %2").arg(index + 1).arg(pages.size());
        return pages;
    };
    picture.title = tr("Scorecard for %1").arg(words.style().outcomeText(words.experiment()));
    picture.subtitle = decisionsSentence(words.decisions()) + words.scale();
    return picture;
}

} // namespace coppice
