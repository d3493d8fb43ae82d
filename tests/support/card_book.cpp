#include "tests/support/card_book.h"

#include "core/analysis/revisions.h"
#include "tests/support/tables.h"

namespace coppice::test {

QByteArray cardPart(int part, int parts) {
    constexpr int rows = 900;
    static const QByteArrayList lines = sampleText("synthetic-cards").split('\n');
    return lines.front() + '\n' + lines.mid(1 + part * rows, parts * rows).join('\n') + '\n';
}

QByteArray driftedCardPart(int part) {
    const QByteArrayList lines = cardPart(part).trimmed().split('\n');
    const qsizetype income = lines.front().split(',').indexOf("Income");
    QByteArray text;
    for (const QByteArray& line : lines) {
        QByteArrayList cells = line.split(',');
        if (!text.isEmpty())
            cells[income] = QByteArray::number(cells[income].toInt() / 2);
        cells.removeLast();
        text += cells.join(',') + '\n';
    }
    return text;
}

Settings cardSettings() {
    Settings settings = settingsFor("Defaulted");
    settings.features = QStringList{"Income", "Credit used (%)", "Missed payments", "Years in job", "Housing"};
    settings.tree = {.minLeaf = 100, .prune = false, .maxLeaves = 8};
    return settings;
}

AnalysisPtr monitoredCards(const SetUp& setUp) {
    AnalysisPtr analysis = analysed(tableOf(cardPart(0, 4)), setUp);
    for (const QByteArray& text : {cardPart(4), cardPart(5), driftedCardPart(6)})
        analysis = withNewData(*analysis, *newData(*analysis, text), unwatched());
    return analysis;
}

} // namespace coppice::test
