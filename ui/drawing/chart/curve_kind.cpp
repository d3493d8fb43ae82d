#include "ui/drawing/chart/curve_kind.h"

#include "core/base/text.h"

#include <algorithm>

namespace coppice {

QString figureMeaning(const CurveKind& kind) {
    return kind.runsAcrossOthers ? tr("AUC is the area under the curve.")
                                 : tr("AR is the accuracy ratio: 0 is random and 1 is perfect.");
}

const CurveKind& capCurve() {
    static const CurveKind kind{.key = "cap",
                                .title = QT_TR_NOOP("Cumulative accuracy profile for %1"),
                                .meaning = QT_TR_NOOP("CAP, the cumulative accuracy profile: how much of the outcome "
                                                      "is among the rows with the highest scores (predictions)."),
                                .across = "share_of_rows",
                                .up = "share_captured",
                                .project = [](CurvePoint point, const Ranking&) { return QPointF(point.x, point.y); },
                                .hasReading = true};
    return kind;
}

const CurveKind& liftCurve() {
    const auto project = [](CurvePoint point, const Ranking& ranking) {
        const CurvePoint measured = point.x > 0 ? point : ranking.point(1);
        return QPointF(point.x, measured.y / measured.x);
    };
    static const CurveKind kind{.key = "lift",
                                .title = QT_TR_NOOP("Cumulative lift for %1"),
                                .meaning = QT_TR_NOOP("Lift is how many times more of the outcome the rows with the "
                                                      "highest scores hold than as many random rows."),
                                .across = "share_of_rows",
                                .up = "lift",
                                .project = project,
                                .isRatio = true};
    return kind;
}

const CurveKind& rocCurve() {
    const auto project = [](CurvePoint point, const Ranking& ranking) {
        const double others = point.x * ranking.rows() - point.y * ranking.gain();
        return QPointF(std::clamp(others / (ranking.rows() - ranking.gain()), 0.0, 1.0), point.y);
    };
    static const CurveKind kind{
        .key = "roc",
        .title = QT_TR_NOOP("ROC curve for %1"),
        .meaning = QT_TR_NOOP(
            "A ROC curve sets the positive rows that each cut-off takes against the other rows that it takes."),
        .across = "false_positive_rate",
        .up = "true_positive_rate",
        .project = project,
        .runsAcrossOthers = true};
    return kind;
}

} // namespace coppice
