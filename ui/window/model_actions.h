#pragma once

#include "ui/document/focus.h"
#include "ui/window/banner.h"

namespace coppice {

/// What the Model menu does to the analysis as a whole.
class ModelActions : public QObject {
    Q_OBJECT
public:
    ModelActions(Document& document, Focus& focus, Banner& banner, QWidget* window);

    /// Asks first if it would drop edits or references.
    void train(const std::function<void()>& then = {});
    /// For whatever makes a list, scores or an export. If the results are stale, it asks whether to train first.
    void withResults(const std::function<void()>& act);
    /// Asks for a table. If it has the target, the models are judged on it; either way its scores can be saved.
    void scoreTable();
    /// Opens the dialog that saves rows as a ranked list.
    void saveRows(RowScope scope, const QString& decision = {});

Q_SIGNALS:
    void trained();
    /// There are new figures to compare.
    void compared();

private:
    struct ScoringJob;

    void openList(RowScope scope, const QString& decision);
    void readNewData(const QString& path, const ImportOptions& options);
    /// `rows` is how many the table has, if that is known.
    void saveScores(const QString& path, const ImportOptions& options, std::int64_t rows = 0);
    void writeScores(const ScoringJob& job);

    Document& document_;
    Focus& focus_;
    Banner& banner_;
    QWidget* window_;
};

} // namespace coppice
