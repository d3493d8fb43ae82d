#pragma once

#include "core/sources/declared_columns.h"

#include <QStringDecoder>

namespace coppice {

/// Decodes the texts of a statistics file. Throws an Error for bytes that are not in the encoding.
class DeclaredEncoding {
public:
    /// `declared` is ReadStat's name for the file's encoding. The one that the user `named` overrides it.
    DeclaredEncoding(QString fileName, const QString& declared, const QString& named);

    /// A last letter that a field's fixed width has cut in two is left out.
    std::string decoded(std::string_view bytes);
    void decodeTexts(DeclaredColumn& column);

private:
    bool staysAsItIs(std::string_view bytes) const;

    QString fileName_, named_;
    QStringDecoder decoder_;
    bool isUtf8_;
};

} // namespace coppice
