#include "core/codec/correction_codec.h"

#include "core/corrections/kinds.h"

#include <QCborArray>

namespace coppice::codec {

QCborMap write(const Correction& correction) {
    return {{"kind", correction.kind},
            {"column", correction.column},
            {"text", correction.text},
            {"evidence", QCborArray::fromStringList(correction.evidence)},
            {"on", correction.isOn},
            {"values", QCborArray::fromStringList(correction.values)},
            {"rows", pack<quint32>(correction.rows)},
            {"notes_if_off", QCborArray::fromStringList(correction.notesIfOff)},
            {"code_column", correction.codeColumn}};
}

Correction readCorrection(const Field& field) {
    field["kind"].require(findCorrectionKind(field["kind"].text()) != nullptr);
    return {field["kind"].text(),
            field["column"].text(),
            field["text"].text(),
            field["evidence"].texts(),
            field["on"].flag(),
            field["values"].texts(),
            field["rows"].array<Row>(),
            nullptr,
            field["notes_if_off"].texts(),
            field["code_column"].text()};
}

QCborArray write(const Corrections& corrections) {
    QCborArray items;
    for (const Correction& correction : corrections)
        items.append(write(correction));
    return items;
}

Corrections readCorrections(const Field& field) {
    Corrections corrections;
    for (const Field& item : field.isSet() ? field.items() : std::vector<Field>())
        corrections.push_back(readCorrection(item));
    return corrections;
}

} // namespace coppice::codec
