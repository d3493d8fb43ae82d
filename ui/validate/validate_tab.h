#pragma once

#include "ui/validate/figure_view.h"
#include "ui/validate/findings_view.h"
#include "ui/validate/view_choices.h"

#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>

namespace coppice {

/// Whether the model can be trusted: findings in words, and the charts behind them. Its figures are made in the
/// background, and only while it is in view.
class ValidateTab : public QWidget {
    Q_OBJECT
public:
    ValidateTab(Document& document, Focus& focus, QAction* train, QAction* addTables);

    /// The key of the export that matches the view.
    QString subjectInView() const;
    void showFindings() { showView(ValidateView::Findings); }

Q_SIGNALS:
    /// A finding leads to the CAP tab.
    void capRequested();
    void reviewRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// What the figures depend on.
    struct Request {
        const Analysis* analysis;
        QString by;
        Period period;
        bool operator==(const Request&) const = default;
    };

    ValidateView view() const { return validateViews().at(views_->currentIndex()); }
    QWidget* buildNotice();
    void showView(ValidateView wanted);
    void refresh();
    void compute();
    /// Says what to do first, if the view needs something. False if it needs nothing.
    bool explainEmptyView();
    void showNotice(const QString& text, const QString& button = {}, const std::function<void()>& act = {});
    void showBody(QWidget* page);
    void showTable();
    void follow(const Finding& finding, const QString& sample);
    void openRow(int row);
    /// The row of the view's table that the finding just followed singles out; -1 for none.
    int singledRow(const ValidationInput& shown) const;
    void setFolds(int folds);

    Document& document_;
    Focus& focus_;
    QAction *train_, *addTables_;
    QTabBar* views_;
    ViewChoices* choices_;
    QPushButton *copy_, *table_, *remedy_;
    QLabel* message_;
    QStackedWidget* body_;
    QWidget* notice_;
    FindingsView* findings_;
    FigureView* figure_;
    std::function<void()> remedyAct_;
    /// The latest that was started. If it is not running and has no result, it was cancelled or `problem_` says why.
    std::optional<Request> asked_;
    QString problem_;
    /// The keys of charts that stand alone: at first, those that print their own figures.
    QSet<QString> withoutTable_ = {"stability", "distribution", "score-shift", "history"};
    std::optional<Finding> singled_;
    /// Changes that come together are shown once.
    QTimer refreshing_;
    /// Quick figures replace the old ones without a word.
    QTimer waiting_;
};

} // namespace coppice
