#pragma once

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QPushButton>

namespace coppice {

/// A dialog for one step. Its foot says what the step would do, or why it cannot be taken.
class StepDialog : public QDialog {
    Q_OBJECT
protected:
    StepDialog(const QString& title, QWidget* parent);

    QVBoxLayout& body() const { return *body_; }
    QString outcome() const { return outcome_->text(); }
    void allow(const QString& outcome) { say(outcome, true, false); }
    void refuse(const QString& problem) { say(problem, false, true); }
    void say(const QString& text, bool canApply, bool warns);

private:
    QVBoxLayout* body_ = new QVBoxLayout;
    QLabel* outcome_;
    QPushButton* apply_;
};

} // namespace coppice
