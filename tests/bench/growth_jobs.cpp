#include "tests/bench/bench.h"
#include "tests/driver/window_driver.h"

#include <QTabBar>

#include <ctime>

namespace coppice::bench {
namespace {

double processorSecondsFor(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

} // namespace

void timeTabs(const QString& path) {
    const test::WindowDriver driver;
    report("open in the window", processorSecondsFor([&] { driver.drop(path); }));
    const auto* tabs = driver.find<QTabBar>("tabs");
    for (int index = 0; index < tabs->count(); ++index)
        report(tabs->tabText(index) + " tab", processorSecondsFor([&] {
                   driver.showTab(tabs->tabText(index));
                   driver.window().repaint();
               }));
    driver.showTab("Tree");
    driver.focus().selectNode(driver.document().tree()->size() - 1);
    report("edit the last node", processorSecondsFor([&] {
               driver.document().editTree(
                   "Name", driver.focus().node(),
                   [](const TreeEditor& editor, int node, Progress&) { return editor.rename(node, "Last"); });
               driver.settle();
           }));
    report("untick the features", processorSecondsFor([&] { driver.click("tickAll"); }));
}

void measureUndo(const QString& path) {
    const test::WindowDriver driver;
    Document& document = driver.document();
    driver.drop(path);
    Settings settings = document.settings();
    settings.tree = {.maxDepth = 10, .minLeaf = 1, .prune = false};
    document.setSettings(settings);
    driver.click("trainButton");
    const auto edit = [&](int number) {
        document.editTree("Name", 0, [number](const TreeEditor& editor, int node, Progress&) {
            return editor.rename(node, QString::number(number));
        });
        driver.settle();
    };
    edit(0);
    const std::int64_t spare = spareMemory();
    for (int number = 1; number <= 200; ++number)
        edit(number);
    report("200 edits", static_cast<double>(spare - spareMemory()));
    report("table",
           static_cast<double>(document.table()->rowCount()) * document.table()->columnCount() * sizeof(double));
    double slowest = 0;
    for (int step = 0; step < 200; ++step)
        slowest = std::max(slowest, secondsFor([&] {
                               document.undo();
                               driver.settle();
                           }));
    report("undo", slowest);
}

} // namespace coppice::bench
