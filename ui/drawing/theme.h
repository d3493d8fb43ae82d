#pragma once

#include "core/analysis/wording/style.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QRegularExpression>

namespace coppice {

/// The colours, font and words of everything that Coppice draws itself.
struct Theme {
    bool isDark = false;
    QColor background, panel, text, muted, border, grid, connector, accent, onAccent, warning, warningPanel;
    /// The positive class, and the rest.
    QColor positive, negative;
    /// A highlighter, for what is lit from the other side of the link between tree and chart.
    QColor marker = 0xffc933;
    Style style = {};

    static const Theme& light();
    static const Theme& dark();
    static const Theme& of(const QPalette& palette);

    /// With the style's colours, font and words. In grey, every colour that it gives is a pure grey.
    Theme styled(const Style& chosen) const;

    /// Colours that people with any common colour blindness can tell apart.
    QColor series(int index) const;
    /// A pale fill for dark text, from the lowest rate at -1 through the overall rate at 0 to the highest at 1.
    QColor rateFill(double position) const;
    /// For a colour that is not the theme's own: the same, or its grey.
    QColor shown(const QColor& colour) const;
    /// Sized in pixels and unhinted, so that text has the same shape on screen, at any zoom, and in every export.
    QFont font(int pixels, QFont::Weight weight = QFont::Normal) const;

    bool operator==(const Theme&) const = default;
};

QColor mixed(const QColor& from, const QColor& to, double share);
QColor withAlpha(QColor colour, double alpha);

/// Matches words in scripts whose letters join or stack, such as Arabic and Thai.
const QRegularExpression& shapedLetters();
/// A theme's font does no shaping. This turns it on if the text needs it.
QFont shapedFor(QFont font, const QString& text);
/// The font of the plain theme.
QFont drawingFont(int pixels, QFont::Weight weight = QFont::Normal);

} // namespace coppice
