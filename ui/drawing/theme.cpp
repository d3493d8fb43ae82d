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

QColor Theme::series(int index) const {
    // After the palette of Okabe and Ito.
    static constexpr std::array<QRgb, 8> colours = {0x1f6fb5, 0xd55e00, 0x009e73, 0xbb5f96,
                                                    0xc99700, 0x4aa9dd, 0x6b4f2e, 0x6a51a3};
    const QColor colour(colours[index % colours.size()]);
    return isDark ? mixed(colour, Qt::white, 0.28) : colour;
}

QColor rateFill(double position) {
    return mixed(QColor(0xf7f7f5), QColor(position < 0 ? 0xa9cfee : 0xf8b57a), std::min(1.0, std::abs(position)));
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto part = [share](int a, int b) { return static_cast<int>(std::lround(std::lerp(a, b, share))); };
    return {part(from.red(), to.red()), part(from.green(), to.green()), part(from.blue(), to.blue())};
}

QColor withAlpha(QColor colour, double alpha) {
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

QFont drawingFont(int pixels, QFont::Weight weight) {
    QFont font(QStringLiteral("Inter"));
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

} // namespace coppice
