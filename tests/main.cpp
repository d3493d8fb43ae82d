#include "tests/support/suites.h"
#include "tests/support/window_driver.h"

#include <QApplication>

/// Runs the suite that the first argument names. The other arguments are Qt Test's.
int main(int count, char** words) {
    const coppice::test::PrivateHome home;
    const QApplication application(count, words);
    QStringList arguments = QApplication::arguments();
    const QString name = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!coppice::test::suites().contains(name)) {
        qWarning().noquote() << "Name one of:" << coppice::test::suites().keys().join(' ');
        return 2;
    }
    const int failures = QTest::qExec(coppice::test::suites().value(name)().get(), arguments);
    coppice::Jobs::waitForAll(-1);
    return failures;
}
