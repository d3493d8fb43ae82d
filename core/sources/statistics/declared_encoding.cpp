#include "core/sources/statistics/declared_encoding.h"

#include "core/data/cells.h"
#include "core/sources/delimited/encodings.h"

namespace coppice {
namespace {

/// For the code pages of East Asia, ReadStat names older standards that lack many of their characters.
QString usualEncodingName(const QString& declared) {
    static const QHash<QString, QString> names = {
        {"", "UTF-8"},
        {"SHIFT-JIS", "windows-932"},
        {"SHIFT_JISX0213", "windows-932"},
        {"ISO-IR-58", "windows-936"},
        {"ISO-IR-149", "windows-949"},
        {"BIG-5", "windows-950"},
        {"CP720", "ibm-720"},
        {"CP942", "ibm-942"},
        {"CP1129", "ibm-1129"},
        {"MACGREEK", "x-mac-greek"},
        {"MACTURKISH", "x-mac-turkish"},
        {"MACUKRAINE", "x-MacUkraine"},
    };
    return names.value(declared, declared);
}

} // namespace

DeclaredEncoding::DeclaredEncoding(QString fileName, const QString& declared, const QString& named)
    : fileName_(std::move(fileName)), named_(named),
      decoder_(decoderName(named.isEmpty() ? usualEncodingName(declared) : named).constData()),
      isUtf8_(decoder_.isValid() && qstrcmp(decoder_.name(), "UTF-8") == 0) {}

bool DeclaredEncoding::staysAsItIs(std::string_view bytes) const {
    return isUtf8_ ? isUtf8(bytes) : isAscii(bytes) && bytes.find('\x1b') == std::string_view::npos;
}

std::string DeclaredEncoding::decoded(std::string_view bytes) {
    if (staysAsItIs(bytes))
        return std::string(bytes);
    if (decoder_.isValid()) {
        decoder_.resetState();
        if (const QString text = decoder_(QByteArrayView(bytes)); !decoder_.hasError())
            return text.toStdString();
    }
    throw Error(named_.isEmpty()
                    ? tr("%1 has text that is not in the encoding that it declares, or is damaged. Name its encoding "
                         "in Import options or with --encoding (windows-1252 and UTF-8 are common).")
                          .arg(fileName_)
                    : tr("%1 cannot be read in the encoding %2. Name another.").arg(fileName_, quoted(named_)),
                Error::Kind::Import);
}

void DeclaredEncoding::decodeTexts(DeclaredColumn& column) {
    const TextList& texts = column.texts.texts();
    int first = 0;
    while (first < texts.size() && staysAsItIs(texts[first]))
        ++first;
    if (first == texts.size())
        return;
    TextIndex all;
    std::vector<int> codes(texts.size());
    for (int code = 0; code < texts.size(); ++code)
        codes[code] = all.add(decoded(texts[code]));
    for (std::int32_t& code : column.codes)
        code = code < 0 ? code : codes[code];
    column.texts = std::move(all);
}

} // namespace coppice
