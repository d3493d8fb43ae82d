#include "core/tree/chaid/test_text.h"

#include "core/base/language.h"

namespace coppice {
namespace {

constexpr double leastShownP = 0.001;

} // namespace

QString statisticText(const SplitTest& test) {
    const QString value = std::isinf(test.statistic) ? QStringLiteral("∞")
                          : test.statistic < 1e9     ? fixedText(test.statistic, 2)
                                                     : numberText(test.statistic);
    if (!test.isF())
        return tr("χ² = %1, df = %2").arg(value).arg(test.degrees);
    // Effective sizes are seldom whole, and a thousands mark would read as a third figure.
    const int decimals = std::abs(test.errorDegrees - std::round(test.errorDegrees)) < 0.05 ? 0 : 1;
    return tr("F = %1, df = %2, %3")
        .arg(value, QString::number(test.degrees), localNumber(QString::number(test.errorDegrees, 'f', decimals)));
}

QString pText(const SplitTest& test) {
    return (test.pValue() < leastShownP ? tr("p %1") : tr("p = %1")).arg(pValueText(test.pValue()));
}

QString adjustedPText(const SplitTest& test) {
    return tr("adjusted %1").arg(pText(test));
}

QString splitTestText(const SplitTest& test) {
    return statisticText(test) + ", " + adjustedPText(test);
}

QString pValueText(double pValue) {
    return pValue < leastShownP ? "< " + fixedText(leastShownP) : fixedText(pValue);
}

} // namespace coppice
