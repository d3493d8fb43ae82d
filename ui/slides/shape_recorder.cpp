#include "ui/slides/shape_recorder.h"

#include <QPaintEngine>

#include <cmath>
#include <ranges>

namespace coppice {
namespace {

double scaleOf(const QTransform& transform) {
    return std::sqrt(std::abs(transform.determinant()));
}

/// The radius of its corners, if it is what drawRoundedRect() makes.
std::optional<double> cornerRadius(const QPainterPath& path) {
    const QRectF box = path.controlPointRect();
    const double radius = path.elementAt(0).y - box.top();
    QPainterPath rounded;
    rounded.addRoundedRect(box, radius, radius);
    if (box.isEmpty() || rounded.elementCount() != path.elementCount())
        return {};
    for (int index = 0; index < path.elementCount(); ++index)
        if ((QPointF(rounded.elementAt(index)) - path.elementAt(index)).manhattanLength() > 0.01)
            return {};
    return radius;
}

/// LibreOffice shows only two colours of a gradient, so a box is cut at each of its stops.
std::vector<FigureShape> inSimpleGradients(const FigureShape& figure) {
    if (!figure.brush.gradient() || figure.outline != FigureShape::Outline::Box)
        return {figure};
    const QGradientStops stops = figure.brush.gradient()->stops();
    std::vector<FigureShape> pieces;
    for (qsizetype end = 1; end < stops.size(); ++end) {
        QLinearGradient part;
        part.setStops({{0, stops[end - 1].second}, {1, stops[end].second}});
        FigureShape& piece = pieces.emplace_back(figure);
        piece.brush = part;
        piece.box.adjust(stops[end - 1].first * figure.box.width(), 0, (stops[end].first - 1) * figure.box.width(), 0);
    }
    return pieces;
}

/// Around its letters, with room for a wider font.
QRectF boxOfLetters(const LabelShape& label) {
    const double width = 1.15 * label.width * std::max(1.0, 12 / label.pixels) + 6;
    const double before = label.alignment.testFlag(Qt::AlignRight)     ? 1
                          : label.alignment.testFlag(Qt::AlignHCenter) ? 0.5
                                                                       : 0;
    return {label.anchor() - before * width, label.box.center().y() - 0.7 * label.pixels, width, 1.4 * label.pixels};
}

bool isNextLineOf(const FigureShape& text, const LabelShape& label) {
    if (text.outline != FigureShape::Outline::None || text.labels.empty() || text.angle != 0)
        return false;
    const LabelShape& last = text.labels.back();
    const double step = label.box.center().y() - last.box.center().y();
    return last.alignment == label.alignment && std::abs(last.anchor() - label.anchor()) < 0.5 && step > last.pixels &&
           step < 1.55 * last.pixels;
}

} // namespace

class ShapeRecorder::Engine : public QPaintEngine {
public:
    explicit Engine(ShapeRecorder& recorder) : QPaintEngine(AllFeatures), recorder_(recorder) {}

    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*state*/) override {}

    using QPaintEngine::drawEllipse;
    using QPaintEngine::drawLines;
    using QPaintEngine::drawPolygon;
    using QPaintEngine::drawRects;

    void drawRects(const QRectF* boxes, int count) override {
        for (const QRectF& box : std::span(boxes, count)) {
            QPainterPath path;
            path.addRect(box);
            record(FigureShape::Outline::Box, path);
        }
    }
    void drawEllipse(const QRectF& box) override {
        QPainterPath path;
        path.addEllipse(box);
        record(FigureShape::Outline::Oval, path);
    }
    void drawLines(const QLineF* lines, int count) override {
        QPainterPath path;
        for (const QLineF& line : std::span(lines, count)) {
            path.moveTo(line.p1());
            path.lineTo(line.p2());
        }
        record(FigureShape::Outline::Path, path, false);
    }
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        const std::span corners(points, count);
        QPainterPath path;
        path.addPolygon(QList<QPointF>(corners.begin(), corners.end()));
        if (mode != PolylineMode)
            path.closeSubpath();
        record(FigureShape::Outline::Path, path, mode != PolylineMode);
    }
    void drawPath(const QPainterPath& path) override {
        const std::optional<double> radius = path.isEmpty() ? std::nullopt : cornerRadius(path);
        record(radius ? FigureShape::Outline::Box : FigureShape::Outline::Path, path, true, radius.value_or(0));
    }
    void drawPixmap(const QRectF& box, const QPixmap& pixmap, const QRectF& part) override {
        drawImage(box, pixmap.toImage(), part, {});
    }
    void drawImage(const QRectF& box, const QImage& image, const QRectF& part,
                   Qt::ImageConversionFlags /*flags*/) override {
        recorder_.add({.box = recorder_.transform().mapRect(box), .image = image.copy(part.toRect())});
    }
    void drawTextItem(const QPointF& start, const QTextItem& item) override {
        const double pixels = QFontInfo(item.font()).pixelSize();
        recorder_.addLabel({item.text(), QRectF(start.x(), start.y() - 0.86 * pixels, item.width(), pixels),
                            item.width(), Qt::AlignLeft, pixels, item.font().weight() >= QFont::DemiBold,
                            painter()->pen().color()});
    }

    QColor faded(QColor colour) const {
        colour.setAlphaF(colour.alphaF() * static_cast<float>(painter()->opacity()));
        return colour;
    }

private:
    void record(FigureShape::Outline outline, const QPainterPath& path, bool isFilled = true, double radius = 0) {
        const QTransform place = recorder_.transform();
        FigureShape figure{.outline = place.isRotating() ? FigureShape::Outline::Path : outline,
                           .radius = radius * scaleOf(place),
                           .path = place.map(path),
                           .pen = painter()->pen(),
                           .brush = isFilled ? painter()->brush() : QBrush()};
        figure.box = figure.path.boundingRect();
        figure.pen.setWidthF(figure.pen.isCosmetic() ? std::max(1.0, figure.pen.widthF())
                                                     : figure.pen.widthF() * scaleOf(place));
        figure.pen.setColor(faded(figure.pen.color()));
        figure.brush.setColor(faded(figure.brush.color()));
        const bool isSeen =
            figure.pen.style() != Qt::NoPen || (figure.brush.style() != Qt::NoBrush && !figure.box.isEmpty());
        if (!path.isEmpty() && isSeen && std::isfinite(figure.box.right() + figure.box.bottom()))
            for (const FigureShape& piece : inSimpleGradients(figure))
                recorder_.add(piece);
    }

    ShapeRecorder& recorder_;
};

ShapeRecorder::ShapeRecorder(QSizeF size) : size_(size), engine_(std::make_unique<Engine>(*this)) {}

ShapeRecorder::~ShapeRecorder() = default;

QPaintEngine* ShapeRecorder::paintEngine() const {
    return engine_.get();
}

int ShapeRecorder::metric(PaintDeviceMetric metric) const {
    switch (metric) {
    case PdmWidth:
        return qRound(size_.width());
    case PdmHeight:
        return qRound(size_.height());
    case PdmDevicePixelRatio:
        return 1;
    case PdmDevicePixelRatioScaled:
        return qRound(devicePixelRatioFScale());
    case PdmDepth:
        return 32;
    default:
        return 96;
    }
}

QTransform ShapeRecorder::transform() const {
    return engine_->painter()->combinedTransform();
}

void ShapeRecorder::add(const FigureShape& figure) {
    const auto [kind, shape] = scopes_.back();
    if (kind == Within::Card)
        std::get<CardShape>(shapes_[shape]).figures.push_back(figure);
    else if (kind == Within::Connector)
        std::get<ConnectorShape>(shapes_[shape]).pen = figure.pen;
    else if (kind == Within::Chart)
        replaced_[shape].push_back(figure);
    else
        shapes_.emplace_back(figure);
}

FigureShape* ShapeRecorder::hostOf(const LabelShape& label) {
    const auto [kind, shape] = scopes_.back();
    const auto isTag = [&](const FigureShape& figure) {
        return figure.outline == FigureShape::Outline::Box && figure.labels.empty() &&
               figure.box.adjusted(-0.1, -0.1, 0.1, 0.1).contains(label.box) &&
               figure.box.width() < label.box.width() + label.pixels;
    };
    if (kind == Within::Card) {
        auto& card = std::get<CardShape>(shapes_[shape]);
        for (FigureShape& figure : std::views::reverse(card.figures))
            if (isTag(figure) ||
                (figure.outline == FigureShape::Outline::Box && figure.box.contains(label.box.center()) &&
                 figure.box.toRect() == card.box.toRect() && figure.brush.style() == Qt::SolidPattern))
                return &figure;
        return nullptr;
    }
    FigureShape* last = kind == Within::Chart || shapes_.empty() ? nullptr : std::get_if<FigureShape>(&shapes_.back());
    return last && (isTag(*last) || (kind != Within::Table && isNextLineOf(*last, label))) ? last : nullptr;
}

void ShapeRecorder::addLabel(LabelShape label) {
    if (label.text.trimmed().isEmpty())
        return;
    const QTransform place = transform();
    const double scale = scaleOf(place);
    const double angle = qRadiansToDegrees(std::atan2(place.m12(), place.m11()));
    const QPointF middle = place.map(boxOfLetters(label).center());
    label.box = QTransform::fromScale(scale, scale).mapRect(label.box);
    label.width *= scale;
    label.pixels *= scale;
    label.colour = engine_->faded(label.colour);
    label.box.translate(angle == 0 ? QPointF(place.dx(), place.dy()) : middle - boxOfLetters(label).center());
    if (FigureShape* host = angle == 0 ? hostOf(label) : nullptr) {
        host->labels.push_back(label);
        if (host->outline == FigureShape::Outline::None)
            host->box |= boxOfLetters(label);
    } else if (angle == 0 && scopes_.back().kind == Within::Table) {
        cells_.push_back(label);
    } else {
        add({.box = boxOfLetters(label), .labels = {label}, .angle = angle});
    }
}

void ShapeRecorder::addTable(TableShape table) {
    const QTransform place = transform();
    for (double& x : table.xs)
        x = x * place.m11() + place.dx();
    for (double& y : table.ys)
        y = y * place.m22() + place.dy();
    for (TableShape::Cell& cell : std::views::join(table.rows))
        for (double* length : {&cell.pixels, &cell.left, &cell.right})
            *length *= scaleOf(place);
    shapes_.emplace_back(std::move(table));
}

void ShapeRecorder::beginCard(int id, const QRectF& box) {
    scopes_.push_back({Within::Card, shapes_.size()});
    shapes_.emplace_back(CardShape{id, transform().mapRect(box)});
}

void ShapeRecorder::beginConnector(int from, int to, const QPolygonF& corners) {
    scopes_.push_back({Within::Connector, shapes_.size()});
    shapes_.emplace_back(ConnectorShape{from, to, transform().map(corners)});
}

void ShapeRecorder::beginTable() {
    scopes_.push_back({Within::Table, shapes_.size()});
}

ChartShape& ShapeRecorder::beginChart(bool isNew) {
    if (isNew || replaced_.empty()) {
        replaced_.try_emplace(shapes_.size());
        shapes_.emplace_back(PlacedChart{.place = transform()});
    }
    scopes_.push_back({Within::Chart, replaced_.rbegin()->first});
    return std::get<PlacedChart>(shapes_[scopes_.back().shape]).chart;
}

void ShapeRecorder::endShape() {
    const Scope ended = scopes_.back();
    scopes_.pop_back();
    if (ended.kind != Within::Table || cells_.empty())
        return;
    std::vector<SlideShape> within(shapes_.begin() + static_cast<std::ptrdiff_t>(ended.shape), shapes_.end());
    shapes_.resize(ended.shape);
    shapes_.emplace_back(tableOfLabels(std::exchange(cells_, {}), within));
    shapes_.insert(shapes_.end(), within.begin(), within.end());
}

std::vector<SlideShape> ShapeRecorder::shapes() const {
    std::vector<SlideShape> all;
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
        const auto* placed = std::get_if<PlacedChart>(&shapes_[index]);
        if (!placed) {
            all.push_back(shapes_[index]);
        } else if (placed->chart.series.empty() || placed->chart.area.isEmpty()) {
            all.insert(all.end(), replaced_.at(index).begin(), replaced_.at(index).end());
        } else {
            for (const auto& [corners, colour] : placed->chart.shades) {
                FigureShape shade{.outline = FigureShape::Outline::Path, .brush = colour};
                shade.path.addPolygon(placed->place.map(corners));
                shade.path.closeSubpath();
                shade.box = shade.path.boundingRect();
                all.emplace_back(shade);
            }
            all.emplace_back(*placed);
        }
    }
    return all;
}

} // namespace coppice
