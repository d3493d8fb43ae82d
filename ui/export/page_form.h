#pragma once

#include "ui/document/focus.h"
#include "ui/export/export_jobs.h"
#include "ui/export/report_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace coppice {

/// An export's format, page and titles. The choices live in the Focus, which remembers them.
class PageForm : public QWidget {
    Q_OBJECT
public:
    PageForm(const Document& document, Focus& focus);

    void setSubject(const Export& subject);
    ExportRequest request() const;
    /// Says how large the export and its text are, and offers what would mend them. False if a PNG cannot hold it.
    bool showMeasures(const std::vector<Picture>& pages, const ImageSize& size);

Q_SIGNALS:
    void changed();

private:
    void buildForm();
    QWidget* buildOffer();
    void store();
    void showRows();
    void showCaptions();
    void showSlideMeasures(const std::vector<Picture>& slides, const ExportRequest& chosen);

    const Document& document_;
    Focus& focus_;
    const Export* subject_ = nullptr;
    QFormLayout* form_;
    ReportForm* report_ = nullptr;
    QComboBox *format_, *page_, *layout_, *dialect_;
    QSpinBox *width_, *height_, *dpi_, *depth_, *leaves_;
    QWidget *ownSize_, *limits_, *template_ = nullptr, *offer_ = nullptr;
    QCheckBox* morePages_;
    QLineEdit *title_, *subtitle_, *sqlTable_;
    QLabel *measures_, *problem_;
    QPushButton *fewer_, *cut_, *vector_;
    Jobs jobs_;
};

} // namespace coppice
