#pragma once

#include <QPainter>

#include <functional>
#include <map>
#include <set>

/// What a painter can say about its strokes, so that a slide has cards, charts and tables in their place. It changes
/// nothing on screen or in an image, and whatever is not described still reaches a slide, as plain shapes and text.
namespace coppice {

/// One line of text.
struct LabelShape {
    QString text;
    /// The room that it was given, and the width that it takes there.
    QRectF box;
    double width = 0;
    Qt::Alignment alignment = Qt::AlignLeft;
    double pixels = 12;
    bool isBold = false;
    QColor colour = {};

    /// Where it starts, ends or is centred, as it is aligned.
    double anchor() const {
        return alignment.testFlag(Qt::AlignRight)     ? box.right()
               : alignment.testFlag(Qt::AlignHCenter) ? box.center().x()
                                                      : box.left();
    }
};

struct SeriesShape {
    enum class Kind : std::uint8_t { Line, Dots, Squares, Bars };

    Kind kind = Kind::Line;
    QString name = {};
    /// `xs` is empty in a chart of categories. NaN leaves a gap.
    std::vector<double> xs = {};
    std::vector<double> ys = {};
    QPen pen = Qt::NoPen;
    QColor fill = {};
    /// The width of a dot or square, in pixels.
    double markSize = 0;
    /// Of the points that differ from the rest.
    std::map<int, QColor> ownFills = {};
    /// The points to which no line comes from the one before.
    std::set<int> unjoined = {};
    /// The ends of each point's interval, if there are any.
    std::vector<double> lows = {};
    std::vector<double> highs = {};
    /// The numberFormat() of a figure at each point; empty for none.
    QString figures = {};

    static SeriesShape through(const QPolygonF& points, SeriesShape series);
};

struct AxisShape {
    double low = 0;
    double high = 1;
    double step = 1;
    bool isShare = false;
    QString title = {};
    bool isLabelled = true;
    /// Excel's, for its labels; empty for as many decimals as its steps have.
    QString format = {};
};

/// Places are in the painter's pixels.
struct ChartShape {
    /// The whole, and the part between the axes.
    QRectF box = {};
    QRectF area = {};
    AxisShape across = {};
    AxisShape up = {};
    /// If there are any, they stand across in place of numbers.
    QStringList categories = {};
    /// If not 0, only every so many of them are labelled: on one line, which rises by so many degrees.
    int labelEvery = 0;
    double labelSlant = 0;
    /// The categories run down, and their bars to the right.
    bool isSideways = false;
    /// How much of a category's room its bars take.
    double barShare = 0.7;
    /// The middle of the upright title has this x, and that of the other this y.
    QPointF titlesAt = {};
    /// Null for none. It lists the series of these names, in this order.
    QRectF legend = {};
    QStringList legendNames = {};
    std::vector<SeriesShape> series = {};
    /// Filled, behind the series.
    std::vector<std::pair<QPolygonF, QColor>> shades = {};
};

/// Excel's format for so many decimals.
QString numberFormat(int decimals, bool isShare = false);

/// A paint device that is told what the strokes mean.
class ShapeTaker {
public:
    ShapeTaker() = default;
    virtual ~ShapeTaker() = default;
    Q_DISABLE_COPY_MOVE(ShapeTaker)

    /// Null on screen and in images.
    static ShapeTaker* of(const QPainter& painter) { return dynamic_cast<ShapeTaker*>(painter.device()); }

    virtual void addLabel(LabelShape label) = 0;
    virtual void beginCard(int id, const QRectF& box) = 0;
    virtual void beginConnector(int from, int to, const QPolygonF& corners) = 0;
    virtual void beginTable() = 0;
    /// Goes on with the latest chart, unless it `isNew`.
    virtual ChartShape& beginChart(bool isNew) = 0;
    /// Of what was begun last.
    virtual void endShape() = 0;
};

/// What is painted while it lives belongs to one shape.
class [[nodiscard]] ShapeScope {
public:
    using Describe = std::function<void(ChartShape&)>;

    /// It moves as one, and its text is that of the figure which fills `box`.
    static ShapeScope card(QPainter& painter, int id, const QRectF& box);
    /// A stroke between two cards, which stays attached to them.
    static ShapeScope connector(QPainter& painter, int from, int to, const QPolygonF& corners);
    /// Labels whose boxes stand in rows and columns. The fills behind them become the cells'.
    static ShapeScope table(QPainter& painter);
    /// Strokes that a chart replaces, if it gets any series. `describe` is called only for a slide.
    static ShapeScope chart(QPainter& painter, const Describe& describe);
    /// More strokes of the latest chart.
    static ShapeScope chartPart(QPainter& painter, const Describe& describe = {});

    /// Says nothing.
    ShapeScope() = default;
    ~ShapeScope();
    Q_DISABLE_COPY_MOVE(ShapeScope)

private:
    ShapeScope(QPainter& painter, const std::function<void(ShapeTaker&)>& begin);

    ShapeTaker* taker_ = nullptr;
};

} // namespace coppice
