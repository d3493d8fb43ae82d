#pragma once

#include "ui/document/focus.h"

#include <QStackedWidget>
#include <QTabBar>

namespace coppice {

class ProfilePanel;

/// Shows one inspector at a time. Those that are about a segment can give way to its profile.
class SidePanel : public QWidget {
    Q_OBJECT
public:
    SidePanel(Document& document, Focus& focus);

    /// Null, or one that it has already, is passed over.
    void add(QWidget* inspector);
    /// Tabs switch between the inspector, under `title`, and the profile of such a segment.
    void pairWithProfile(QWidget* inspector, const QString& title, SegmentChoice::Kind segment);
    void turnTo(QWidget* inspector);

private:
    struct Pairing {
        QString title;
        SegmentChoice::Kind segment;
    };

    void showChosen();

    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* stack_ = new QStackedWidget;
    ProfilePanel* profile_;
    QHash<QWidget*, Pairing> pairings_;
    QWidget* inspector_ = nullptr;
};

} // namespace coppice
