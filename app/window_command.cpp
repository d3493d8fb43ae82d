#include "app/commands.h"
#include "core/formats/text/command_line.h"
#include "core/sources/source.h"
#include "ui/window/appearance.h"
#include "ui/window/main_window.h"
#include "ui/window/translations.h"

#include <QApplication>
#include <QSettings>

namespace coppice {
namespace {

bool hasDisplay() {
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

} // namespace

int runWindow(const Arguments& arguments, char** words) {
    if (!hasDisplay())
        throw Error(
            tr("There is no display, so the window cannot open. This command makes the same pictures without one:\n\n"
               "  %1 train %2 --target COLUMN --tree-image tree.png --cap-image cap.png")
                .arg(QString::fromLocal8Bit(words[0]),
                     arguments.table.isEmpty() ? QStringLiteral("TABLE.csv") : shellWord(arguments.table)));
    Progress unwatched;
    std::optional<Source> piped =
        arguments.table == "-" ? std::optional(Source::fromFile("-", unwatched)) : std::nullopt;
    int count = 1;
    const QApplication application(count, words);
    QApplication::setDesktopFileName(QStringLiteral("io.coppice.Coppice"));
    const Translations translations(QLocale::system());
    applyAppearance(savedAppearance());
    int status = 0;
    {
        MainWindow window;
        window.show();
        window.files().offerRecovery();
        if (piped)
            window.files().openBytes(piped->path(), QByteArrayView(piped->bytes()).toByteArray());
        else if (!arguments.table.isEmpty())
            window.files().open(arguments.table);
        piped.reset();
        status = QApplication::exec();
    }
    // Work can hang on a pipe or a network folder, and nobody waits for its result any more.
    constexpr int graceMilliseconds = 1500;
    if (!Jobs::waitForAll(graceMilliseconds)) {
        QSettings().sync();
        std::_Exit(status);
    }
    return status;
}

} // namespace coppice
