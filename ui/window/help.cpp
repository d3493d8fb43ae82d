#include "ui/window/help.h"

#include "core/base/text.h"

#include <QApplication>
#include <QMessageBox>

namespace coppice {

void showAbout(QWidget* parent) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("About Coppice"),
                                tr("Coppice %1\nDecision trees and CAP charts for analysts.\n\nFree software under the "
                                   "GNU General Public License, version 3, "
                                   "with no warranty. It is built with Qt %2, oneTBB, libcsv, Expat, libarchive, zlib, "
                                   "libgsf, ReadStat, Nettle, Eigen, Boost, LIBSVM and CLI11.")
                                    .arg(QApplication::applicationVersion(), qVersion()),
                                QMessageBox::Close, parent);
    box->setIconPixmap(QApplication::windowIcon().pixmap(56));
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace coppice
