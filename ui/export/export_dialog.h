#pragma once

#include "ui/document/focus.h"
#include "ui/export/export_preview.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace coppice {

/// Every way to take a result away, with a preview.
class ExportDialog : public QDialog {
    Q_OBJECT
public:
    ExportDialog(Document& document, const Focus& focus, const QString& subject, QWidget* parent);

private:
    QWidget* buildForm();
    QWidget* buildOffer();
    ExportRequest request() const;
    ImageSize chosenSize() const;
    void changeSubject();
    void changeFormat();
    void refresh();
    void showMeasures(const QString& title, const ImageSize& size);
    void save();

    Document& document_;
    /// What the window showed when the dialog opened.
    ExportRequest shown_;
    QFormLayout* form_ = nullptr;
    QComboBox *subject_, *format_, *preset_, *dialect_;
    QLineEdit *title_, *sqlTable_, *path_;
    QSpinBox *width_, *height_, *dpi_, *depth_;
    QCheckBox* footer_;
    QLabel* measures_;
    QWidget* offer_ = nullptr;
    QPushButton *copy_, *save_;
    ExportPreview* preview_;
    /// The file dialog has already asked about replacing this.
    QString confirmedPath_;
    /// The analyst chose the file's name, so a change of subject leaves it alone.
    bool named_ = false;
};

} // namespace coppice
