#include "ui/window/model_file_dialog.h"

#include "core/analysis/learners/learner.h"
#include "core/analysis/scorecard/logistic_learner.h"
#include "core/analysis/wording/narrative.h"
#include "core/base/text.h"
#include "core/formats/scoring/score_file.h"
#include "ui/drawing/tree/tree_picture.h"
#include "ui/export/export_jobs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/prompts.h"
#include "ui/window/scoring/scored_file_prompt.h"

#include <QDir>
#include <QFileInfo>
#include <QMenu>

namespace coppice {

ModelFileDialog::ModelFileDialog(Project project, const QString& path, QWidget* parent)
    : QDialog(parent), project_(std::move(project)), path_(path),
      outcome_(makeLabel({}, TextStyle::Body, "modelFileOutcome")) {
    const Analysis& analysis = *project_.analysis;
    const ModelResult& result = analysis.current();
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(QFileInfo(path).fileName());
    QStringList names;
    for (const ColumnPtr& column : result.model->requiredFeatures())
        names << quoted(column->name);
    QLabel* title = makeLabel(tr("%1 for %2").arg(result.title(), outcomeText(*analysis.experiment)), TextStyle::Title);
    QLabel* about =
        makeLabel(tr("This model was handed on without its rows (%1).").arg(provenanceText(analysis)) + ' ' +
                      (names.isEmpty() ? QString() : tr("A table to score needs %1.").arg(listText(names, 20))),
                  TextStyle::Muted);
    auto* picture = new PictureView;
    picture->setAccessibleName(title->text());
    if (result.asTree())
        picture->setPicture([all = project_.analysis](const Theme& theme) { return treeOnScreen(*all, theme); },
                            project_.presentation.style);

    picture->setMinimumHeight(result.asTree() ? heightOnScreen(*result.tree()) : 0);
    QScrollArea* scroll = makeScrollArea(picture);

    QPushButton* scoreButton = makeButton(tr("Score a table…"), "modelFileScore");
    QPushButton* exportButton = makeButton(tr("Export") + "  ", "modelFileExport");
    QPushButton* close = makeButton(tr("Close"), "modelFileClose");
    scoreButton->setDefault(true);
    auto* menu = new QMenu(exportButton);
    for (const Export& subject : exports())
        if (!needsRows(subject) && subject.key != "model" && subject.applies(requestOf(subject)))
            menu->addAction(coppice::tr(subject.title), this, [this, &subject] { save(subject); });
    exportButton->setMenu(menu);
    QVBoxLayout* layout = makeColumn(this, 16, 8, {title, about, scroll, outcome_});
    layout->setStretchFactor(scroll, 1);
    layout->addLayout(makeRow({nullptr, close, exportButton, scoreButton}, 8));
    exportButton->setVisible(!menu->isEmpty());
    resize(result.asTree() ? QSize(1000, 640) : QSize(560, 200));

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(scoreButton, &QPushButton::clicked, this, [this] {
        chooseFileToOpen(this, tr("Choose the table to score"), tableFilter(),
                         [this](const QString& input) { score(input); });
    });
    connect(&jobs_, &Jobs::failed, outcome_, &QLabel::setText);
}

ExportRequest ModelFileDialog::requestOf(const Export& subject) const {
    ExportRequest request = withChoicesOf(project_, {});
    request.analysis = project_.analysis;
    request.subject = &subject;
    request.format = subject.formats.front();
    return request;
}

void ModelFileDialog::score(const QString& input) {
    const auto write = [=, this, analysis = project_.analysis](const QString& output, ScoredFormat format) {
        outcome_->setText(tr("Scoring… Closing this window stops it."));
        jobs_.start(
            [=](Progress& progress) {
                ScoringChoices choices;
                choices.layout.format = format;
                choices.layout.withReasons = scorecardOf(analysis->current()) != nullptr;
                return scoreFile(input, {}, *analysis, analysis->current(), output, progress, choices);
            },
            [this, output](const Scoring& scoring) {
                const QString summary = plural("Scored %n rows into %1.", "Scored %n row into %1.", scoring.rows)
                                            .arg(QDir::toNativeSeparators(output));
                outcome_->setText((QStringList(summary) + scoring.notes).join('\n'));
            });
    };
    chooseScoredFile(this, tr("Save the scores of %1").arg(project_.analysis->current().title()),
                     QFileInfo(input).completeBaseName() + "-scored", 0, {input, path_}, write);
}

void ModelFileDialog::save(const Export& subject) {
    const QString stem = QFileInfo(path_).completeBaseName() + '-' + subject.key;
    chooseFileToSave(
        this, coppice::tr(subject.title), "*." + subject.formats.join(" *."), stem + '.' + subject.formats.front(),
        [this, &subject](const QString& output) {
            ExportRequest request = requestOf(subject);
            if (const QString typed = QFileInfo(output).suffix().toLower(); subject.formats.contains(typed))
                request.format = typed;
            saveRequest(jobs_, request, output,
                        [this, output] { outcome_->setText(tr("Exported %1").arg(QDir::toNativeSeparators(output))); });
        });
}

} // namespace coppice
