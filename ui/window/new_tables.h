#pragma once

#include "core/analysis/monitoring/column_matches.h"
#include "ui/document/document.h"
#include "ui/window/banner.h"

namespace coppice {

/// Adds tables to the history as one step. They are read in turn, with a question where one needs import options or
/// has a column under another name. One that cannot be used is left out, and the rest are added.
class NewTableActions : public QObject {
    Q_OBJECT
public:
    NewTableActions(Document& document, Banner& banner, QWidget* window);

    void choose();
    void add(const QStringList& paths);

Q_SIGNALS:
    void added();

private:
    struct Batch;
    using BatchPtr = std::shared_ptr<Batch>;

    void readNext(const BatchPtr& batch);
    void read(const BatchPtr& batch, const QString& path, const ImportOptions& options, const ColumnMatches& matches,
              bool mayAsk);
    void askForMatches(const BatchPtr& batch, const QString& path, const ImportOptions& options,
                       const Unmatched& unmatched);
    void askForOptions(const BatchPtr& batch, const QString& path, const ImportOptions& options,
                       const QString& problem);
    void commit(const BatchPtr& batch);

    Document& document_;
    Banner& banner_;
    QWidget* window_;
};

} // namespace coppice
