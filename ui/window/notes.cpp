#include "ui/window/notes.h"

#include "core/analysis/narrative.h"
#include "core/recipe/preparation.h"

#include <QAction>

namespace coppice {
namespace {

std::vector<Banner::Message> messagesOf(Document& document, const Banner::Remedy& importOptions) {
    // Until there are results for these settings, the advice on the target stands in for their notes.
    const Notes notes =
        document.analysis() && !document.isStale() ? notesOf(*document.analysis()) : document.targetAdvice().notes;
    std::vector<Banner::Message> messages;
    for (const Note& note : notes) {
        const auto untick = [&document, feature = note.feature] {
            Settings settings = document.settings();
            if (settings.features)
                settings.features->removeAll(feature);
            document.setSettings(settings);
        };
        if (note.feature.isEmpty())
            messages.push_back(
                {note.text, note.concernsImport ? std::vector{importOptions} : std::vector<Banner::Remedy>()});
        else if (document.settings().features.value_or(QStringList()).contains(note.feature))
            messages.push_back({note.text, {{tr("Untick it"), untick}}});
    }
    for (const QString& note : document.table()->notes)
        messages.push_back({note, sourceOf(document.table())->notes.contains(note) ? std::vector{importOptions}
                                                                                   : std::vector<Banner::Remedy>()});
    return messages;
}

} // namespace

void showNotesIn(Banner& banner, Document& document, QAction* importOptions) {
    const Banner::Remedy reimport{tr("Import options…"), [importOptions] { importOptions->trigger(); }};
    const auto refresh = [&banner, &document, reimport] { banner.setNotes(messagesOf(document, reimport)); };
    const auto moveOn = [&banner, refresh] {
        banner.clearAlert();
        refresh();
    };
    QObject::connect(&document, &Document::opened, &banner, &Banner::forgetDismissed);
    QObject::connect(&document, &Document::analysisChanged, &banner, moveOn);
    QObject::connect(&document, &Document::settingsChanged, &banner, moveOn);
    QObject::connect(&document, &Document::targetAdviceChanged, &banner, refresh);
    QObject::connect(&document, &Document::failed, &banner,
                     [&banner](const QString& message) { banner.showAlert({message}); });
    QObject::connect(
        &document, &Document::forestTooLarge, &banner, [&banner, &document](const QString& message, int minLeaf) {
            const auto enlarge = [&document, minLeaf] {
                Settings settings = document.settings();
                settings.forest.minLeaf = minLeaf;
                document.setSettings(settings);
                if (document.workAtRisk(false).isEmpty())
                    document.train(false);
            };
            banner.showAlert({message, {{plural("Use leaves of %n rows", "Use leaves of %n row", minLeaf), enlarge}}});
        });
}

} // namespace coppice
