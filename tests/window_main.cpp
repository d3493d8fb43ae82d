#include "tests/driver/window_driver.h"
#include "tests/support/suites.h"

#include <QApplication>

int main(int count, char** words) {
    const coppice::test::PrivateHome home;
    const QApplication application(count, words);
    const int failures = coppice::test::runSuite(QApplication::arguments());
    coppice::Jobs::waitForAll(-1);
    return failures;
}
