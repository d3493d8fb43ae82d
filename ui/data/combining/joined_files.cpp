#include "ui/data/combining/joined_files.h"

#include "ui/widgets/prompts.h"

#include <QFileInfo>

namespace coppice {
namespace {

void askForJoinedFiles(QWidget* parent, AddedTables waiting, const QString& name, const ImportOptions& options,
                       const std::function<void(const ImportOptions&)>& then) {
    if (waiting.empty()) {
        then(options);
        return;
    }
    const AddedTable join = waiting.front();
    waiting.erase(waiting.begin());
    const auto takeAnother = [=](const QString& path) {
        ImportOptions more = options;
        more.added.push_back({.kind = AddedTable::Kind::Join, .path = path, .label = join.label});
        askForJoinedFiles(parent, waiting, name, more, then);
    };
    ask(parent, tr("Does %1 go with a newer %2?").arg(name, join.fileName()),
        tr("Training took %1 from that file. If the new table lacks those columns, they are joined to it in the same "
           "way.")
            .arg(listText(join.columns, 4)),
        {{tr("Choose the newer file…"),
          [=] {
              chooseFileToOpen(parent, tr("Choose the file that replaces %1").arg(join.fileName()), tableFilter(),
                               takeAnother);
          }},
         {tr("No, go on"), [=] { askForJoinedFiles(parent, waiting, name, options, then); }}});
}

} // namespace

void chooseJoinedFiles(QWidget* parent, const Table& training, const QString& path,
                       const std::function<void(const ImportOptions&)>& then) {
    AddedTables joins = training.options.added;
    std::erase_if(joins, [](const AddedTable& each) { return each.kind != AddedTable::Kind::Join; });
    askForJoinedFiles(parent, joins, QFileInfo(path).fileName(), {}, then);
}

} // namespace coppice
