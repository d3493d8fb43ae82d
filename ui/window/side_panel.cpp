#include "ui/window/side_panel.h"

#include "ui/profile/profile_panel.h"
#include "ui/widgets/controls.h"

namespace coppice {
namespace {

constexpr int profileTab = 1;

} // namespace

SidePanel::SidePanel(Document& document, Focus& focus) : profile_(new ProfilePanel(document, focus)) {
    tabs_->setObjectName("sideTabs");
    tabs_->setAccessibleName(tr("What the side panel shows"));
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->addTab({});
    tabs_->addTab(tr("Profile"));
    tabs_->setTabToolTip(profileTab, tr("What the selected rows are like in every column, compared with all rows"));
    stack_->addWidget(profile_);
    makeColumn(this, 0, 0, {tabs_, stack_});
    connect(tabs_, &QTabBar::currentChanged, this, &SidePanel::showChosen);
    connect(&focus, &Focus::profileRequested, this, [this] { tabs_->setCurrentIndex(profileTab); });
}

void SidePanel::add(QWidget* inspector) {
    if (inspector && stack_->indexOf(inspector) < 0)
        stack_->addWidget(inspector);
}

void SidePanel::pairWithProfile(QWidget* inspector, const QString& title, SegmentChoice::Kind segment) {
    add(inspector);
    pairings_.insert(inspector, {title, segment});
}

void SidePanel::turnTo(QWidget* inspector) {
    const auto pairing = pairings_.constFind(inspector);
    tabs_->setVisible(pairing != pairings_.cend());
    if (std::exchange(inspector_, inspector) != inspector && pairing != pairings_.cend()) {
        tabs_->setTabText(0, pairing->title);
        profile_->turnTo(pairing->segment);
    }
    showChosen();
}

void SidePanel::showChosen() {
    const bool profiles = pairings_.contains(inspector_) && tabs_->currentIndex() == profileTab;
    stack_->setCurrentWidget(profiles ? profile_ : inspector_);
}

} // namespace coppice
