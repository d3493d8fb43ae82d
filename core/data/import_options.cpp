#include "core/data/import_options.h"

#include <QFileInfo>

namespace coppice {

const Keys<Summary>& summaryKinds() {
    static const Keys<Summary> kinds = {{Summary::Count, "count", QT_TR_NOOP("Count")},
                                        {Summary::Sum, "sum", QT_TR_NOOP("Sum")},
                                        {Summary::Mean, "mean", QT_TR_NOOP("Mean")},
                                        {Summary::Latest, "latest", QT_TR_NOOP("Latest")}};
    return kinds;
}

QString AddedTable::fileName() const {
    return QFileInfo(path.contains("://") ? path.section('?', 0, 0) : path).fileName();
}

ImportOptions withChange(ImportOptions options, const ImportOptions& change) {
    const auto adopt = [&](auto Dialect::* member) {
        if (change.dialect.*member != Dialect().*member)
            options.dialect.*member = change.dialect.*member;
    };
    adopt(&Dialect::encoding);
    adopt(&Dialect::separator);
    adopt(&Dialect::decimal);
    adopt(&Dialect::skipRows);
    adopt(&Dialect::header);
    adopt(&Dialect::dateOrder);
    adopt(&Dialect::quote);
    adopt(&Dialect::firstYear);
    if (!change.sheet.isEmpty())
        options.sheet = change.sheet;
    if (change.dialect.skipRows || change.dialect.header || change.dialect.separator || !change.sheet.isEmpty())
        options.types.clear(); // the columns will have other names
    if (!change.sheet.isEmpty())
        options.added.clear();
    options.types.insert(change.types);
    options.missing << change.missing;
    options.keepAllRows |= change.keepAllRows;
    return options;
}

} // namespace coppice
