#include "app/command_support.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/parallel.h"
#include "core/base/system.h"
#include "core/base/worker.h"
#include "core/sources/database/database_address.h"

#include <QApplication>
#include <QLoggingCategory>

namespace coppice {
namespace {

void runCommand(const Arguments& arguments, char** words) {
    int count = 1;
    std::unique_ptr<QCoreApplication> application;
    if (arguments.exporting.subject || !arguments.treeImage.isEmpty() || !arguments.capImage.isEmpty() ||
        !arguments.logo.isEmpty()) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        // Standard error is for notes, not for Qt's remarks on a desktop that the commands don't use.
        QLoggingCategory::setFilterRules(QStringLiteral("*.warning=false"));
        application = std::make_unique<QApplication>(count, words);
    }
    checkOutputs(arguments);
    Progress progress;
    const ProgressLine line(progress);
    arguments.command(arguments, progress);
}

int run(int count, char** words) {
    const std::variant<Arguments, int> parsed = parseArguments(count, words);
    if (const int* status = std::get_if<int>(&parsed))
        return *status;
    const auto& arguments = std::get<Arguments>(parsed);
    const std::shared_ptr<void> threadLimit = arguments.threads > 0 ? limitThreads(arguments.threads) : nullptr;
    QCoreApplication::setOrganizationName(QStringLiteral("coppice"));
    QCoreApplication::setApplicationName(QStringLiteral("coppice"));
    QCoreApplication::setApplicationVersion(QStringLiteral(COPPICE_VERSION));
    surviveFileSizeLimit();
    for (const QString& table : arguments.tables())
        if (isServerAddress(table))
            permitConnection(table);
    if (!arguments.command)
        return runWindow(arguments, words);
    runCommand(arguments, words);
    return 0;
}

} // namespace
} // namespace coppice

int main(int count, char** words) {
    coppice::serveIfWorker(count, words);
    try {
        return coppice::run(count, words);
    } catch (const std::exception&) {
        const coppice::Error error = coppice::currentError();
        coppice::printError(error.message());
        return error.kind() == coppice::Error::Kind::Usage ? 2 : 1;
    }
}
