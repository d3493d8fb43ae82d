#pragma once

#include "ui/document/focus.h"
#include "ui/profile/profile_list.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

namespace coppice {

/// Who is in the selected node, a decision's segments, or the rows above the cut-off.
class ProfilePanel : public QWidget {
    Q_OBJECT
public:
    ProfilePanel(Document& document, Focus& focus);

    /// Turns to the selected node or the cut-off, if the current model has one.
    void turnTo(SegmentChoice::Kind kind);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* buildButtons();
    void refresh();
    void present(const ProfilePtr& profile);
    void copy();

    Document& document_;
    Focus& focus_;
    /// Of this only the kind and the decision count: the node and the cut-off are the focus's.
    SegmentChoice wanted_;
    std::vector<SegmentChoice> offered_;
    /// Null while it is being made.
    ProfilePtr profile_;
    QString suggestion_;
    QComboBox* segments_;
    QLabel *size_, *name_, *remarks_;
    QPushButton *useName_, *copy_, *export_, *exportAll_;
    ProfileList* list_ = new ProfileList;
    Jobs jobs_;
};

} // namespace coppice
