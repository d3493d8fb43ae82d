#pragma once

#include "ui/document/focus.h"

#include <QPushButton>

namespace coppice {

/// With the template, its colours if they were taken, and the logo that the analyst last chose: for a new project.
Style withHouseStyle(Style style);

/// Shows the style's template or logo, and has a menu that changes it.
class HouseStyleButton : public QPushButton {
    Q_OBJECT
public:
    static HouseStyleButton* forTemplate(Focus& focus, const char* id);
    static HouseStyleButton* forLogo(Focus& focus, const char* id);

private:
    using Change = std::function<void(Style&)>;

    HouseStyleButton(Focus& focus, const QString& name, const char* id);

    QAction* addChoice(const QString& text, const char* id, const std::function<void()>& act);
    /// Calls `show` now, and whenever the style changes.
    void follow(const std::function<void(const Style&)>& show);
    /// Reads a file in the background, and then makes the change that it gives, or says why not.
    void changeAfter(const std::function<Change()>& read);
    void change(const Change& edit);
    void useTemplate(const QString& path, bool withColours);

    Focus& focus_;
    Jobs jobs_;
};

} // namespace coppice
