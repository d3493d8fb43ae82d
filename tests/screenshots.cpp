#include "tests/driver/window_driver.h"

#include "core/base/worker.h"
#include "core/tree/conditions.h"

#include <QApplication>
#include <QDir>
#include <QTreeWidget>

/// Drives the real window on the synthetic samples, and saves the manual's pictures in the folder that it is given.
int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    using namespace coppice;
    const test::PrivateHome home;
    const QApplication application(count, words);
    const QDir folder(QApplication::arguments().value(1));
    const test::WindowDriver driver({1366, 768});
    bool saved = folder.mkpath(".");
    const auto shoot = [&](const char* name) {
        driver.settle();
        saved = driver.window().grab().save(folder.filePath(name)) && saved;
    };

    const auto fill = [&](const char* id, const QString& text) {
        driver.type(driver.find(id), text);
        driver.press(driver.find(id), Qt::Key_Return);
    };

    shoot("welcome.png");
    driver.openLoans(TreeMethod::Guided);
    driver.showTab("Data");
    shoot("data.png");
    driver.showTab("Tree");
    const TreePtr tree = driver.document().tree();
    for (int node = 1; node < tree->size(); ++node)
        if (tree->nodes[node].isLeaf() && branchText(*tree, node).startsWith("Debt ratio > 42"))
            driver.focus().selectNode(node);
    shoot("tree.png");

    driver.addModel("Random forest");
    driver.showModel("Decision tree");
    driver.showTab("CAP");
    shoot("cap.png");

    driver.showTab("Compare");
    driver.showTab("Decisions", "compareViews");
    fill("valueTerm1Text", "Amount");
    fill("valueTerm2Text", "10%");
    fill("valueTerm3Text", "60%");
    driver.choose("champion", "A rule");
    fill("championRule", "\"Bureau score\" < 660");
    driver.click("matchRate");
    shoot("decisions.png");

    driver.addModel("Scorecard");
    driver.showTab("Scorecard");
    auto* characteristics = driver.find<QTreeWidget>("characteristics");
    const QTreeWidgetItem* debtRatio = characteristics->findItems("Debt ratio", Qt::MatchExactly).at(0);
    driver.click(characteristics->viewport(), characteristics->visualItemRect(debtRatio).center());
    shoot("scorecard.png");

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
