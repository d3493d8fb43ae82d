#include "ui/output/tree_exports.h"

#include "core/formats/sql/sql.h"
#include "core/formats/text/tree_text.h"
#include "ui/drawing/tree/tree_picture.h"
#include "ui/output/sql_export.h"
#include "ui/output/strategy_exports.h"

namespace coppice {
namespace {

bool hasTree(const ExportRequest& request) {
    return request.analysis->tree() != nullptr;
}

Picture pictureOfTree(const ExportRequest& request) {
    const ModelResult& result = request.analysis->requireTree();
    const int top = request.subject->takesNode ? result.tree()->idOf(request.node) : 0;
    if (top < 0)
        throw Error(
            result.tree()->nextNumber == 0
                ? tr("The tree has no node %1. Its nodes are 0 to %2.").arg(request.node).arg(result.tree()->size() - 1)
                : tr("The tree has no node %1. The rules and the cards give their numbers.").arg(request.node));
    return treePicture(*request.analysis, result,
                       {.top = top,
                        .depth = request.depth,
                        .mostLeaves = request.mostLeaves,
                        .layout = request.layout,
                        .folded = request.folded,
                        .cutoff = request.cutoff,
                        .highlight = request.highlight},
                       request.style);
}

Export textExport(const char* key, const char* title, const char* format,
                  QString (*textOf)(const ExportRequest&, const ModelResult&)) {
    const auto document = [textOf](const ExportRequest& request, Progress&) {
        const QByteArray text = textOf(request, request.analysis->requireTree()).toUtf8();
        return prepareExport([text](QIODevice& file, Progress&) { file.write(text); });
    };
    return {.key = key, .title = title, .formats = {format}, .applies = hasTree, .document = document};
}

PreparedExport draftTreeSql(const ExportRequest& request, Progress& /*progress*/) {
    QStringList notes;
    const ModelResult& result = request.analysis->requireTree();
    const QString text = treeSql(*result.tree(), *request.analysis->experiment, request.sqlTable, request.dialect,
                                 &notes, strategyOf(*request.analysis));
    return prepareSql(request, result, text, notes);
}

} // namespace

std::vector<Export> treePictureExports() {
    return {
        {.key = "tree",
         .title = QT_TR_NOOP("Whole tree"),
         .formats = imageFormats().keys(),
         .applies = hasTree,
         .picture = [](const ExportRequest& request) { return withStrategyCaption(pictureOfTree(request), request); },
         .takesDepth = true},
        {.key = "branch",
         .title = QT_TR_NOOP("Selected branch"),
         .formats = imageFormats().keys(),
         .applies = [](const ExportRequest& request) { return hasTree(request) && request.node > 0; },
         .picture = pictureOfTree,
         .takesDepth = true,
         .takesNode = true}};
}

std::vector<Export> treeTextExports() {
    const Export rules = textExport(
        "rules", QT_TR_NOOP("Rules as text"), "txt",
        [](const ExportRequest& request, const ModelResult& tree) { return rulesText(*request.analysis, tree); });
    const Export sql{.key = "sql",
                     .title = QT_TR_NOOP("Tree as SQL"),
                     .formats = {"sql"},
                     .applies = hasTree,
                     .document = draftTreeSql,
                     .fileStem = "tree",
                     .takesSqlOptions = true};
    Export dot = textExport(
        "dot", QT_TR_NOOP("Tree for Graphviz"), "dot",
        [](const ExportRequest& request, const ModelResult& tree) { return dotText(*request.analysis, tree); });
    dot.fileStem = "tree";
    return {rules, sql, dot};
}

} // namespace coppice
