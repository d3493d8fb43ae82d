#include "tests/support/suites.h"

int main(int count, char** words) {
    const QCoreApplication application(count, words);
    return coppice::test::runSuite(QCoreApplication::arguments());
}
