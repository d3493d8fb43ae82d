#include "ui/slides/figure_text.h"

#include <cmath>

namespace coppice {
namespace {

using LabelLine = std::vector<LabelShape>;

double middleOf(const LabelShape& label) {
    return label.box.center().y();
}

/// From the top down, and each from the left.
std::vector<LabelLine> linesOfLabels(std::vector<LabelShape> labels) {
    std::ranges::stable_sort(labels, {}, middleOf);
    std::vector<LabelLine> lines;
    for (const LabelShape& label : labels) {
        if (lines.empty() || middleOf(label) - middleOf(lines.back().front()) > 0.5 * label.pixels)
            lines.emplace_back();
        lines.back().push_back(label);
    }
    for (LabelLine& line : lines)
        std::ranges::sort(line, {}, &LabelShape::anchor);
    return lines;
}

Xml spacing(const char* name, int points) {
    return Xml(name, {}, {Xml::value("a:spcPts", 100 * points)});
}

/// `room` is where the figure's text may stand, and `spaces` are the paragraph's own.
Xml paragraphOfLine(const LabelLine& line, const QRectF& room, const std::vector<Xml>& spaces, const Inks& inks) {
    const LabelShape& first = line.front();
    const LabelShape flush{.text = {}, .box = room, .alignment = first.alignment};
    const bool isFlush =
        std::abs(flush.anchor() - first.anchor()) < 1 && (line.size() == 1 || first.alignment.testFlag(Qt::AlignLeft));
    Xml stops("a:tabLst");
    std::vector<Xml> runs;
    for (const LabelShape& label : line) {
        const Xml letters = inks.letters("a:rPr", label.pixels, label.isBold, label.colour);
        if (&label != &first || !isFlush) {
            stops << Xml("a:tab",
                         {{"pos", emus(label.anchor() - room.left())}, {"algn", alignmentKey(label.alignment)}});
            runs.push_back(textRun("\t", letters));
        }
        runs.push_back(textRun(label.text, letters));
    }
    Xml properties("a:pPr", {{"algn", isFlush ? alignmentKey(first.alignment) : "l"}}, spaces);
    runs.insert(runs.begin(), properties << (runs.size() > 1 ? stops : Xml()));
    return Xml("a:p", {}, runs);
}

} // namespace

Xml figureText(const FigureShape& figure, const Inks& inks) {
    const std::vector<LabelLine> lines = linesOfLabels(figure.labels);
    // A rounded box keeps its text this far from its edges.
    const double corner = 0.29289 * std::min({figure.radius, figure.box.width() / 2, figure.box.height() / 2});
    const QRectF inner = figure.box.adjusted(corner, corner, -corner, -corner);
    QRectF room = inner;
    if (const LabelShape& first = lines.front().front(); first.alignment.testFlag(Qt::AlignLeft))
        room.setLeft(std::max(inner.left(), std::ranges::min(figure.labels, {}, &LabelShape::anchor).anchor()));

    const bool isCentred = lines.size() == 1 && std::abs(middleOf(lines[0][0]) - inner.center().y()) < 2;
    std::vector<Xml> paragraphs;
    double reached = 0;
    for (const LabelLine& line : lines) {
        // Lines have heights of whole points, which every program and font keeps to.
        const LabelShape largest = std::ranges::max(line, {}, &LabelShape::pixels);
        const int height = qRound(1.15 * fontSize(largest.pixels) / 100);
        const double top = middleOf(largest) - height / 1.5;
        if (paragraphs.empty())
            room.setTop(reached = std::max(inner.top(), top));
        const int before = std::max(0, qRound(0.75 * (top - reached)));
        reached += (before + height) / 0.75;
        paragraphs.push_back(paragraphOfLine(
            line, room,
            isCentred ? std::vector<Xml>() : std::vector{spacing("a:lnSpc", height), spacing("a:spcBef", before)},
            inks));
    }
    const Xml frame("a:bodyPr",
                    {{"wrap", "square"},
                     {"lIns", emus(room.left() - inner.left())},
                     {"tIns", isCentred ? 0 : emus(room.top() - inner.top())},
                     {"rIns", 0},
                     {"bIns", 0},
                     {"anchor", isCentred ? "ctr" : "t"}},
                    {Xml("a:noAutofit")});
    return textBody("p:txBody", frame, paragraphs);
}

} // namespace coppice
