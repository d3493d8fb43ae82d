#include "ui/output/exports.h"

#include "core/base/files.h"
#include "ui/output/report_export.h"
#include "ui/output/tree_exports.h"

#include <QBuffer>
#include <QFileInfo>

namespace coppice {
namespace {

std::vector<Export> chartExports() {
    std::vector<Export> all;
    for (const Chart& chart : charts()) {
        if (!chart.exportTitle)
            continue;
        const auto points = [&chart](const ExportRequest& request, Progress&) {
            return draftOf([grid = chart.points(request)](QIODevice& file, Progress& progress) {
                writeCsv(file, grid, progress);
            });
        };
        all.push_back(
            {.key = chart.key,
             .title = chart.exportTitle,
             .formats = imageFormats().keys() << "csv",
             .applies = [&chart](const ExportRequest& request) { return chart.applies(*request.analysis); },
             .picture = [&chart](const ExportRequest& request) { return chart.draw(request, request.theme()); },
             .document = points,
             .isLong = chart.curve != nullptr});
    }
    return all;
}

} // namespace

const std::vector<Export>& exports() {
    static const std::vector<Export> all = [] {
        std::vector<Export> list;
        for (const std::vector<Export>& more : {
                 treePictureExports(),
                 chartExports(),
                 {reportExport()},
                 treeTextExports(),
             })
            list.insert(list.end(), more.begin(), more.end());
        return list;
    }();
    return all;
}

QStringList exportKeys() {
    QStringList keys;
    for (const Export& each : exports())
        keys << each.key;
    return keys;
}

const Export& exportOf(const QString& key) {
    const qsizetype index = exportKeys().indexOf(key);
    if (index < 0)
        throw unknownKey(key, exportKeys());
    return exports()[index];
}

QString formatFor(const QStringList& formats, const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (const QString format = suffix == "htm" ? "html" : suffix; formats.contains(format))
        return format;
    if (formats.size() == 1 || (suffix.isEmpty() && isStream(path)))
        return formats.front();
    throw Error(tr("The name %1 does not say which format to write. End it with .%2 or .%3.")
                    .arg(path, formats.first(formats.size() - 1).join(", ."), formats.back()),
                Error::Kind::Usage);
}

bool ExportRequest::hasPicture() const {
    return subject->picture != nullptr;
}

bool ExportRequest::isText() const {
    return !isImage() && !subject->isLong && !subject->outline;
}

Picture ExportRequest::picture() const {
    Picture made = subject->picture(*this);
    made.theme = theme();
    made.title = title.value_or(made.title);
    if (!footer)
        made.footer.clear();
    return made;
}

QString ExportRequest::text(Progress& progress) const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    draftOf(*this, progress).finish()(buffer, progress);
    return QString::fromUtf8(buffer.data());
}

Draft draftOf(const Writer& writer) {
    return {[writer] { return writer; }};
}

Draft draftOf(const ExportRequest& request, Progress& progress) {
    if (!request.isImage())
        return request.subject->document(request, progress);
    const Picture picture = request.picture();
    const auto finish = [picture, size = request.size, format = imageFormats().parse(request.format)]() -> Writer {
        return [image = RenderedImage(picture, size, format)](QIODevice& file, Progress&) { image.write(file); };
    };
    return {finish, picture.needsGuiThread};
}

void saveExport(const ExportRequest& request, const QString& path, Progress& progress) {
    const Writer writer = draftOf(request, progress).finish();
    writeAtomically(path, [&](QIODevice& file) { writer(file, progress); });
}

} // namespace coppice
