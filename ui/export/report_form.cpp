#include "ui/export/report_form.h"

#include "ui/drawing/report/report.h"
#include "ui/export/form_fields.h"
#include "ui/slides/deck.h"

#include <QPlainTextEdit>

namespace coppice {

ReportForm::ReportForm(QFormLayout& form, Focus& focus)
    : QObject(&form), form_(form), focus_(focus), grid_(new QGridLayout),
      heading_(makeCaption({}, TextStyle::Section)) {
    const ReportChoices& choices = focus.exportChoices().report;
    QLineEdit* author = makeField(tr("Author"), "reportAuthor", tr("Optional"));
    author->setText(choices.author);
    auto* comments = new QPlainTextEdit(choices.comments);
    comments->setObjectName("reportComments");
    comments->setAccessibleName(tr("Comments"));
    comments->setPlaceholderText(tr("Optional"));
    comments->setTabChangesFocus(true);
    comments->setFixedHeight(76);
    comments->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    rows_ = {author, comments, buildSections()};
    form.addRow(author->accessibleName(), author);
    form.addRow(comments->accessibleName(), comments);
    form.addRow(rows_.back());

    connect(author, &QLineEdit::textEdited, this,
            [this](const QString& text) { change([&](ReportChoices& report) { report.author = text; }); });
    connect(comments, &QPlainTextEdit::textChanged, this,
            [this, comments] { change([&](ReportChoices& report) { report.comments = comments->toPlainText(); }); });
}

QWidget* ReportForm::buildSections() {
    auto* sections = new QWidget;
    makeColumn(sections, 0, 8, {heading_})->addLayout(grid_);
    grid_->setVerticalSpacing(6);
    for (const ReportSection& section : reportSections())
        boxes_ << buildBox("reportSection-", section.key, section.title, &ReportChoices::leftOut);
    for (const DeckSection& section : deckSections())
        boxes_ << buildBox("reportSlide-", section.key, section.title, &ReportChoices::slidesLeftOut);
    for (QCheckBox* box : std::as_const(boxes_))
        box->setParent(sections);
    return sections;
}

QCheckBox* ReportForm::buildBox(const QString& id, const char* key, const char* title,
                                QStringList ReportChoices::* leftOut) {
    auto* box = new QCheckBox(coppice::tr(title));
    box->setObjectName(id + key);
    box->setChecked(!(focus_.exportChoices().report.*leftOut).contains(key));
    connect(box, &QCheckBox::toggled, this, [this, key, leftOut](bool ticked) {
        change([&](ReportChoices& report) {
            (report.*leftOut).removeAll(key);
            if (!ticked)
                report.*leftOut << key;
        });
    });
    return box;
}

void ReportForm::showFor(const ChartInput& input, bool asSlides) {
    heading_->setText(asSlides ? tr("Slides") : tr("Sections"));
    QList<QCheckBox*> offered;
    for (qsizetype index = 0; index < boxes_.size(); ++index) {
        const qsizetype slide = index - std::ssize(reportSections());
        const bool isOffered = slide < 0 ? !asSlides && reportSections()[index].isOffered(input)
                                         : asSlides && deckSections()[slide].applies(input);
        grid_->removeWidget(boxes_[index]);
        boxes_[index]->setVisible(isOffered);
        if (isOffered)
            offered << boxes_[index];
    }
    const auto perColumn = static_cast<int>(offered.size() + 1) / 2;
    for (int index = 0; index < offered.size(); ++index)
        grid_->addWidget(offered[index], index % perColumn, index / perColumn);
    for (QWidget* row : rows_)
        form_.setRowVisible(row, true);
}

void ReportForm::hide() {
    for (QWidget* row : rows_)
        form_.setRowVisible(row, false);
}

void ReportForm::change(const std::function<void(ReportChoices&)>& edit) {
    ExportChoices choices = focus_.exportChoices();
    edit(choices.report);
    focus_.setExportChoices(choices);
    Q_EMIT changed();
}

} // namespace coppice
