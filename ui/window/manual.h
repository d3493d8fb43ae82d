#pragma once

#include <QDialog>

class QLineEdit;
class QTextBrowser;

namespace coppice {

/// The pages of `docs`, from the program's own resources, with a search over all of them.
class Manual : public QDialog {
    Q_OBJECT
public:
    /// Opens the window's manual, or brings it to the front.
    static void showFor(QWidget* window);

private:
    explicit Manual(QWidget* parent);

    void openPage(const QString& name);
    /// Goes on in this page, and then in the following ones.
    void findNext();

    QString folder_;
    QTextBrowser* browser_;
    QLineEdit* search_;
};

} // namespace coppice
