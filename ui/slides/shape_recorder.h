#pragma once

#include "ui/slides/recorded_shapes.h"

#include <QPaintDevice>

#include <memory>

namespace coppice {

/// A paint device that keeps what is painted as shapes. So a slide has the very layout of the screen and the images,
/// and a new picture needs no code of its own. Like SVG, it ignores clipping.
class ShapeRecorder : public QPaintDevice, public ShapeTaker {
public:
    explicit ShapeRecorder(QSizeF size);
    ~ShapeRecorder() override;
    Q_DISABLE_COPY_MOVE(ShapeRecorder)

    /// From the back to the front.
    std::vector<SlideShape> shapes() const;
    /// In the painter's pixels.
    void addTable(TableShape table);

    QPaintEngine* paintEngine() const override;
    void addLabel(LabelShape label) override;
    void beginCard(int id, const QRectF& box) override;
    void beginConnector(int from, int to, const QPolygonF& corners) override;
    void beginTable() override;
    ChartShape& beginChart(bool isNew) override;
    void endShape() override;

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;
    enum class Within : std::uint8_t { Nothing, Card, Connector, Table, Chart };
    struct Scope {
        Within kind;
        /// A position in `shapes_`.
        std::size_t shape;
    };

    QTransform transform() const;
    void add(const FigureShape& figure);
    /// The figure that a label belongs in, or null.
    FigureShape* hostOf(const LabelShape& label);

    QSizeF size_;
    std::unique_ptr<Engine> engine_;
    std::vector<SlideShape> shapes_;
    std::vector<Scope> scopes_ = {{Within::Nothing, 0}};
    std::vector<LabelShape> cells_;
    /// The strokes that each chart replaces, by its position in `shapes_`.
    std::map<std::size_t, std::vector<FigureShape>> replaced_;
};

} // namespace coppice
