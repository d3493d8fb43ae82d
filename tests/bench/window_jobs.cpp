#include "tests/bench/bench.h"
#include "tests/driver/window_driver.h"
#include "tests/support/tables.h"
#include "ui/widgets/histogram.h"
#include "ui/window/appearance.h"

#include <QApplication>
#include <QSlider>

namespace coppice::bench {
namespace {

using test::WindowDriver;

/// Reports the median time from an input to the frame that shows its effect, which has come once `shown` holds.
void timeResponse(const WindowDriver& driver, const QString& name, const std::function<void(int)>& input,
                  const std::function<bool()>& shown = {}) {
    std::vector<double> times;
    for (int round = 0; round < 15; ++round) {
        times.push_back(secondsFor([&] {
            input(round);
            do
                QApplication::processEvents(shown && !shown() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
            while (shown && !shown());
            QApplication::processEvents();
        }));
        driver.settle();
    }
    std::ranges::sort(times);
    report(name, times[times.size() / 2]);
}

void sendMove(QWidget* widget, QPoint position, Qt::MouseButtons buttons) {
    QMouseEvent move(QEvent::MouseMove, position, widget->mapToGlobal(position), Qt::NoButton, buttons, {});
    QApplication::sendEvent(widget, &move);
}

void timeDrag(const WindowDriver& driver, const QString& name, QWidget* widget, QPoint from) {
    QTest::mousePress(widget, Qt::LeftButton, {}, from);
    timeResponse(driver, name, [&](int round) { sendMove(widget, from + QPoint(6 + 2 * round, 0), Qt::LeftButton); });
    QTest::mouseRelease(widget, Qt::LeftButton, {}, from);
    driver.settle();
}

void timeEditing(const WindowDriver& driver) {
    Document& document = driver.document();
    const auto idle = [&] { return !document.work().busy(); };
    const auto select = [&](int round) { driver.focus().selectNode(1 - round % 2); };
    timeResponse(driver, "select a node", select);
    bool listed = false;
    const QObject listener;
    QObject::connect(driver.find<QAbstractItemView>("candidates")->model(), &QAbstractItemModel::rowsInserted,
                     &listener, [&] { listed = true; });
    timeResponse(
        driver, "candidates of the root",
        [&](int) {
            listed = false;
            driver.focus().selectNode(0);
        },
        [&] {
            if (listed && driver.focus().node() == 0)
                QTimer::singleShot(0, &listener, [&] { driver.focus().selectNode(document.tree()->size() - 1); });
            return listed;
        });
    auto* slider = driver.find<QSlider>("leaves");
    timeResponse(driver, "slider step", [&](int) { QTest::keyClick(slider, Qt::Key_Right); }, idle);
    driver.focus().selectNode(0);
    driver.settle();
    auto* histogram = driver.find<Histogram>("splitHistogram");
    timeDrag(driver, "threshold drag", histogram,
             {static_cast<int>(histogram->positionOf(document.tree()->nodes[0].split.threshold)), 50});
    timeResponse(
        driver, "committed edit of the root",
        [&](int round) { QTest::keyClick(histogram, round % 2 == 0 ? Qt::Key_Left : Qt::Key_Right); }, idle);
}

void timeEditingAPolicy(const WindowDriver& driver) {
    Document& document = driver.document();
    driver.showTab("Segments");
    driver.choose("segmentAmount", "x13");
    driver.click("decideByCutoffButton");
    driver.click("assignDecisions");
    driver.showTab("Validate");
    driver.showTab("Tree");
    driver.focus().selectNode(0);
    driver.settle();
    auto* histogram = driver.find<Histogram>("splitHistogram");
    timeResponse(
        driver, "the same with an amount and decisions, Segments and Validate opened",
        [&](int round) { QTest::keyClick(histogram, round % 2 == 0 ? Qt::Key_Left : Qt::Key_Right); },
        [&] { return !document.work().busy(); });
}

void timePanning(const WindowDriver& driver) {
    Settings settings = driver.document().settings();
    settings.tree = {.maxDepth = 14, .minLeaf = 1, .prune = false};
    driver.document().setSettings(settings);
    driver.document().train(Training::Afresh);
    driver.settle();
    TreeView& view = driver.treeView();
    view.showToDepth(14);
    const QString nodes = countText(view.diagram()->cards().size());
    for (const double zoom : {view.zoom(), 0.05, 0.25, 0.5, 1.0}) {
        view.zoomBy(zoom / view.zoom());
        view.ensureVisible(view.diagram()->cards()[view.diagram()->cards().size() / 2].node, false);
        timeDrag(driver, QStringLiteral("pan %1 nodes at %2").arg(nodes, percentText(zoom, 0)), &view, {5, 5});
    }
}

void timeChart(const WindowDriver& driver) {
    // The table's values are rounded, so they are nudged apart to give a million distinct scores.
    auto table = std::make_shared<Table>(*driver.document().table());
    auto score = std::make_shared<Column>(*table->columns.front());
    score->name = "score";
    for (std::size_t row = 0; row < score->numbers.size(); ++row)
        score->numbers[row] += 1e-11 * static_cast<double>(row);
    table->columns.push_back(score);
    const Settings settings = test::asScore({}, {"score"});
    driver.document().open(Document::Opened({table, settings, nullptr}));
    driver.click("trainButton");
    auto* chart = driver.find<ChartView>("chart");
    timeResponse(driver, "hover the chart", [&](int round) { sendMove(chart, {200 + 9 * round, 200}, {}); });
    timeDrag(driver, "drag the cut-off", chart, chart->chart()->positionAt(driver.focus().cutoff()).toPoint());
}

} // namespace

void timeScorecard(const QString& path) {
    const WindowDriver driver;
    driver.drop(path);
    driver.click("trainButton");
    driver.addModel("Scorecard");
    driver.showTab("Scorecard");
    const auto idle = [&] { return !driver.document().work().busy(); };
    auto* list = driver.find<QAbstractItemView>("characteristics");
    auto* histogram = driver.find<Histogram>("binHistogram");
    timeResponse(
        driver, "move an edge of a scorecard",
        [&](int round) { QTest::keyClick(histogram, round % 2 == 0 ? Qt::Key_Left : Qt::Key_Right); }, idle);
    timeResponse(driver, "tick a characteristic", [&](int) { QTest::keyClick(list, Qt::Key_Space); }, idle);
}

void timeModels(const QString& path) {
    constexpr int models = 10;
    const WindowDriver driver;
    Document& document = driver.document();
    driver.drop(path);
    driver.click("trainButton");
    const QStringList features = document.analysis()->experiment->featureNames();
    for (int model = 1; model < models; ++model) {
        ModelSettings settings = document.settings().model();
        settings.ignored = {features[model]};
        document.addModel(settings);
        driver.settle();
    }
    for (const char* tab : {"Tree", "CAP", "Segments", "Compare"}) {
        driver.showTab(tab);
        timeResponse(driver, QStringLiteral("switch among ten trees, in %1").arg(tab),
                     [&](int round) { document.selectModel(round % models); });
    }
    driver.showTab("Tree");
    auto* slider = driver.find<QSlider>("leaves");
    timeResponse(
        driver, "slider step among ten trees",
        [&](int round) { QTest::keyClick(slider, round % 2 == 0 ? Qt::Key_Left : Qt::Key_Right); },
        [&] { return !document.work().busy(); });
}

void timeWindow(const QString& path) {
    const WindowDriver driver;
    driver.drop(path);
    driver.click("trainButton");
    timeEditing(driver);
    timeEditingAPolicy(driver);
    timePanning(driver);
    timeChart(driver);
}

void showWindow() {
    applyAppearance(Appearance::System);
    MainWindow window;
    window.show();
    if (QTest::qWaitForWindowExposed(&window))
        window.repaint();
    report("shown", 0);
}

} // namespace coppice::bench
