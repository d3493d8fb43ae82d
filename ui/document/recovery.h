#pragma once

#include "ui/document/document.h"

#include <QLockFile>

namespace coppice {

/// Keeps a copy of unsaved work, which a crash leaves behind for the next start to find.
class Recovery : public QObject {
    Q_OBJECT
public:
    explicit Recovery(Document& document);
    /// A clean exit removes the copy.
    ~Recovery() override;

    /// Copies whose program is no longer running, newest first.
    static QStringList abandonedCopies();
    /// Takes over an abandoned copy that has just been opened, so that it lasts until the work is saved or discarded.
    void adopt(const QString& copy);
    void discardCopy();

private:
    void schedule();
    void writeCopy();

    Document& document_;
    QString path_;
    QLockFile lock_;
    QTimer timer_;
    Jobs jobs_;
};

} // namespace coppice
