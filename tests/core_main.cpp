#include "core/base/worker.h"
#include "tests/support/suites.h"

int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    const QCoreApplication application(count, words);
    return coppice::test::runSuite(QCoreApplication::arguments());
}
