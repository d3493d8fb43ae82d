#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace coppice {

/// While the results lag behind the set-up, it says so beside a Train button, and dims the panels that show them.
class StaleNotice : public QWidget {
    Q_OBJECT
public:
    StaleNotice(const Document& document, QAction* train);

    /// The panel is dimmed along with all that it holds, and can still be used.
    void dim(QWidget* panel);

private:
    void refresh();

    const Document& document_;
    std::vector<QWidget*> veils_;
};

} // namespace coppice
