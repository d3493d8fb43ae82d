#pragma once

#include "ui/document/focus.h"
#include "ui/drawing/chart/importance_chart.h"
#include "ui/widgets/picture_view.h"

#include <QComboBox>
#include <QLabel>

namespace coppice {

/// Which features the models rely on. Permutation importance is worked out only while it is asked for and in sight.
class ImportanceView : public QWidget {
    Q_OBJECT

public:
    ImportanceView(Document& document, const Focus& focus);

    /// Null while there is none.
    const ImportanceChart* chart() const { return chart_ ? &*chart_ : nullptr; }
    /// The key of the export that matches the view.
    QString subjectInView() const { return measure_->currentData().toString(); }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showChart(std::optional<ImportanceChart> chart);

    Document& document_;
    const Focus& focus_;
    QComboBox* measure_;
    QLabel* meaning_;
    PictureView* bars_;
    std::optional<ImportanceChart> chart_;
    /// What the chart is, or is being, made from.
    std::weak_ptr<const Analysis> asked_;
};

} // namespace coppice
