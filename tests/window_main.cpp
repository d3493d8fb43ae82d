#include "core/base/worker.h"
#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"

#include <QApplication>

int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    const coppice::test::PrivateHome home;
    const QApplication application(count, words);
    const int failures = coppice::test::runSuite(QApplication::arguments());
    coppice::Jobs::waitForAll(-1);
    return failures;
}
