#include "ui/window/notes.h"

#include "core/analysis/wording/narrative.h"
#include "core/recipe/conditions.h"
#include "core/recipe/preparation.h"

#include <QAction>

namespace coppice {
namespace {

Banner::Remedy treatingAsMissing(Document& document, const QMap<QString, QStringList>& codes) {
    const auto edit = [codes](const Table& table) {
        Recipe recipe = recipeOf(table);
        for (const Step& step : missingSteps(recipe, codes))
            recipe = withStep(recipe, step);
        return recipe;
    };
    return {tr("Treat as missing"), [&document, edit] { document.changeRecipe(tr("Set missing codes"), edit); }};
}

/// What the reader offers for one of the table's notes, or else the dialog.
std::vector<Banner::Remedy> remediesFor(const QString& note, const Table& source, FileActions& files,
                                        const Banner::Remedy& importOptions) {
    std::vector<Banner::Remedy> remedies;
    for (const ReadingRemedy& remedy : source.remedies)
        if (remedy.note == note)
            remedies.push_back({remedy.title, [&files, change = remedy.change] { files.readAgainWith(change); }});
    if (remedies.empty() && source.notes.contains(note))
        remedies.push_back(importOptions);
    return remedies;
}

std::vector<Banner::Message> messagesOf(Document& document, FileActions& files, const Banner::Remedy& importOptions) {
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
        if (!note.missingCodes.isEmpty())
            messages.push_back({note.text, {treatingAsMissing(document, note.missingCodes)}});
        else if (note.feature.isEmpty())
            messages.push_back(
                {note.text, note.concernsImport ? std::vector{importOptions} : std::vector<Banner::Remedy>()});
        else if (document.settings().features.value_or(QStringList()).contains(note.feature))
            messages.push_back({note.text, {{tr("Untick it"), untick}}});
    }
    for (const QString& note : document.table()->notes)
        messages.push_back({note, remediesFor(note, *sourceOf(document.table()), files, importOptions)});
    return messages;
}

} // namespace

void showNotesIn(Banner& banner, Document& document, FileActions& files, QAction* importOptions) {
    const Banner::Remedy reimport{tr("Import options…"), [importOptions] { importOptions->trigger(); }};
    const auto refresh = [&banner, &document, &files, reimport] {
        banner.setNotes(messagesOf(document, files, reimport));
    };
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
                if (document.workAtRisk(Training::CatchUp).isEmpty())
                    document.train(Training::CatchUp);
            };
            banner.showAlert({message, {{plural("Use leaves of %n rows", "Use leaves of %n row", minLeaf), enlarge}}});
        });
}

} // namespace coppice
