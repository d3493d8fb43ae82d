#include "app/command_support.h"
#include "app/commands.h"

namespace coppice {

void runExport(const Arguments& arguments, Progress& progress) {
    saveExport(openTrained(arguments, progress), arguments.exporting.subject->key, arguments, arguments.output,
               progress);
}

} // namespace coppice
