#include "core/analysis/wording/narrative.h"
#include "core/base/parallel.h"
#include "core/formats/project/project.h"
#include "core/formats/sql/sql.h"
#include "core/formats/text/json.h"
#include "core/formats/text/tree_text.h"

/// The input is a project past its checksum, which would stop every change. What is accepted must be safe to use.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace coppice;
    static const auto oneThread = limitThreads(1);
    Progress progress;
    try {
        const QByteArray payload(reinterpret_cast<const char*>(data), static_cast<qsizetype>(size));
        const int version = payload.contains("set_up") ? 3 : payload.contains("test_options") ? 2 : 1;
        const Project project = decodeProject(payload, version, progress);
        if (!project.analysis)
            return 0;
        trainingJson(*project.analysis, progress);
        if (const ModelResult* tree = &project.analysis->current(); tree->asTree()) {
            rulesText(*project.analysis, *tree);
            treeSql(*tree->tree(), *project.analysis->experiment, "data", SqlDialect::Ansi);
            tree->asTree()->path()->treeAt(1);
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
