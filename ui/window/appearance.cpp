#include "ui/window/appearance.h"

#include "ui/drawing/theme.h"

#include <QApplication>
#include <QFile>
#include <QIcon>
#include <QSettings>

namespace coppice {
namespace {

QColor selectionColour(const Theme& theme) {
    return mixed(theme.background, theme.accent, theme.isDark ? 0.3 : 0.17);
}

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.panel, theme.panel);
    const QList<std::pair<QPalette::ColorRole, QColor>> colours = {
        {QPalette::Base, theme.background},
        {QPalette::AlternateBase, mixed(theme.background, theme.panel, 0.7)},
        {QPalette::Text, theme.text},
        {QPalette::WindowText, theme.text},
        {QPalette::ButtonText, theme.text},
        {QPalette::PlaceholderText, theme.muted},
        {QPalette::Highlight, selectionColour(theme)},
        {QPalette::HighlightedText, theme.text},
        {QPalette::Link, theme.accent},
        {QPalette::ToolTipBase, theme.background},
        {QPalette::ToolTipText, theme.text}};
    for (const auto& [role, colour] : colours)
        palette.setColor(role, colour);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, mixed(theme.muted, theme.panel, 0.4));
    return palette;
}

QString styleSheetOf(const Theme& theme) {
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const QList<std::pair<QString, QColor>> colours = {{"background", theme.background},
                                                       {"panel", theme.panel},
                                                       {"text", theme.text},
                                                       {"muted", theme.muted},
                                                       {"border", theme.border},
                                                       {"grid", theme.grid},
                                                       {"connector", theme.connector},
                                                       {"accent", theme.accent},
                                                       {"onAccent", theme.onAccent},
                                                       {"warning", theme.warning},

                                                       {"errorPanel", mixed(theme.background, QColor(0xd93025), 0.16)},
                                                       {"selection", selectionColour(theme)},
                                                       {"hover", mixed(theme.panel, theme.text, 0.07)},
                                                       {"pressed", mixed(theme.accent, theme.text, 0.2)},
                                                       {"disabled", mixed(theme.muted, theme.panel, 0.4)}};
    for (const auto& [name, colour] : colours)
        sheet.replace('@' + name, colour.name());
    return sheet.replace("@tick", theme.isDark ? "tick-dark" : "tick");
}

} // namespace

const Keys<Appearance>& appearances() {
    static const Keys<Appearance> all = {{Appearance::System, "0", QT_TR_NOOP("As the &system")},
                                         {Appearance::Light, "1", QT_TR_NOOP("&Light")},
                                         {Appearance::Dark, "2", QT_TR_NOOP("&Dark")}};
    return all;
}

Appearance savedAppearance() {
    return appearances().find(QSettings().value("appearance").toString()).value_or(Appearance::System);
}

void applyAppearance(Appearance appearance) {
    // The first call still sees the desktop's own palette.
    static const bool systemIsDark = [] {
        const bool dark = Theme::of(QApplication::palette()).isDark;
        QApplication::setStyle(QStringLiteral("Fusion"));
        QFont font(QStringLiteral("Inter"));
        font.setStyleHint(QFont::SansSerif);
        font.setPixelSize(13);
        QApplication::setFont(font);
        QApplication::setWindowIcon(QIcon(":/icons/coppice.svg"));
        return dark;
    }();
    const Theme& theme = appearance == Appearance::Dark || (appearance == Appearance::System && systemIsDark)
                             ? Theme::dark()
                             : Theme::light();
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(styleSheetOf(theme));
    if (appearance != savedAppearance())
        QSettings().setValue("appearance", appearances().key(appearance));
}

} // namespace coppice
