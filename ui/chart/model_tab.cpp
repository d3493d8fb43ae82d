#include "ui/chart/model_tab.h"

#include "core/analysis/learners/learner.h"
#include "ui/drawing/text_drawing.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"

namespace coppice {

ModelTab::ModelTab(Document& document, Focus& focus) {
    QLabel* title = makeLabel({}, TextStyle::Title, "modelTitle");
    QLabel* meaning = makeLabel({}, TextStyle::Muted, "modelMeaning");
    auto* picture = new PictureView;
    picture->setObjectName("effects");
    picture->setAccessibleName(tr("What moves the score"));
    makeColumn(this, 14, 6, {title, meaning, picture})->setStretchFactor(picture, 1);

    const auto refresh = [=, &document, &focus] {
        const AnalysisPtr& analysis = document.analysis();
        if (!analysis) {
            picture->setPicture({});
            return;
        }
        const ModelResult& result = analysis->current();
        title->setText(result.title());
        title->setToolTip(plainTip(result.learner->describe(*result.experiment, result)));
        meaning->setText(tr("Working out what moves the score…"));
        picture->setPicture([analysis](const Theme& theme) { return chartOf("effects").draw({analysis}, theme); },
                            focus.style());
    };
    connect(&document, &Document::analysisChanged, this, refresh);
    connect(&focus, &Focus::styleChanged, this, refresh);
    connect(picture, &PictureView::drawn, this, [=] { meaning->setText(picture->picture().subtitle); });
}

} // namespace coppice
