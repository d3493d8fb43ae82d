#include "core/base/files.h"
#include "core/formats/grids/figure_grids.h"
#include "core/formats/project/presentation.h"
#include "core/formats/project/style_file.h"
#include "core/metrics/tenths.h"
#include "tests/support/suites.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

#include <map>

namespace coppice::test {

class PresentationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStyleFileKeepsEverything() {
        const QTemporaryDir folder;
        const Style style{.palette = Palette::Grey,
                          .mainColour = "#010203",
                          .highColour = "#040506",
                          .lowColour = "#070809",
                          .otherColours = {"#0a0b0c", "#0d0e0f"},
                          .font = "Some \"font\"",
                          .slideTemplate = "/templates/ours.potx",
                          .logo = "\x89PNG and so on",
                          .captions = {{"cap", {"Title", "Subtitle", "Across", "Up"}}},
                          .rowWord = "loan",
                          .rowsWord = "loans",
                          .columnNames = {{"a", "Ä"}},
                          .classNames = {{"1", "Bad"}},
                          .hiddenParts = {PicturePart::Legend},
                          .hiddenLeafColumns = {LeafColumn::Bar, LeafColumn::Name}};
        saveStyle(folder.filePath("s.json"), style);
        QVERIFY(loadStyle(folder.filePath("s.json")) == style);
    }

    void aBadStyleFileNamesItsFault() {
        const QTemporaryDir folder;
        for (const auto& [text, cause] : {std::pair("[1]", "not a JSON object"),
                                          {R"({"color": "red"})", "is none of palette"},
                                          {R"({"main_colour": "red"})", "main_colour"},
                                          {R"({"hidden_parts": ["logo"]})", "hidden_parts"}}) {
            writeAtomically(folder.filePath("s.json"), QByteArray(text));
            VERIFY_CONTAINS(errorOf([&] { loadStyle(folder.filePath("s.json")); }), cause);
        }
    }

    void pagesGoByNameOrSize() {
        QCOMPARE(parsePage("A4"), QSizeF(595, 842));
        QCOMPARE(parsePage("25.4x12.7"), QSizeF(720, 360));
        for (const char* word : {"a3", "own", "1x1", "20xnan", "20x20x20"})
            VERIFY_CONTAINS(errorOf([&] { parsePage(word); }), "is not a page");
    }

    void confusionMatchesThePredictions() {
        for (int seed = 0; seed < 6; ++seed) {
            Random random(seed);
            Settings settings = settingsFor("y");
            settings.forest.trees = 5;
            const AnalysisPtr analysis =
                analysed(awkwardTable(random, 300, 2 + seed), setUpOf(settings, {"tree", "forest"}));
            for (const auto& [model, role] : {std::pair(0, Role::Training), {0, Role::Holdout}, {1, Role::Holdout}}) {
                const Sample& sample = *analysis->sample(role);
                const ModelResult& result = analysis->models[model];
                const Predictions predicted = result.model->predict(*sample.table, sample.rows, 0, unwatched());
                std::map<std::pair<int, int>, std::int64_t> counted;
                for (std::size_t index = 0; index < sample.rows.size(); ++index)
                    ++counted[{sample.target->labels[sample.rows[index]], predicted.labels[index]}];
                const int classes = sample.target->classCount();
                for (int cell = 0; cell < classes * classes; ++cell)
                    QCOMPARE(result.on(role)->confusion.rows(cell / classes, cell % classes),
                             (counted[{cell / classes, cell % classes}]));
            }
        }
    }

    void tenthsShareTiedRowsEvenly() {
        for (int seed = 0; seed < 20; ++seed) {
            Random random(seed);
            std::vector<double> scores;
            std::vector<double> values;
            std::map<double, std::pair<double, int>, std::greater<>> groups;
            for (int row = 0; row < 3 + 7 * seed; ++row) {
                scores.push_back(static_cast<double>(random.below(9)) - 4);
                values.push_back(static_cast<double>(random.below(100)) - 70);
                groups[scores.back()].first += values.back();
                ++groups[scores.back()].second;
            }
            // With each row ten times over, a tenth is a whole number of them.
            std::vector<TenthMeans> repeated;
            for (const auto& [score, group] : groups)
                repeated.insert(repeated.end(), std::size_t{10} * group.second, {score, group.first / group.second});
            std::array<TenthMeans, 10> wanted{};
            for (std::size_t index = 0; index < repeated.size(); ++index) {
                wanted[index / scores.size()].predicted +=
                    repeated[index].predicted / static_cast<double>(scores.size());
                wanted[index / scores.size()].actual += repeated[index].actual / static_cast<double>(scores.size());
            }
            const std::array<TenthMeans, 10> got = meansByTenths(Ranking::fromRows(scores, values));
            for (std::size_t tenth = 0; tenth < 10; ++tenth) {
                VERIFY_NEAR(got[tenth].predicted, wanted[tenth].predicted, 1e-9);
                VERIFY_NEAR(got[tenth].actual, wanted[tenth].actual, 1e-9);
            }
        }
    }

    void decilesCountWholeRowsThatAddUp() {
        const AnalysisPtr analysis = analysed(loans(), settingsFor("Defaulted"));
        const Ranking& ranking = *analysis->models[0].on(Role::Holdout)->ranking;
        const Grid grid = decileGrid(*analysis->experiment, analysis->models[0], ranking);
        double positives = 0;
        for (int row = 0; row < grid.rowCount; ++row)
            positives += grid.cell(row, 3).text.toInt();
        QCOMPARE(positives, ranking.gain());
    }
};

const Register<PresentationTest> presentationTest(__FILE__);

} // namespace coppice::test

#include "presentation_test.moc"
