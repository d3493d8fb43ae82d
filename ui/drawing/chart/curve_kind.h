#pragma once

#include "core/metrics/ranking.h"

#include <QPointF>

namespace coppice {

/// A way to plot a ranking.
struct CurveKind {
    const char* key;
    /// Not yet translated. %1 is the outcome.
    const char* title;
    /// How to read it, in one line. Not yet translated.
    const char* meaning;
    /// What a file calls its two coordinates.
    const char* across;
    const char* up;
    /// Where a point of a CAP curve lies on it.
    QPointF (*project)(CurvePoint, const Ranking&);
    /// It carries the reading at half the rows, and can carry the band.
    bool hasReading = false;
    /// Its height is how many times better than random a model does, which bends a CAP's straight pieces.
    bool isRatio = false;
    /// It runs across the rows that are not positive, so it needs classes, and its figure is the AUC.
    bool runsAcrossOthers = false;
};

/// What the figure in its legend means.
QString figureMeaning(const CurveKind& kind);

const CurveKind& capCurve();
const CurveKind& liftCurve();
const CurveKind& rocCurve();

} // namespace coppice
