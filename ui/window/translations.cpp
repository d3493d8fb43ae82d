#include "ui/window/translations.h"

#include "core/base/language.h"

#include <QFileInfo>
#include <QGuiApplication>
#include <QLibraryInfo>
#include <QStandardPaths>

namespace coppice {
namespace {

/// The user's own folder first, then the system's, then the one that an unpacked copy carries.
QStringList translationFolders() {
    const QString folder = QStringLiteral("coppice/translations");
    return QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, folder, QStandardPaths::LocateDirectory)
           << QCoreApplication::applicationDirPath() + "/../share/" + folder;
}

} // namespace

Translations::Translations(const QLocale& locale) {
    setShownLocale(locale);
    QLocale::setDefault(locale);
    for (const QString& folder : translationFolders()) {
        if (ours_.load(locale, "coppice", "_", folder)) {
            QCoreApplication::installTranslator(&ours_);
            break;
        }
    }
    // The last one installed is asked first, so Qt words its own buttons.
    if (qts_.load(locale, "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&qts_);
    // Trees and charts read from left to right, whatever Qt's translation asks for.
    QGuiApplication::setLayoutDirection(Qt::LeftToRight);
}

Translations::~Translations() {
    setShownLocale(QLocale::c());
    QLocale::setDefault(QLocale::system());
}

QString Translations::manualFolder() {
    const QString language = QLocale::languageToCode(QLocale().language());
    for (const QString& folder : translationFolders())
        if (const QFileInfo manual(folder + "/manual_" + language); manual.isDir())
            return manual.filePath();
    return QStringLiteral(":/docs");
}

QString Translations::Ours::translate(const char* /*context*/, const char* text, const char* note, int count) const {
    return ForMachines::isActive() ? QString() : QTranslator::translate("", text, note, count);
}

} // namespace coppice
