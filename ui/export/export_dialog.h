#pragma once

#include "ui/export/export_preview.h"
#include "ui/export/page_form.h"
#include "ui/export/style_editor.h"

#include <QDialog>
#include <QTabBar>

namespace coppice {

/// Every way to take a result away, and the style of pictures, with a preview.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    ExportDialog(Document& document, Focus& focus, const QString& subject, QWidget* parent);

    void showStyle() { tabs_->setCurrentIndex(1); }

private:
    QWidget* buildSide();
    void changeSubject();
    void suggestPath();
    void refresh();
    void browse();
    void save();

    Document& document_;
    QComboBox* subject_;
    QTabBar* tabs_;
    PageForm* form_;
    StyleEditor* style_;
    ExportPreview* preview_;
    QSpinBox* shownPage_;
    QLineEdit* path_;
    QPushButton *copy_, *save_;
    /// The subject and format that the path was suggested for.
    std::pair<const Export*, QString> suggestedFor_;
    /// The file dialog has already asked about replacing this.
    QString confirmedPath_;
    /// The analyst chose the file's name, so a change of subject leaves it alone.
    bool named_ = false;
};

} // namespace coppice
