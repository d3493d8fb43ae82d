#include "app/style_flags.h"

#include "core/analysis/wording/file_labels.h"
#include "core/formats/project/style_file.h"
#include "ui/drawing/logo.h"

#include <QFileInfo>

namespace coppice {
namespace {

/// Both the name and the text may hold an equals sign, so each is tried.
void addLabel(const QString& label, const Table& table, const Target* target, Style& style) {
    for (qsizetype at = label.indexOf('='); at >= 0; at = label.indexOf('=', at + 1)) {
        const QString name = label.left(at);
        const int column = matchName(table.names(), name);
        if (column < 0 && !(target && target->classes.contains(name)))
            continue;
        if (at + 1 == label.size())
            break;
        (column >= 0 ? style.columnNames[table.names()[column]] : style.classNames[name]) = label.mid(at + 1);
        return;
    }
    if (label.contains('=') && !label.endsWith('='))
        table.column(label.section('=', 0, 0)); // throws, with the nearest names
    throw Error(tr("--label takes COLUMN=TEXT, and was given %1.").arg(quoted(label)), Error::Kind::Usage);
}

} // namespace

Style styleOf(const Arguments& arguments, Style style, const Table& table, const Target* target) {
    if (!arguments.styleFile.isEmpty())
        style = withFileLabels(loadStyle(arguments.styleFile), table);
    style.palette = arguments.palette.value_or(style.palette);
    if (!arguments.slideTemplate.isEmpty())
        style.slideTemplate = QFileInfo(arguments.slideTemplate).absoluteFilePath();
    if (!arguments.logo.isEmpty())
        style.logo = loadLogo(arguments.logo);
    if (arguments.noFooter)
        style.hiddenParts.insert(PicturePart::Footer);
    for (const QString& label : arguments.labels)
        addLabel(label, table, target, style);
    return style;
}

} // namespace coppice
