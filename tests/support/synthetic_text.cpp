#include "tests/support/synthetic_text.h"

#include "core/recipe/preparation.h"
#include "tests/support/tables.h"

namespace coppice::test {

QByteArray syntheticText(const QString& header, int rows, const std::function<QString(int, Random&)>& line) {
    Random random(1);
    QString text = header + '\n';
    for (int row = 0; row < rows; ++row)
        text += line(row, random) + '\n';
    return text.toUtf8();
}

TablePtr correctedTable(const QByteArray& text, const OwnChoices& choices) {
    return prepared(corrected(*tableOf(text), choices, unwatched()), choices.recipe, Fit::Exact, unwatched());
}

QString keysOf(const Corrections& corrections) {
    QStringList keys;
    for (const Correction& correction : corrections)
        if (correction.isOn)
            keys << correction.key();
    return keys.join(' ');
}

} // namespace coppice::test
