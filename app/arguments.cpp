#include "app/arguments.h"

#include "app/added_table_flags.h"
#include "app/commands.h"
#include "app/flags.h"
#include "core/analysis/learners/learner.h"
#include "core/analysis/settings/setting_values.h"
#include "core/formats/project/presentation.h"
#include "core/formats/project/project.h"
#include "core/formats/reading/reading_flags.h"

namespace coppice {
namespace {

void addTable(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options")
        .text("TABLE", "", arguments.table,
              "Delimited text, a workbook, a SAS, SPSS, Stata or ARFF file, an archive or a database; - for standard "
              "input")
        ->required();
    for (const ReadingFlag& flag : readingFlags())
        Flags(command, "Reading a table")
            .add(
                "--" + flag.name, flag.placeholder, [&](const QString& word) { flag.parse(word, arguments.import); },
                flag.help, flag.repeatable);
    addAddedTableFlags(command, arguments.import.added);
}

void addRecipe(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options").toggle("--as-is", arguments.asIs, "Make no corrections, to repeat another tool's result");
    for (const StepKind& kind : stepKinds())
        Flags(command, "Preparing the table (each repeatable)")
            .add(
                QString("--") + kind.key, kind.placeholder,
                [&](const QString& word) { arguments.recipe.push_back(parseStep(kind, word)); }, kind.help, true);
}

void addProject(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options").text("PROJECT", "", arguments.project, "A .coppice file")->required();
}

void addJson(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options").toggle("--json", arguments.json, "Print JSON in place of the summary");
}

void addOutput(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Options");
    flags.text("--output", "FILE", arguments.output, "Where to write; - for standard output")->required();
    flags.text("--model", "NAME", arguments.model, "Default: the first that suits");
}

/// As a share.
double parsePercentage(const QString& word) {
    if (!word.endsWith('%'))
        throw Error(tr("give a percentage, such as 10%"), Error::Kind::Usage);
    return parseTopRows(word).amount / 100;
}

void addScoring(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Lists (an output named .xlsx is a workbook)");
    ScoringChoices& choices = arguments.scoring;
    flags.add(
        "--top", "N|P%", [&](const QString& word) { choices.top = parseTopRows(word); },
        "Only the rows with the highest scores, highest first, with their rank");
    flags.toggle("--anyway", choices.anyway, "Score even if a column is empty, or seems to be in other units");
    flags.text("--where", "FORMULA", choices.condition, "Only the rows where it is true; the model is left alone");
    flags.add(
        "--columns", "COLUMNS",
        [&](const QString& word) { choices.layout.columns = choices.layout.columns.value_or(QStringList()) << word; },
        "Only these of the table's columns, in this order", true);
    flags.text("--tie-break", "COLUMN|MODEL|random", choices.tieBreak,
               "What ranks equal scores, highest first (default the table's order)");
    flags.add(
        "--control", "P%", [&](const QString& word) { choices.layout.controlShare = parsePercentage(word); },
        "Mark this share of the rows, drawn at random, as a control group");
    flags.toggle("--explain", choices.layout.withRules, "Add the rule of each row's leaf");
    flags.toggle("--reasons", choices.layout.withReasons,
                 "Add each row's reason in plain words, or a scorecard's four reason codes");
}

void addSettings(CLI::App& command, Arguments& arguments, bool withoutTraining) {
    for (const Setting& setting : settingTable())
        if (setting.flag.name && setting.flag.withoutTraining == withoutTraining)
            Flags(command, setting.learners.isEmpty() ? "Set-up" : "Models")
                .add(
                    setting.flag.name, setting.value.placeholder,
                    [&](const QString& word) {
                        setting.value.parse(word, arguments.settings);
                        arguments.givenSettings.emplace_back(&setting, word);
                    },
                    setting.flag.help, setting.value.repeatable);
}

void addTakeBack(CLI::App& command, Arguments& arguments) {
    const Setting& setting = *std::ranges::find(settingTable(), QString("taken_back"), &Setting::key);
    Flags(command, "Options")
        .add(
            setting.flag.name, setting.value.placeholder,
            [&](const QString& word) { setting.value.parse(word, arguments.settings); }, setting.flag.help, true);
}

void addSetUp(CLI::App& command, Arguments& arguments) {
    addSettings(command, arguments, true);
    command.get_option("--positive")->each([&](const std::string& word) {
        arguments.positives << QString::fromLocal8Bit(word.c_str());
    });
    const Flags flags(command, "Set-up");
    const auto score = [&](bool ascending) {
        return [&arguments, ascending](const QString& word) { arguments.scores.push_back({word, ascending}); };
    };
    flags.add("--score", "COLUMN", score(false), "A score made elsewhere; repeatable", true);
    flags.toggle("--no-weight", arguments.noWeight, "Count every row once, although an SPSS file declares a weight");
    flags.toggle("--ascending", arguments.ascending, "In every --score, low values mean positive");
    flags.add("--ascending-score", "COLUMN", score(true), "A score whose low values mean positive", true);
    flags.add(
        "--probability", "COLUMN", [&](const QString& word) { arguments.scores.push_back({word, false, true}); },
        "A score that is a probability, whose calibration is tested; repeatable", true);
    flags.add(
        "--rule", "FORMULA", [&](const QString& word) { arguments.rules << word; },
        "A condition or a number to rank the rows by; repeatable", true);
    flags.text("--grade", "COLUMN", arguments.grade, "The grades of the scores; alone, it is the score");
    Flags(command, "Outputs").text("--save", "FILE", arguments.save, "Save a .coppice project");
}

void addTraining(CLI::App& command, Arguments& arguments) {
    const Flags models(command, "Models");
    models.add(
        "--model", learnerKeys().join('|'),
        [&](const QString& word) {
            if (!learnerKeys().contains(word.toLower()))
                throw unknownKey(word, learnerKeys());
            arguments.kinds << word.toLower();
            arguments.kinds.removeDuplicates();
        },
        "Repeatable (default tree)", true);
    models.text("--name", "TEXT", arguments.name,
                "The model's name. With a project as TABLE, a new name adds a model and an old one replaces it");
    addSettings(command, arguments, false);
    for (const ReadingFlag& flag : readingFlags())
        if (!flag.setsTypes)
            Flags(command, "Reading --test-file, if it is written differently")
                .add(
                    "--test-" + flag.name, flag.placeholder,
                    [&](const QString& word) { flag.parse(word, arguments.settings.holdout.options); }, "",
                    flag.repeatable);
    Flags(command, "Outputs").text("--tree-image", "FILE", arguments.treeImage, "Draw the tree");
}

void addGroups(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Validation");
    flags.text("--by", "COLUMN", arguments.by, "Judge the ranking within each value or period of this column");
    flags.choice("--period", arguments.period, periods(), "Of a date (default quarter)");
}

void addMatches(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options")
        .add(
            "--rename", "THEIRS=OURS", [&](const QString& word) { arguments.renames << word; },
            "Match a column that has another name than in training; repeatable", true);
}

void addHistory(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options")
        .toggle("--in-place", arguments.inPlace,
                "Count a tree's leaves inside the database, or read TABLE as the result of counting-sql");
    Flags(command, "Outputs")
        .text("--save", "FILE", arguments.save, "Save the project with the table in its history; it may be PROJECT");
}

void addCapImage(CLI::App& command, Arguments& arguments) {
    Flags(command, "Outputs").text("--cap-image", "FILE", arguments.capImage, "Draw the CAP chart");
}

void addLabels(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options")
        .add(
            "--label", "COLUMN=TEXT", [&](const QString& word) { arguments.labels << word; },
            "A display name for a column, or for a class of the target; repeatable", true);
}

void addImageFlags(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Pictures (.png, .svg, .pdf or .pptx)");
    ExportRequest& request = arguments.exporting;
    flags.add(
        "--page", "PAGE", [&](const QString& word) { request.page = parsePage(word); },
        "slide, a4, a4-landscape, letter, or centimetres such as 24x13.5");
    flags.choice("--layout", arguments.layout, treeLayouts(),
                 "Of the tree (default auto on a page or slide, else down)");
    flags.whole("--leaves", request.mostLeaves, 2, manyRows, "Fold the tree until only so many leaves show");
    flags.toggle("--more-pages", request.morePages, "Let a tree take several pages of a PDF");
    flags.text("--style", "FILE", arguments.styleFile, "A style saved in the window");
    flags.text("--template", "FILE", arguments.slideTemplate, "A .pptx or .potx whose design the slides take");
    flags.text("--logo", "FILE", arguments.logo, "An image to put on pictures, slides and the report");
    flags.choice("--palette", arguments.palette, palettes(), "Grey suits a black-and-white printer");
    addLabels(command, arguments);
    flags.whole("--width", request.size.width, 16, 1'000'000, "In pixels");
    flags.whole("--height", request.size.height, 16, 1'000'000, "In pixels");
    flags.whole("--dpi", request.size.dpi, 10, 2400, "Default 192 for PNG, else 96");
    flags.text("--title", "TEXT", request.title, "In place of the usual title");
    flags.text("--subtitle", "TEXT", request.subtitle, "In place of the usual subtitle");
    flags.toggle("--no-footer", arguments.noFooter, "Leave out the line that names data, sample and seed");
    flags.whole("--depth", request.depth, 0, manyRows, "Draw only so many levels of the tree");
    flags.whole("--node", request.node, 0, manyRows, "Draw only the branch under this node, or profile it");
    flags.toggle("--counts", request.options.counts, "Label a chart's axes in counts");
    flags.toggle("--band", arguments.band, "Draw the CAP's 95% confidence band");
    flags.text("--format", "NAME", request.format, "Such as svg, for an output whose name does not say");
}

void addSubject(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Options");
    ExportRequest& request = arguments.exporting;
    flags
        .add(
            "WHAT", exportKeys().join('|'), [&](const QString& word) { request.subject = &exportOf(word.toLower()); },
            "Charts also export their points as .csv; a report is .html, .pdf, .pptx or .xlsx")
        ->required();
    request.validating.insists = true;
    flags.text("--sample", "NAME", request.validating.sample,
               "For a chart of validation: holdout, or a new table (default the newest)");
    flags.text("--feature", "COLUMN", request.validating.feature,
               "For distribution (default the one that shifted most)");
    flags.add(
        "--decision", "TEXT",
        [&](const QString& word) { request.segment = {.kind = SegmentChoice::Kind::Decision, .decision = word}; },
        "For profile: the rows that get this decision, in place of --node");
    flags.add(
        "--cutoff", "P%",
        [&](const QString& word) {
            request.segment = {.kind = SegmentChoice::Kind::AboveCutoff, .cutoff = parsePercentage(word)};
        },
        "For profile: the rows that reach the score at this cut-off");
    flags.text("--table", "NAME", request.sqlTable, "The table that the SQL reads (default data)");
    flags.choice("--dialect", request.dialect, sqlDialects(), "Of the SQL (default ansi)");
    arguments.report.declareOn(command);
}

void addDeciding(CLI::App& command, Arguments& arguments) {
    arguments.deciding.declareOn(command);
    Flags(command, "Options").text("--model", "NAME", arguments.model, "Default: the project's current model");
    Flags(command, "Outputs")
        .text("--save", "FILE", arguments.save, "Save the project with its decisions; it may be PROJECT");
}

struct Command {
    const char* name;
    const char* summary;
    const char* example;
    void (*run)(const Arguments&, Progress&);
    /// Each adds some flags. Arguments without a flag are taken in this order.
    std::vector<void (*)(CLI::App&, Arguments&)> parts;
};

std::vector<Command> commands() {
    return {{"inspect",
             "Show how a table is read",
             "loans.csv --json",
             runInspect,
             {addTable, addRecipe, addTakeBack, addJson, addLabels}},
            {"train",
             "Train and judge a tree and other models",
             "loans.csv --target BAD --tree-image tree.png --cap-image cap.png",
             runTrain,
             {addTable, addRecipe, addJson, addSetUp, addTraining, addGroups, addCapImage, addImageFlags}},
            {"cap",
             "Chart scores made elsewhere",
             "loans.csv --target BAD --score Bureau --ascending --cap-image cap.svg",
             runCap,
             {addTable, addRecipe, addJson, addSetUp, addGroups, addCapImage, addImageFlags}},
            {"evaluate",
             "Judge a project's models on new data, with outcomes or without",
             "loans.coppice this-year.csv",
             runEvaluate,
             {addProject, addTable, addJson, addMatches, addGroups, addHistory, addCapImage, addImageFlags}},
            {"decide",
             "Value a model's decisions, choose the best, and compare them with those in force",
             "loans.coppice --value 'Approve=CASE WHEN BAD = 1 THEN -6 ELSE 1 END' --value Decline=0 --best",
             runDecide,
             {addProject, addJson, addDeciding}},
            {"predict",
             "Score a table with a project's model",
             "loans.coppice applicants.csv --output scored.csv",
             runPredict,
             {addProject, addTable, addMatches, addOutput, addScoring}},
            {"export",
             "Export from a project",
             "loans.coppice sql --table loans --output tree.sql",
             runExport,
             {addProject, addSubject, addOutput, addGroups, addImageFlags}}};
}

void addThreads(CLI::App& command, Arguments& arguments) {
    Flags(command, "Options").whole("--threads", arguments.threads, 1, 4096, "Default: all cores");
    command.set_version_flag("--version", "coppice " COPPICE_VERSION);
}

} // namespace

bool Arguments::addsToProject() const {
    return project.isEmpty() && isProjectFile(table) && (!name.isEmpty() || settings.target.isEmpty());
}

QStringList Arguments::tables() const {
    QStringList paths(table);
    for (const AddedTable& added : import.added)
        paths << added.path;
    return paths;
}

QStringList Arguments::outputs() const {
    QStringList paths = {save, treeImage, capImage, output};
    paths.removeAll(QString());
    return paths;
}

std::variant<Arguments, int> parseArguments(int count, char** words) {
    Arguments arguments;
    CLI::App program("Coppice: decision trees and CAP charts. With no command, it opens the window.", "coppice");
    program.get_formatter()->column_width(34);
    program.footer("Examples:\n  coppice loans.csv\n  coppice train loans.csv --target BAD --cap-image cap.png\n  "
                   "coppice train --help");
    program.require_subcommand(0, 1);
    Flags(program, "Options").text("FILE", "", arguments.table, "A table or a .coppice project to open in the window");
    addThreads(program, arguments);
    for (const Command& command : commands()) {
        CLI::App& own = *program.add_subcommand(command.name, command.summary)->group("Commands");
        own.footer(std::string("Example:\n  coppice ") + command.name + ' ' + command.example);
        own.callback([&arguments, run = command.run] { arguments.command = run; });
        for (const auto addPart : command.parts)
            addPart(own, arguments);
        addThreads(own, arguments);
    }
    try {
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    arguments.exporting.layout =
        arguments.layout.value_or(arguments.exporting.page.isEmpty() ? TreeLayout::Down : TreeLayout::Auto);
    for (ScoreChoice& score : arguments.scores)
        score.ascending |= arguments.ascending && !score.isProbability;
    return arguments;
}

} // namespace coppice
