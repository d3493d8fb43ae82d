#include "core/base/worker.h"
#include "tests/bench/bench.h"
#include "tests/driver/window_driver.h"

#include <QApplication>
#include <QElapsedTimer>

#include <cstdio>

namespace coppice::bench {

double secondsFor(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

void report(const QString& name, double seconds) {
    std::puts(qPrintable(name + '\t' + QString::number(seconds)));
    std::fflush(stdout);
}

} // namespace coppice::bench

int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    using namespace coppice::bench;
    const coppice::test::PrivateHome home;
    const QApplication application(count, words);
    const QStringList arguments = QApplication::arguments();
    const QString path = arguments.value(2);
    const QMap<QString, std::function<void()>> jobs = {
        {"generate", [&] { generate(arguments.value(3), arguments.value(4).toInt(), path); }},
        {"scoring", [&] { timeScoring(path); }},
        {"cap", timeCap},
        {"validation", [&] { timeValidation(path); }},
        {"deciding", [&] { timeDeciding(path); }},
        {"cancel", [&] { timeCancel(path); }},
        {"window", [&] { timeWindow(path); }},
        {"models", [&] { timeModels(path); }},
        {"scorecard", [&] { timeScorecard(path); }},
        {"tabs", [&] { timeTabs(path); }},
        {"undo", [&] { measureUndo(path); }},
        {"startup", showWindow}};
    if (!jobs.contains(arguments.value(1)))
        return 2;
    jobs[arguments.value(1)]();
    return 0;
}
