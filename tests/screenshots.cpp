#include "tests/driver/window_driver.h"

#include "core/base/worker.h"
#include "ui/widgets/chart_view.h"

#include <QApplication>
#include <QDir>

/// Drives the real window on the synthetic samples, and saves the manual's pictures in the folder that it is given.
int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    using namespace coppice;
    const test::PrivateHome home;
    const QApplication application(count, words);
    const QDir folder(QApplication::arguments().value(1));
    const test::WindowDriver driver({1440, 900});
    bool saved = folder.mkpath(".");
    const auto shoot = [&](const char* name) {
        driver.settle();
        saved = driver.window().grab().save(folder.filePath(name)) && saved;
    };

    driver.openLoans();
    driver.click(&driver.treeView(), driver.cardCentre(driver.document().tree()->children(0).back()));
    shoot("tree.png");
    driver.addModel("Random forest");
    driver.click("trainButton");
    driver.showTab("CAP");
    driver.click("showTraining");
    driver.type(driver.find("gain"), "900");
    driver.type(driver.find("cost"), "200");
    driver.press(driver.find("chart"), Qt::Key_Right, Qt::ShiftModifier);
    shoot("cap.png");

    driver.document().markSaved(driver.document().project(), {});
    driver.window().files().openSample(sampleTables().at(1));
    driver.settle();
    driver.showTab("Segments");
    driver.click("decideByCutoffButton");
    driver.click("assignDecisions");
    shoot("segments.png");
    driver.showTab("Validate");
    driver.showTab("Calibration", "validateViews");
    shoot("validate.png");
    driver.showTab("Tree");
    driver.click(&driver.treeView(), driver.cardCentre(driver.document().tree()->children(0).back()));
    shoot("policy.png");
    return saved ? 0 : 1;
}
