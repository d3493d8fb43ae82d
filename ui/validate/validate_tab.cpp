#include "ui/validate/validate_tab.h"

#include "core/analysis/assessment/cross_validation.h"
#include "ui/drawing/validation/reviewed.h"
#include "ui/drawing/validation/validation_charts.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QApplication>

namespace coppice {

ValidateTab::ValidateTab(Document& document, Focus& focus, QAction* train, QAction* addTables)
    : document_(document), focus_(focus), train_(train), addTables_(addTables), views_(new QTabBar),
      choices_(new ViewChoices(document, focus)),
      copy_(makeFlatButton(tr("Copy"), "copyValidation", tr("Copy the table, to paste into a spreadsheet"))),
      table_(makeFlatButton({}, "toggleFigures", tr("Show or hide the figures behind the chart"))),
      remedy_(makeButton(QString(), "validationRemedy")), message_(makeLabel({}, TextStyle::Body, "validationNotice")),
      body_(new QStackedWidget), notice_(buildNotice()), findings_(new FindingsView),
      figure_(new FigureView(document)) {
    views_->setObjectName("validateViews");
    views_->setAccessibleName(tr("Views of the validation"));
    views_->setDrawBase(false);
    views_->setExpanding(false);
    for (const QString& title : validateViews().titles())
        views_->addTab(title);
    for (QWidget* page : QList<QWidget*>{notice_, findings_, figure_})
        body_->addWidget(page);
    QVBoxLayout* layout = makeColumn(this, 0, 8, {choices_, body_});
    layout->insertLayout(0, makeRow({views_, nullptr, table_, copy_}));
    layout->setStretchFactor(body_, 1);
    layout->setContentsMargins(14, 10, 14, 10);
    choices_->hide();
    copy_->hide();
    table_->hide();
    setFocusProxy(views_);

    refreshing_.setSingleShot(true);
    waiting_.setSingleShot(true);
    waiting_.setInterval(200);
    const auto later = [this] { refreshing_.start(0); };
    connect(&refreshing_, &QTimer::timeout, this, &ValidateTab::refresh);
    connect(&waiting_, &QTimer::timeout, this, [this] { showNotice(tr("Working out the figures…")); });
    connect(&document, &Document::opened, this, &ValidateTab::showFindings);
    connect(&document, &Document::analysisChanged, this, [this] {
        asked_.reset();
        document_.reviewing().cancel();
        refreshing_.start(0);
    });
    connect(&document, &Document::settingsChanged, this, later);
    connect(&document.reviewing(), &Jobs::busyChanged, this, later);
    for (const auto signal : {&Focus::validatingChanged, &Focus::chartChanged, &Focus::styleChanged})
        connect(&focus, signal, this, later);
    connect(views_, &QTabBar::currentChanged, this, later);
    connect(choices_, &ViewChoices::chartChosen, this, later);
    connect(choices_, &ViewChoices::foldsChosen, this, &ValidateTab::setFolds);
    connect(findings_, &FindingsView::followed, this, &ValidateTab::follow);
    connect(figure_, &FigureView::ready, this, [this] { showBody(figure_); });
    connect(figure_, &FigureView::refused, this, [this](const QString& why) { showNotice(why); });
    connect(figure_, &FigureView::rowOpened, this, &ValidateTab::openRow);
    connect(table_, &QPushButton::clicked, this, [this] {
        if (!withoutTable_.remove(choices_->chart()))
            withoutTable_.insert(choices_->chart());
        showTable();
    });
    connect(copy_, &QPushButton::clicked, figure_, &FigureView::copy);
    connect(remedy_, &QPushButton::clicked, this, [this] {
        const std::function<void()> act = remedyAct_; // it may replace itself
        act();
    });
}

QWidget* ValidateTab::buildNotice() {
    auto* page = new QWidget;
    message_->setAlignment(Qt::AlignCenter);
    message_->setMaximumWidth(440);
    QHBoxLayout* words = makeRow({nullptr, message_, nullptr});
    words->setStretchFactor(message_, 100);
    QVBoxLayout* layout = makeColumn(page, 0, 14);
    layout->addStretch(2);
    layout->addLayout(words);
    layout->addLayout(makeRow({nullptr, remedy_, nullptr}));
    layout->addStretch(3);
    remedy_->hide();
    return page;
}

QString ValidateTab::subjectInView() const {
    return body_->currentWidget() == figure_ && !choices_->chart().isEmpty() ? choices_->chart() : "report";
}

void ValidateTab::showEvent(QShowEvent* /*event*/) {
    refreshing_.start(0);
}

void ValidateTab::hideEvent(QHideEvent* /*event*/) {
    asked_.reset();
    document_.reviewing().cancel();
    showNotice({});
}

void ValidateTab::showView(ValidateView wanted) {
    views_->setCurrentIndex(validateViews().indexOf(wanted));
    refreshing_.start(0);
}

void ValidateTab::showBody(QWidget* page) {
    const bool hadFocus = page != body_->currentWidget() && body_->isAncestorOf(QApplication::focusWidget());
    waiting_.stop();
    body_->setCurrentWidget(page);
    copy_->setVisible(page == figure_);
    table_->setVisible(page == figure_);
    showTable();
    if (hadFocus)
        views_->setFocus();
    if (page != figure_)
        figure_->clear();
}

void ValidateTab::showTable() {
    const bool shown = !withoutTable_.contains(choices_->chart());
    figure_->showTable(shown);
    table_->setText(shown ? tr("Hide table") : tr("Show table"));
}

void ValidateTab::showNotice(const QString& text, const QString& button, const std::function<void()>& act) {
    message_->setText(text);
    remedy_->setText(button);
    remedy_->setVisible(!button.isEmpty());
    remedyAct_ = act;
    showBody(notice_);
}

void ValidateTab::refresh() {
    if (!isVisible() || !document_.analysis())
        return;
    const ValidationInput shown = focus_.validating();
    choices_->refresh(view());
    choices_->setVisible(view() != ValidateView::Findings && view() != ValidateView::History);
    if (!shown.made) {
        compute();
    } else if (view() == ValidateView::Findings) {
        findings_->present(*shown.made, shown.choices.limits, shown.style);
        showBody(findings_);
    } else if (!explainEmptyView()) {
        waiting_.stop();
        figure_->present(chartOf(choices_->chart()),
                         {.analysis = document_.analysis(), .options = focus_.chart(), .validating = shown},
                         singledRow(shown));
        singled_.reset();
    }
}

void ValidateTab::compute() {
    const AnalysisPtr analysis = document_.analysis();
    const ValidationChoices choices = focus_.validating().choices;
    const int model = analysis->currentIndex;
    const auto wanted = [this] {
        const ValidationChoices now = focus_.validating().choices;
        return Request{document_.analysis().get(), now.by, now.period};
    };
    if (asked_ == wanted()) {
        if (!problem_.isEmpty())
            showNotice(problem_);
        else if (!document_.reviewing().busy())
            showNotice(tr("Working out the figures was cancelled."), tr("Work them out"), [this] {
                asked_.reset();
                refresh();
            });
        return;
    }
    asked_ = wanted();
    problem_.clear();
    waiting_.start();
    document_.reviewing().replace(
        [=](Progress& progress) {
            progress.begin(tr("Validating"), 1);
            return std::pair(groupingColumns(*analysis->experiment), validate(analysis, model, choices, progress));
        },
        [this, wanted](const std::pair<QStringList, ValidationPtr>& made) {
            choices_->setGroupingColumns(made.first);
            if (std::exchange(asked_, {}) == wanted())
                focus_.setValidation(made.second);
        },
        [this](const Error& error) { problem_ = error.message(); });
}

bool ValidateTab::explainEmptyView() {
    const Analysis& analysis = *document_.analysis();
    const auto add = [this] { addTables_->trigger(); };
    if (view() == ValidateView::Stability && !hasShifts(analysis))
        showNotice(tr("Add a newer table to see whether its rows still look like those that the model knows. It needs "
                      "no outcomes."),
                   tr("Validate on newer tables…"), add);
    else if (view() == ValidateView::History && analysis.newTables.empty())
        showNotice(tr("Add a table for each month or quarter, with or without outcomes, to follow the model over time. "
                      "They stay in the project."),
                   tr("Validate on newer tables…"), add);
    else if (view() == ValidateView::Groups && focus_.validating().choices.by.isEmpty())
        showNotice(tr("Choose a category above to see whether the model holds in every group, or a date to see it by "
                      "month, quarter or year."));
    else if (view() == ValidateView::Folds && !analysis.experiment->training)
        showNotice(tr("A score made elsewhere is already judged on all rows, so it needs no cross-validation."));
    else if (view() == ValidateView::Folds && analysis.experiment->settings.folds == 0)
        showNotice(tr("A small holdout gives an uncertain figure. Cross-validation trains the models again on folds of "
                      "the table, so that every row is judged once."),
                   tr("Cross-validate"),
                   [this] { setFolds(document_.settings().folds > 0 ? document_.settings().folds : usualFolds); });
    else
        return false;
    return true;
}

void ValidateTab::setFolds(int folds) {
    Settings settings = document_.settings();
    settings.folds = folds;
    document_.setSettings(settings);
    if (document_.isStale())
        train_->trigger();
}

void ValidateTab::follow(const Finding& finding, const QString& sample) {
    if (finding.offersFolds) {
        setFolds(usualFolds);
        showView(ValidateView::Folds);
        return;
    }
    singled_ = finding;
    focus_.review(sample, finding.topic == Topic::FeatureShift ? finding.subject : QString());
    const auto shift = [this](const char* chart) {
        choices_->preferShift(chart);
        showView(ValidateView::Stability);
    };
    switch (finding.topic) {
    case Topic::Ranking:
        Q_EMIT capRequested();
        break;
    case Topic::Calibration:
        showView(ValidateView::Calibration);
        break;
    case Topic::Groups:
        showView(ValidateView::Groups);
        break;
    case Topic::ScoreShift:
        shift("score-shift");
        break;
    case Topic::FeatureShift:
        shift(finding.subject.isEmpty() ? "stability" : "distribution");
        break;
    case Topic::LeafShift:
        shift("leaf-shift");
        break;
    case Topic::History:
        showView(ValidateView::History);
        break;
    case Topic::Review:
        Q_EMIT reviewRequested();
        break;
    case Topic::Folds:
        showView(ValidateView::Folds);
        break;
    }
}

int ValidateTab::singledRow(const ValidationInput& shown) const {
    if (!singled_ || singled_->review >= std::ssize(shown.made->reviews))
        return -1;
    const Review& review = shown.made->reviews[singled_->review];
    const auto rowIn = [this](const auto& items, auto key) {
        const auto found = std::ranges::find(items, singled_->subject, key);
        return singled_->subject.isEmpty() || found == items.end() ? -1 : static_cast<int>(found - items.begin());
    };
    if (view() == ValidateView::Calibration && review.calibration)
        return rowIn(review.calibration->grades, &Grade::key);
    if (view() == ValidateView::Groups && review.groups)
        return rowIn(review.groups->groups, &RankedGroup::key);
    if (choices_->chart() == "leaf-shift" && review.shift)
        return rowIn(review.shift->leaves.bands, &ShiftBand::key);
    return view() == ValidateView::History ? singled_->review : -1;
}

void ValidateTab::openRow(int row) {
    const ValidationInput shown = focus_.validating();
    const Review* review = shown.made ? reviewFor(*shown.made, shown, hasAnyShift) : nullptr;
    if (!review || choices_->chart() != "stability" || row == -1 || row >= std::ssize(review->features))
        return;
    choices_->preferShift(row == scoreSpot ? "score-shift" : "distribution");
    focus_.review(shown.sample, row == scoreSpot ? QString() : review->features[row].column);
}

} // namespace coppice
