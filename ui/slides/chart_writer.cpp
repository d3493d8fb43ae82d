#include "ui/slides/chart_writer.h"

#include "core/formats/grids/workbook.h"

#include <QBuffer>
#include <QLocale>

#include <cmath>
#include <set>

namespace coppice {
namespace {

Xml exactValue(const char* name, double value) {
    return Xml::value(name, QString::number(value, 'g', 15));
}

/// The workbook behind a chart, which grows by a column for each reference that is made to it.
class ChartSheet {
public:
    /// The reference to its numbers. The heading is then lastHeading().
    Xml addNumbers(const QString& heading, const std::vector<double>& numbers, const QString& format = {}) {
        columns_.push_back({heading, {}, numbers, format.toStdString()});
        Xml cache("c:numCache", {},
                  {Xml::text("c:formatCode", format.isEmpty() ? "General" : format),
                   Xml::value("c:ptCount", numbers.size())});
        for (std::size_t index = 0; index < numbers.size(); ++index)
            if (std::isfinite(numbers[index]))
                cache << point(index, QString::number(numbers[index], 'g', QLocale::FloatingPointShortest));
        return Xml("c:numRef", {}, {range(2, std::ssize(numbers)), cache});
    }
    Xml addTexts(const QString& heading, const QStringList& texts) {
        columns_.push_back({heading, texts, {}, {}});
        return textsAt(2, texts);
    }
    Xml lastHeading() const { return textsAt(1, {columns_.back().heading}); }

    QByteArray workbook(Progress& progress) const {
        Sheet sheet{"Data", {}, 0, {}};
        for (const SheetColumn& column : columns_) {
            sheet.headings << column.heading;
            sheet.rowCount = std::max<std::int64_t>({sheet.rowCount, column.texts.size(), std::ssize(column.numbers)});
        }
        sheet.fill = [this, rows = sheet.rowCount](SheetWriter& cells) {
            for (std::int64_t row = 0; row < rows; ++row) {
                for (const SheetColumn& column : columns_)
                    row < std::ssize(column.numbers) ? cells.number(column.numbers[row], column.format)
                                                     : cells.text(column.texts.value(row).toStdString());
                cells.endRow();
            }
        };
        QBuffer file;
        file.open(QIODevice::WriteOnly);
        writeWorkbook(file, {sheet}, progress);
        return file.data();
    }

private:
    struct SheetColumn {
        QString heading;
        QStringList texts;
        std::vector<double> numbers;
        std::string format;
    };

    static Xml point(std::size_t index, const QString& text) {
        return Xml("c:pt", {{"idx", index}}, {Xml::text("c:v", text)});
    }
    /// In the last column.
    Xml range(qsizetype first, qsizetype count) const {
        QString letters;
        for (std::size_t number = columns_.size(); number > 0; number = (number - 1) / 26)
            letters.prepend(QChar(static_cast<int>('A' + (number - 1) % 26)));
        const auto cell = [&](qsizetype row) { return QString('$' + letters + '$' + QString::number(row)); };
        return Xml::text("c:f", "Data!" + cell(first) + (count > 1 ? ':' + cell(first + count - 1) : QString()));
    }
    Xml textsAt(qsizetype first, const QStringList& texts) const {
        Xml cache("c:strCache", {}, {Xml::value("c:ptCount", texts.size())});
        for (qsizetype index = 0; index < texts.size(); ++index)
            cache << point(index, texts[index]);
        return Xml("c:strRef", {}, {range(first, texts.size()), cache});
    }

    std::vector<SheetColumn> columns_;
};

QString axisFormat(const AxisShape& axis) {
    if (!axis.format.isEmpty())
        return axis.format;
    const int decimals =
        std::max(0, -static_cast<int>(std::floor(std::log10(axis.step * (axis.isShare ? 100 : 1)) + 1e-9)));
    if (decimals > 8 || std::max(std::abs(axis.low), std::abs(axis.high)) >= 1e12)
        return "0.00E+00";
    return numberFormat(decimals, axis.isShare);
}

class ChartWriter {
public:
    ChartWriter(const PlacedChart& placed, const Inks& inks, const Theme& theme)
        : chart_(placed.chart), frame_(chartFrame(chart_)), scale_(placed.place.m11()), inks_(inks), theme_(theme) {
        // A legend lists the series in their order, and bars always come first.
        std::ranges::stable_sort(chart_.series, {}, [this](const SeriesShape& series) {
            return std::pair(series.kind != SeriesShape::Kind::Bars, chart_.legendNames.indexOf(series.name));
        });
        for (SeriesShape& series : chart_.series)
            if (series.kind == SeriesShape::Kind::Line && !series.xs.empty())
                thin(series);
        // LibreOffice drops a series that is shorter than one after it, so all end in blank cells as far as the
        // longest.
        std::size_t longest = 0;
        for (const SeriesShape& series : chart_.series)
            longest = std::max(longest, series.xs.size());
        for (SeriesShape& series : std::span(chart_.series).first(longest > 0 ? chart_.series.size() : 0))
            for (std::vector<double>* numbers : {&series.xs, &series.ys})
                numbers->resize(longest, undefined);
        if (hasCategories())
            categories_ = sheet_.addTexts(chart_.across.title.isEmpty() ? " " : chart_.across.title, chart_.categories);
    }

    const ChartSheet& sheet() const { return sheet_; }

    Xml space(const QString& workbookLink) {
        Xml area("c:plotArea", {}, {placed(chart_.area, true)});
        for (const Xml& part : plots())
            area << part;
        area << axis(chart_.across, true) << axis(chart_.up, false) << unfilled();
        return Xml("c:chartSpace", {},
                   {Xml::value("c:roundedCorners", 0),
                    Xml("c:chart", {},
                        {Xml::value("c:autoTitleDeleted", 1), area, legend(), Xml::value("c:plotVisOnly", 1),
                         Xml::value("c:dispBlanksAs", "gap")}),
                    unfilled(), lettering(12, theme_.text),
                    Xml("c:externalData", {{"r:id", workbookLink}}, {Xml::value("c:autoUpdate", 0)})});
    }

private:
    static constexpr int acrossId = 101;
    static constexpr int upId = 102;

    bool hasCategories() const { return !chart_.categories.isEmpty(); }
    Xml unfilled() const { return Xml("c:spPr", {}, {inks_.fill({}), inks_.outline(Qt::NoPen)}); }
    Xml outline(QPen pen) const {
        pen.setWidthF(pen.widthF() * scale_);
        return inks_.outline(pen);
    }
    Xml lettering(double pixels, const QColor& colour, const Xml& body = Xml("a:bodyPr")) const {
        const Xml letters = inks_.letters("a:defRPr", pixels * scale_, false, colour);
        return textBody("c:txPr", body, {Xml("a:p", {}, {Xml("a:pPr", {}, {letters}), Xml("a:endParaRPr")})});
    }

    void thin(SeriesShape& series) const {
        constexpr int mostPoints = 300;
        QPolygonF line;
        for (std::size_t index = 0; index < series.xs.size(); ++index)
            line << QPointF(series.xs[index] / (chart_.across.high - chart_.across.low),
                            series.ys[index] / (chart_.up.high - chart_.up.low));
        const SeriesShape whole = series;
        series.xs.clear();
        series.ys.clear();
        for (const int index : cornersThatMatter(line, mostPoints)) {
            series.xs.push_back(whole.xs[index]);
            series.ys.push_back(whole.ys[index]);
        }
    }

    /// Exactly where it was drawn, so that the shapes over the chart still point at their places.
    Xml placed(const QRectF& box, bool isArea, bool hasSize = true) const {
        Xml layout("c:manualLayout", {},
                   {isArea ? Xml::value("c:layoutTarget", "inner") : Xml(), Xml::value("c:xMode", "edge"),
                    Xml::value("c:yMode", "edge"),
                    exactValue("c:x", std::max(0.0, box.left() - frame_.left()) / frame_.width()),
                    exactValue("c:y", std::max(0.0, box.top() - frame_.top()) / frame_.height())});
        if (hasSize)
            layout << exactValue("c:w", box.width() / frame_.width())
                   << exactValue("c:h", box.height() / frame_.height());
        return Xml("c:layout", {}, {layout});
    }

    Xml marker(const SeriesShape& series, const QColor& fill) const {
        if (series.kind == SeriesShape::Kind::Line && series.markSize == 0)
            return Xml("c:marker", {}, {Xml::value("c:symbol", "none")});
        return Xml("c:marker", {},
                   {Xml::value("c:symbol", series.kind == SeriesShape::Kind::Squares ? "square" : "circle"),
                    Xml::value("c:size", std::clamp(qRound(0.75 * series.markSize * scale_), 2, 72)),
                    Xml("c:spPr", {},
                        {inks_.fill(fill), outline(series.lows.empty() ? QPen(Qt::NoPen) : QPen(series.fill, 1))})});
    }

    Xml figures(const SeriesShape& series) const {
        if (series.figures.isEmpty())
            return {};
        const bool hasDots = chart_.series.back().kind != SeriesShape::Kind::Bars;
        Xml labels("c:dLbls", {},
                   {Xml("c:numFmt", {{"formatCode", series.figures}, {"sourceLinked", 0}}), unfilled(),
                    lettering(11, theme_.text),
                    Xml::value("c:dLblPos", series.kind != SeriesShape::Kind::Bars ? "t"
                                            : hasDots                              ? "inBase"
                                                                                   : "outEnd")});
        for (const char* part :
             {"c:showLegendKey", "c:showVal", "c:showCatName", "c:showSerName", "c:showPercent", "c:showBubbleSize"})
            labels << Xml::value(part, std::string_view(part) == "c:showVal" ? 1 : 0);
        return labels;
    }

    Xml intervals(const SeriesShape& series, const QString& format) {
        if (series.lows.empty())
            return {};
        std::vector<double> above(series.ys.size());
        std::vector<double> below(series.ys.size());
        std::ranges::transform(series.highs, series.ys, above.begin(), std::minus());
        std::ranges::transform(series.ys, series.lows, below.begin(), std::minus());
        return Xml("c:errBars", {},
                   {Xml::value("c:errDir", "y"), Xml::value("c:errBarType", "both"), Xml::value("c:errValType", "cust"),
                    Xml::value("c:noEndCap", 0),
                    Xml("c:plus", {}, {sheet_.addNumbers(tr("Interval above"), above, format)}),
                    Xml("c:minus", {}, {sheet_.addNumbers(tr("Interval below"), below, format)}),
                    Xml("c:spPr", {}, {outline(QPen(series.fill, 1.4))})});
    }

    Xml seriesXml(std::size_t index) {
        const SeriesShape& series = chart_.series[index];
        const bool isBars = series.kind == SeriesShape::Kind::Bars;
        const QString format = chart_.up.isShare ? "0.00%" : "";
        const Xml xs = hasCategories()
                           ? categories_
                           : sheet_.addNumbers(chart_.across.title, series.xs, chart_.across.isShare ? "0.00%" : "");
        const Xml ys = sheet_.addNumbers(series.name.isEmpty() ? chart_.up.title : series.name, series.ys, format);
        Xml all("c:ser", {},
                {Xml::value("c:idx", index), Xml::value("c:order", index), Xml("c:tx", {}, {sheet_.lastHeading()}),
                 Xml("c:spPr", {}, {series.fill.isValid() ? inks_.fill(series.fill) : Xml(), outline(series.pen)}),
                 isBars ? Xml::value("c:invertIfNegative", 0) : marker(series, series.fill)});
        std::map<int, QColor> unusual = series.ownFills;
        for (const int point : series.unjoined)
            unusual.emplace(point, series.fill);
        for (const auto& [point, fill] : unusual)
            all << Xml(
                "c:dPt", {},
                {Xml::value("c:idx", point), isBars ? Xml::value("c:invertIfNegative", 0) : marker(series, fill),
                 Xml("c:spPr", {},
                     {inks_.fill(fill), outline(series.unjoined.contains(point) ? QPen(Qt::NoPen) : series.pen)})});
        all << figures(series) << intervals(series, format) << Xml(hasCategories() ? "c:cat" : "c:xVal", {}, {xs})
            << Xml(hasCategories() ? "c:val" : "c:yVal", {}, {ys}) << (isBars ? Xml() : Xml::value("c:smooth", 0));
        return all;
    }

    std::vector<Xml> plots() {
        Xml bars("c:barChart", {},
                 {Xml::value("c:barDir", chart_.isSideways ? "bar" : "col"), Xml::value("c:grouping", "clustered"),
                  Xml::value("c:varyColors", 0)});
        Xml lines(hasCategories() ? "c:lineChart" : "c:scatterChart", {},
                  {hasCategories() ? Xml::value("c:grouping", "standard") : Xml::value("c:scatterStyle", "lineMarker"),
                   Xml::value("c:varyColors", 0)});
        const auto barCount = std::ranges::count(chart_.series, SeriesShape::Kind::Bars, &SeriesShape::kind);
        for (std::size_t index = 0; index < chart_.series.size(); ++index)
            (std::cmp_less(index, barCount) ? bars : lines) << seriesXml(index);
        bars << Xml::value("c:gapWidth",
                           std::clamp(qRound(100 * static_cast<double>(barCount) * (1 / chart_.barShare - 1)), 0, 500));
        lines << (hasCategories() ? Xml::value("c:marker", 1) : Xml());
        for (Xml* plot : {&bars, &lines})
            *plot << Xml::value("c:axId", acrossId) << Xml::value("c:axId", upId);
        return {barCount > 0 ? bars : Xml(), barCount < std::ssize(chart_.series) ? lines : Xml()};
    }

    Xml axisTitle(const QString& text, bool isAcross) const {
        if (text.isEmpty())
            return {};
        constexpr int pixels = 13;
        QRectF box(0, 0, 0.93 * QFontMetricsF(theme_.font(pixels)).horizontalAdvance(text), 20);
        if (!isAcross)
            box = box.transposed();
        box.moveCenter(isAcross ? QPointF(chart_.area.center().x(), chart_.titlesAt.y())
                                : QPointF(chart_.titlesAt.x(), chart_.area.center().y()));
        const Xml words =
            textBody("c:rich", isAcross ? Xml("a:bodyPr") : Xml("a:bodyPr", {{"rot", -5'400'000}, {"vert", "horz"}}),
                     paragraphsOf(text, inks_.letters("a:rPr", pixels * scale_, false, theme_.text)));
        return Xml("c:title", {}, {Xml("c:tx", {}, {words}), placed(box, false, false), Xml::value("c:overlay", 0)});
    }

    Xml axis(const AxisShape& shape, bool isAcross) const {
        const bool isCategories = isAcross && hasCategories();
        Xml scaling("c:scaling", {},
                    {Xml::value("c:orientation", isCategories && chart_.isSideways ? "maxMin" : "minMax")});
        if (!isCategories)
            scaling << exactValue("c:max", shape.high) << exactValue("c:min", shape.low);
        const QPen line = isAcross || !hasCategories() ? QPen(theme_.border, 1) : QPen(Qt::NoPen);
        // LibreOffice breaks labels within words unless they are turned, by however little.
        const int slant = std::max(1, qRound(chart_.labelSlant * unitsPerDegree));
        Xml all(isCategories ? "c:catAx" : "c:valAx", {},
                {Xml::value("c:axId", isAcross ? acrossId : upId), scaling, Xml::value("c:delete", 0),
                 Xml::value("c:axPos", isAcross != chart_.isSideways ? "b" : "l"),
                 isCategories || !shape.isLabelled
                     ? Xml()
                     : Xml("c:majorGridlines", {}, {Xml("c:spPr", {}, {outline(QPen(theme_.grid, 1))})}),
                 axisTitle(shape.title, isAcross),
                 Xml("c:numFmt", {{"formatCode", isCategories ? "General" : axisFormat(shape)}, {"sourceLinked", 0}}),
                 Xml::value("c:majorTickMark", "none"), Xml::value("c:minorTickMark", "none"),
                 Xml::value("c:tickLblPos", shape.isLabelled ? "low" : "none"), Xml("c:spPr", {}, {outline(line)}),
                 lettering(12, chart_.isSideways ? theme_.text : theme_.muted,
                           isCategories && chart_.labelEvery > 0 ? Xml("a:bodyPr", {{"rot", -slant}, {"vert", "horz"}})
                                                                 : Xml("a:bodyPr")),
                 Xml::value("c:crossAx", isAcross ? upId : acrossId),
                 Xml::value("c:crosses", hasCategories() ? "autoZero" : "min")});
        if (isCategories)
            return all << Xml::value("c:auto", 0)
                       << (chart_.labelEvery > 0 ? Xml::value("c:tickLblSkip", chart_.labelEvery) : Xml())
                       << Xml::value("c:noMultiLvlLbl", 1);
        return all << Xml::value("c:crossBetween", hasCategories() ? "between" : "midCat")
                   << (shape.isLabelled ? exactValue("c:majorUnit", shape.step) : Xml());
    }

    Xml legend() const {
        if (chart_.legend.isEmpty())
            return {};
        Xml all("c:legend", {}, {Xml::value("c:legendPos", chart_.legend.left() >= chart_.area.right() ? "r" : "b")});
        QStringList unlisted = chart_.legendNames;
        for (std::size_t index = 0; index < chart_.series.size(); ++index)
            if (!unlisted.removeOne(chart_.series[index].name))
                all << Xml("c:legendEntry", {}, {Xml::value("c:idx", index), Xml::value("c:delete", 1)});
        return all << placed(chart_.legend, false) << Xml::value("c:overlay", 0) << lettering(12, theme_.text);
    }

    ChartShape chart_;
    QRectF frame_;
    double scale_;
    const Inks& inks_;
    const Theme& theme_;
    ChartSheet sheet_;
    Xml categories_;
};

} // namespace

QRectF chartFrame(const ChartShape& chart) {
    return chart.box | chart.area | chart.legend;
}

QString addChart(Package& package, const PlacedChart& placed, const Inks& inks, const Theme& theme,
                 Progress& progress) {
    const QString workbook = package.add("ppt/embeddings/chart-data%1.xlsx",
                                         {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"});
    PackagePart part{officeContentType("drawingml.chart")};
    ChartWriter writer(placed, inks, theme);
    part.bytes = writer.space(part.link("package", workbook)).document();
    package.parts[workbook].bytes = writer.sheet().workbook(progress);
    return package.add("ppt/charts/chart%1.xml", part);
}

std::vector<int> cornersThatMatter(const QPolygonF& line, int most) {
    const auto count = static_cast<int>(line.size());
    std::set<int> kept;
    for (int index = 0; index<count; index += count> most ? count - 1 : 1)
        kept.insert(index);
    while (std::ssize(kept) < std::min(count, most)) {
        std::pair<double, int> furthest(-1, 0);
        for (auto from = kept.begin(), to = std::next(from); to != kept.end(); from = to++) {
            const QPointF chord = line[*to] - line[*from];
            const double length = std::max(1e-12, std::hypot(chord.x(), chord.y()));
            for (int index = *from + 1; index < *to; ++index) {
                const QPointF off = line[index] - line[*from];
                furthest = std::max(furthest, {std::abs(off.x() * chord.y() - off.y() * chord.x()) / length, index});
            }
        }
        if (furthest.first < 0)
            break;
        kept.insert(furthest.second);
    }
    return {kept.begin(), kept.end()};
}

} // namespace coppice
