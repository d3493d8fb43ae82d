#include "ui/drawing/theme.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace coppice {

const Theme& Theme::light() {
    static const Theme theme{.isDark = false,
                             .background = 0xffffff,
                             .panel = 0xf4f6f8,
                             .text = 0x1c2530,
                             .muted = 0x5d6b7a,
                             .border = 0xd5dbe2,
                             .grid = 0xeaedf1,
                             .connector = 0xb4bdc9,
                             .accent = 0x1f6fb5,
                             .onAccent = 0xffffff,
                             .warning = 0x9a4b00,
                             .warningPanel = 0xfff6e3,
                             .positive = 0xd96d14,
                             .negative = 0x9cc6e8};
    return theme;
}

const Theme& Theme::dark() {
    static const Theme theme{.isDark = true,
                             .background = 0x171b21,
                             .panel = 0x21262e,
                             .text = 0xe6eaef,
                             .muted = 0x9ba7b5,
                             .border = 0x39424e,
                             .grid = 0x2a313a,
                             .connector = 0x566171,
                             .accent = 0x62aeee,
                             .onAccent = 0x0e1620,
                             .warning = 0xf2b866,
                             .warningPanel = 0x38301f,
                             .positive = 0xf0903c,
                             .negative = 0x44729a};
    return theme;
}

const Theme& Theme::of(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < 128 ? dark() : light();
}

Theme Theme::styled(const Style& chosen) const {
    Theme theme = *this;
    theme.style = chosen;
    if (!chosen.mainColour.isEmpty()) {
        theme.accent = QColor(chosen.mainColour);
        theme.marker = mixed(theme.background, theme.accent, 0.6);
    }
    if (!chosen.highColour.isEmpty())
        theme.positive = QColor(chosen.highColour);
    if (!chosen.lowColour.isEmpty())
        theme.negative = QColor(chosen.lowColour);
    if (!chosen.isGrey())
        return theme;
    for (QColor* colour : {&theme.background, &theme.panel, &theme.text, &theme.muted, &theme.border, &theme.grid,
                           &theme.connector, &theme.onAccent, &theme.warning, &theme.warningPanel})
        *colour = theme.shown(*colour);
    theme.accent = theme.text;
    theme.positive = mixed(theme.background, theme.text, 0.85);
    theme.negative = mixed(theme.background, theme.text, 0.35);
    theme.marker = mixed(theme.background, theme.text, 0.4);
    return theme;
}

QColor Theme::series(int index) const {
    if (style.isGrey())
        return mixed(text, background, std::array{0.0, 0.45, 0.22, 0.62}[index % 4]);
    // After the palette of Okabe and Ito.
    static constexpr std::array<QRgb, 8> colours = {0x1f6fb5, 0xd55e00, 0x009e73, 0xbb5f96,
                                                    0xc99700, 0x4aa9dd, 0x6b4f2e, 0x6a51a3};
    const QString own = index == 0 ? style.mainColour : style.otherColours.value(index - 1);
    const QColor colour = own.isEmpty() ? QColor(colours[index % colours.size()]) : QColor(own);
    return isDark ? mixed(colour, Qt::white, 0.28) : colour;
}

QColor Theme::rateFill(double position) const {
    position = std::clamp(position, -1.0, 1.0);
    if (style.isGrey())
        return mixed(QColor(0xe6e6e6), QColor(position < 0 ? 0xfafafa : 0xa0a0a0), std::abs(position));
    const QString& brand = position < 0 ? style.lowColour : style.highColour;
    QColor end = brand.isEmpty() ? QColor(position < 0 ? 0xa9cfee : 0xf8b57a) : QColor(brand);
    constexpr int darkest = 185; // on which dark text still reads well
    if (const int grey = qGray(end.rgb()); grey < darkest)
        end = mixed(end, Qt::white, static_cast<double>(darkest - grey) / (255 - grey));
    return mixed(QColor(0xf7f7f5), end, std::abs(position));
}

QColor Theme::shown(const QColor& colour) const {
    const int grey = qGray(colour.rgb());
    return style.isGrey() ? QColor(grey, grey, grey, colour.alpha()) : colour;
}

QFont Theme::font(int pixels, QFont::Weight weight) const {
    QFont font(style.font.isEmpty() ? QStringLiteral("Inter") : style.font);
    // Shaping swaps signs beside digits for glyphs to which Qt's PDFs give no letter, so copied text would lose them.
    font.setStyleHint(QFont::SansSerif, QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = [share](int a, int b) { return static_cast<int>(std::lround(std::lerp(a, b, share))); };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

const QRegularExpression& shapedLetters() {
    static const QRegularExpression letters(
        R"([^\P{L}\p{Latin}\p{Greek}\p{Cyrillic}\p{Han}\p{Hangul}\p{Hiragana}\p{Katakana}][\p{L}\p{M}]*|\p{L}?\p{M}+)");
    return letters;
}

QFont shapedFor(QFont font, const QString& text) {
    if (std::ranges::any_of(text, [](QChar letter) { return letter.unicode() >= 0x300; }) &&
        text.contains(shapedLetters()))
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

QFont drawingFont(int pixels, QFont::Weight weight) {
    return Theme::light().font(pixels, weight);
}

} // namespace coppice
