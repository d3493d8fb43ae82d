#include "core/base/worker.h"
#include "core/formats/project/project.h"
#include "tests/support/shaping.h"
#include "tests/support/tables.h"

#include <QCoreApplication>

/// Edits the tree of the project that it is given, as only the window otherwise can.
int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    using namespace coppice;
    const QCoreApplication application(count, words);
    const QString path = QCoreApplication::arguments().value(1);
    Project project = loadProject(path, test::unwatched());
    project.analysis = test::shapedByHand(project.analysis);
    saveProject(path, project, test::unwatched());
}
