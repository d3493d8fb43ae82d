#include "ui/export/house_style.h"

#include "ui/drawing/logo.h"
#include "ui/drawing/text_drawing.h"
#include "ui/slides/slide_template.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/prompts.h"

#include <QDir>
#include <QFileInfo>
#include <QMenu>
#include <QSettings>

namespace coppice {
namespace {

/// In the window, only a template gives colours to the later curves.
bool hasTemplateColours(const Style& style) {
    return !style.otherColours.isEmpty();
}

/// The first curve's, the high and the low one, and then the other curves'.
void setColours(Style& style, const QStringList& colours) {
    style.mainColour = colours.value(0);
    style.highColour = colours.value(1);
    style.lowColour = colours.value(2);
    style.otherColours = colours.mid(3);
}

/// Only what has changed, so that a project without a logo does not make the analyst's own be forgotten.
void rememberHouseStyle(const Style& before, const Style& style) {
    QSettings settings;
    if (style.logo != before.logo) {
        settings.setValue("house/logo", style.logo);
        return;
    }
    settings.setValue("house/template", style.slideTemplate);
    settings.setValue("house/colours",
                      hasTemplateColours(style)
                          ? QStringList{style.mainColour, style.highColour, style.lowColour} + style.otherColours
                          : QStringList());
}

} // namespace

Style withHouseStyle(Style style) {
    const QSettings settings;
    style.slideTemplate = settings.value("house/template").toString();
    style.logo = settings.value("house/logo").toByteArray();
    setColours(style, settings.value("house/colours").toStringList());
    return style;
}

HouseStyleButton::HouseStyleButton(Focus& focus, const QString& name, const char* id) : focus_(focus) {
    setObjectName(id);
    setAccessibleName(name);
    setAutoDefault(false);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMenu(new QMenu(this));
}

HouseStyleButton* HouseStyleButton::forTemplate(Focus& focus, const char* id) {
    auto* button = new HouseStyleButton(focus, tr("Template"), id);
    button->addChoice(tr("Choose a PowerPoint file…"), "chooseTemplate", [button, &focus] {
        chooseFileToOpen(
            button, tr("Choose a template"), tr("PowerPoint files") + " (*.pptx *.potx)",
            [button, &focus](const QString& path) { button->useTemplate(path, hasTemplateColours(focus.style())); });
    });
    QAction* colours = button->addChoice(tr("Use its colours everywhere"), "templateColours", [button, &focus] {
        if (hasTemplateColours(focus.style()))
            button->change([](Style& style) { setColours(style, {}); });
        else
            button->useTemplate(focus.style().slideTemplate, true);
    });
    colours->setCheckable(true);
    connect(button->menu(), &QMenu::aboutToShow, colours,
            [colours, &focus] { colours->setChecked(hasTemplateColours(focus.style())); });
    QAction* none = button->addChoice(tr("No template"), "removeTemplate", [button] {
        button->change([](Style& style) {
            style.slideTemplate.clear();
            if (hasTemplateColours(style))
                setColours(style, {});
        });
    });
    button->follow([=](const Style& style) {
        const bool isSet = !style.slideTemplate.isEmpty();
        const QString name =
            button->fontMetrics().elidedText(QFileInfo(style.slideTemplate).fileName(), Qt::ElideMiddle, 180);
        button->setText(isSet ? withLiteralAmpersands(name) : tr("None"));
        button->setToolTip(plainTip(isSet
                                        ? QDir::toNativeSeparators(style.slideTemplate)
                                        : tr("A presentation whose size, design, colours and fonts the slides take")));
        colours->setEnabled(isSet);
        none->setEnabled(isSet);
    });
    return button;
}

HouseStyleButton* HouseStyleButton::forLogo(Focus& focus, const char* id) {
    auto* button = new HouseStyleButton(focus, tr("Logo"), id);
    button->setToolTip(plainTip(tr("An image for all pictures, slides and the report")));
    button->setIconSize({64, 16});
    button->addChoice(tr("Choose an image…"), "chooseLogo", [button] {
        chooseFileToOpen(button, tr("Choose a logo"), tr("Images") + " (*.png *.jpg *.jpeg *.svg)",
                         [button](const QString& path) {
                             button->changeAfter([path]() -> Change {
                                 return [logo = loadLogo(path)](Style& style) { style.logo = logo; };
                             });
                         });
    });
    QAction* none = button->addChoice(tr("No logo"), "removeLogo",
                                      [button] { button->change([](Style& style) { style.logo.clear(); }); });
    button->follow([=](const Style& style) {
        button->setIcon(QPixmap::fromImage(logoOf(style)));
        button->setText(style.logo.isEmpty() ? tr("None") : QString());
        none->setEnabled(!style.logo.isEmpty());
    });
    return button;
}

QAction* HouseStyleButton::addChoice(const QString& text, const char* id, const std::function<void()>& act) {
    QAction* action = menu()->addAction(text, this, act);
    action->setObjectName(id);
    return action;
}

void HouseStyleButton::follow(const std::function<void(const Style&)>& show) {
    connect(&focus_, &Focus::styleChanged, this, [this, show] { show(focus_.style()); });
    show(focus_.style());
}

void HouseStyleButton::changeAfter(const std::function<Change()>& read) {
    jobs_.replace([read](Progress&) { return read(); }, [this](const Change& edit) { change(edit); },
                  [this](const Error& error) { ask(this, tr("The file could not be used."), error.message(), {}); });
}

void HouseStyleButton::change(const Change& edit) {
    Style style = focus_.style();
    edit(style);
    if (style != focus_.style())
        rememberHouseStyle(focus_.style(), style);
    focus_.setStyle(style);
}

void HouseStyleButton::useTemplate(const QString& path, bool withColours) {
    changeAfter([=]() -> Change {
        return [=, house = loadTemplate(path)](Style& style) {
            style.slideTemplate = path;
            if (withColours)
                style = withColoursOf(house, style);
        };
    });
}

} // namespace coppice
