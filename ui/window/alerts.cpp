#include "ui/window/alerts.h"

namespace coppice {

void showAlertsIn(Banner& banner, Document& document) {
    QObject::connect(&document, &Document::analysisChanged, &banner, &Banner::clearAlert);
    QObject::connect(&document, &Document::settingsChanged, &banner, &Banner::clearAlert);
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
