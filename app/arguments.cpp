#include "app/arguments.h"

#include <CLI/CLI.hpp>

namespace coppice {
namespace {

using Words = std::vector<std::string>;

/// Declares flags on one command, and stores their values in Qt's types.
class Flags {
public:
    Flags(CLI::App& command, std::string group) : command_(command), group_(std::move(group)) {}

    CLI::Option* each(const char* name, const char* type, const std::function<void(const QString&)>& store,
                      const char* help) const {
        const auto storeAll = [store](const Words& words) {
            for (const std::string& word : words)
                store(QString::fromLocal8Bit(word.c_str()));
        };
        return command_.add_option_function<Words>(name, storeAll, help)
            ->type_name(type)
            ->allow_extra_args(false)
            ->group(group_);
    }
    CLI::Option* once(const char* name, const char* type, const std::function<void(const QString&)>& store,
                      const char* help) const {
        const auto storeOne = [store](const std::string& word) { store(QString::fromLocal8Bit(word.c_str())); };
        return command_.add_option_function<std::string>(name, storeOne, help)->type_name(type)->group(group_);
    }
    template <class Text>
    CLI::Option* text(const char* name, const char* type, Text& place, const char* help) const {
        return once(name, type, [&place](const QString& word) { place = word; }, help);
    }
    template <class Number>
    void whole(const char* name, Number& place, qint64 least, qint64 most, const char* help) const {
        const auto store = [=, &place](const QString& word) {
            bool valid = false;
            const qint64 value = word.toLongLong(&valid);
            if (!valid || value < least || value > most)
                throw CLI::ValidationError(name, "give a whole number from " + std::to_string(least) + " to " +
                                                     std::to_string(most));
            place = static_cast<std::uint32_t>(value);
        };
        once(name, "N", store, help);
    }
    /// `words` are separated by bars; `store` gets the position of the one given.
    CLI::Option* choice(const char* name, const char* words, const std::function<void(int)>& store, const char* help,
                        bool repeatable = false) const {
        const auto storePosition = [=](const QString& word) {
            const qsizetype index = QString(words).split('|').indexOf(word.toLower());
            if (index < 0)
                throw CLI::ValidationError(name, word.toStdString() + " is not one of " + words);
            store(static_cast<int>(index));
        };
        return repeatable ? each(name, words, storePosition, help) : once(name, words, storePosition, help);
    }
    void toggle(const char* name, bool& place, const char* help) const {
        command_.add_flag(name, place, help)->group(group_);
    }

private:
    CLI::App& command_;
    std::string group_;
};

constexpr qint64 manyRows = 1'000'000'000;

char separatorOf(const QString& word) {
    if (word == "tab" || word == "\\t")
        return '\t';
    if (word.size() != 1 || word[0].unicode() > 126 || word[0].isLetterOrNumber() ||
        QStringView(u"\"\r\n").contains(word[0]))
        throw CLI::ValidationError("--separator", "give one character such as , ; or |, or the word tab");
    return word[0].toLatin1();
}

void addReadingFlags(CLI::App& command, ImportOptions& options) {
    const Flags flags(command, "Reading a table");
    Dialect& dialect = options.dialect;
    flags.text("--encoding", "NAME", dialect.encoding, "Such as windows-1252 (default: UTF-8, or the byte-order mark)");
    flags.once(
        "--separator", "C", [&](const QString& word) { dialect.separator = separatorOf(word); },
        "The character between cells, or tab");
    flags.choice("--decimal", ".|,", [&](int index) { dialect.decimal = index == 0 ? '.' : ','; }, "The decimal mark");
    flags.whole("--skip-rows", dialect.skipRows, 0, manyRows, "Lines above the header");
    flags.choice(
        "--header", "yes|no", [&](int index) { dialect.header = index == 0; },
        "Whether the first row names the columns");
    flags.each(
        "--missing", "TEXT", [&](const QString& word) { options.missing << word; },
        "A cell that means missing; repeatable");
    const auto typed = [&](ColumnType type) {
        return [&options, type](const QString& word) { options.types.insert(word, type); };
    };
    flags.each("--categorical", "COLUMNS", typed(ColumnType::Category), "Read these as categories");
    flags.each("--numeric", "COLUMNS", typed(ColumnType::Number), "Read these as numbers");
    flags.each("--date", "COLUMNS", typed(ColumnType::Date), "Read these as dates");
    flags.choice(
        "--date-order", "dmy|mdy", [&](int index) { dialect.dateOrder = static_cast<DateOrder>(index); },
        "Day or month first");
    flags.toggle("--keep-all-rows", options.keepAllRows, "Keep rows of units, totals, footnotes and repeated headers");
}

void addTargetFlags(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Set-up");
    Settings& settings = arguments.settings;
    flags.text("--target", "COLUMN", settings.target, "What to predict")->required();
    flags.text("--positive", "CLASS", settings.positive, "The class to chart (default: 1, yes, bad, or the rarest)");
    flags.choice(
        "--task", "classify|regress", [&](int index) { settings.task = static_cast<Task>(index); },
        "Default: by the target");
    flags.each(
        "--score", "COLUMN", [&](const QString& word) { settings.scores.push_back({word, false}); },
        "A score made elsewhere; repeatable");
    flags.toggle("--ascending", arguments.ascending, "In every --score, low values mean positive");
    flags.each(
        "--ascending-score", "COLUMN", [&](const QString& word) { settings.scores.push_back({word, true}); },
        "A score whose low values mean positive");
}

void addTrainingFlags(CLI::App& command, Settings& settings) {
    const Flags setUp(command, "Set-up");
    setUp.each(
        "--features", "COLUMNS",
        [&](const QString& word) { settings.features = settings.features.value_or(QStringList()) << word; },
        "Default: all but identifiers, free text and constants");
    setUp.each(
        "--ignore", "COLUMNS", [&](const QString& word) { settings.ignored << word; },
        "Leave these out of the features");
    const auto storeFraction = [&](const QString& word) {
        bool valid = false;
        const double fraction = word.toDouble(&valid);
        if (!valid || std::isnan(fraction) || fraction < 0 || fraction >= 1)
            throw CLI::ValidationError("--test-fraction",
                                       "give a number from 0 up to but not including 1, such as 0.3");
        settings.holdout.fraction = fraction;
    };
    setUp.once("--test-fraction", "F", storeFraction, "The holdout's share; 0 for none (default 0.3)");
    setUp.text("--test-file", "TABLE", settings.holdout.file, "Use this table as the holdout, and train on all rows");
    setUp.choice(
        "--split", "stratified|shuffle", [&](int index) { settings.holdout.sampling = static_cast<Sampling>(index); },
        "shuffle picks scikit-learn's rows");
    setUp.whole("--seed", settings.seed, 0, std::numeric_limits<std::uint32_t>::max(), "Default 0");

    const Flags models(command, "Models");
    const auto addModel = [&](int index) {
        if (!settings.trains(static_cast<ModelKind>(index)))
            settings.models.push_back(static_cast<ModelKind>(index));
    };
    models.choice("--model", "tree|forest|svm", addModel, "Repeatable (default tree)", true);
    models.choice(
        "--criterion", "gini|entropy", [&](int index) { settings.tree.criterion = static_cast<Criterion>(index); },
        "Default gini");
    models.choice(
        "--branches", "binary|multiway", [&](int index) { settings.tree.multiway = index == 1; },
        "How categories split (default binary)");
    models.whole("--max-depth", settings.tree.maxDepth, 0, manyRows, "0 for no limit (default 10)");
    models.whole("--min-leaf", settings.tree.minLeaf, 1, manyRows,
                 "Default: the root of the training rows, at least 5");
    models.choice("--prune", "cv|none", [&](int index) { settings.tree.prune = index == 0; }, "Default cv");
    models.whole("--max-leaves", settings.tree.maxLeaves, 1, manyRows, "Bounds --prune cv (default 32)");
    models.whole("--trees", settings.forest.trees, 1, 100'000, "In the forest (default 400)");
    models.whole("--forest-min-leaf", settings.forest.minLeaf, 1, manyRows, "The forest's smallest leaf (default 1)");
}

void addImageFlags(CLI::App& command, Arguments& arguments) {
    const Flags flags(command, "Images (.png, .svg or .pdf)");
    flags.whole("--width", arguments.imageSize.width, 16, 1'000'000, "In pixels");
    flags.whole("--height", arguments.imageSize.height, 16, 1'000'000, "In pixels");
    flags.whole("--dpi", arguments.imageSize.dpi, 10, 2400, "Default 192 for PNG, else 96");
    flags.text("--title", "TEXT", arguments.title, "In place of the usual title");
    flags.toggle("--no-footer", arguments.noFooter, "Leave out the line that names data, sample and seed");
    flags.whole("--depth", arguments.depth, 0, manyRows, "Draw only so many levels of the tree");
    flags.whole("--node", arguments.node, 0, manyRows, "Draw only the branch under this node");
    flags.toggle("--counts", arguments.counts, "Label a chart's axes in counts");
    flags.toggle("--band", arguments.band, "Draw the CAP's 95% confidence band");
}

void addCommands(CLI::App& program, Arguments& arguments) {
    const auto add = [&](Command kind, const char* name, const char* summary, const char* example) -> CLI::App& {
        CLI::App& command = *program.add_subcommand(name, summary)->group("Commands");
        command.footer(std::string("Example:\n  coppice ") + name + ' ' + example);
        command.set_version_flag("--version", "coppice " COPPICE_VERSION);
        command.callback([&arguments, kind] { arguments.command = kind; });
        const Flags flags(command, "Options");
        if (kind >= Command::Evaluate)
            flags.text("PROJECT", "", arguments.project, "A .coppice file")->required();
        if (kind != Command::Export) {
            flags.text("TABLE", "", arguments.table, "A CSV file or other delimited text")->required();
            addReadingFlags(command, arguments.import);
        }
        if (kind <= Command::Evaluate) {
            flags.toggle("--json", arguments.json, "Print JSON in place of the summary");
        } else {
            flags.text("--output", "FILE", arguments.output, "Where to write")->required();
            flags.text("--model", "NAME", arguments.model, "Default: the first");
        }
        if (kind == Command::Train || kind == Command::Cap)
            addTargetFlags(command, arguments);
        if (kind == Command::Train || kind == Command::Cap || kind == Command::Evaluate)
            Flags(command, "Outputs").text("--cap-image", "FILE", arguments.capImage, "Draw the CAP chart");
        if (kind == Command::Train || kind == Command::Cap)
            Flags(command, "Outputs").text("--save", "FILE", arguments.save, "Save a .coppice project");
        if (kind != Command::Inspect && kind != Command::Predict)
            addImageFlags(command, arguments);
        flags.whole("--threads", arguments.threads, 1, 4096, "Default: all cores");
        return command;
    };
    add(Command::Inspect, "inspect", "Show how a table is read", "loans.csv --json");
    CLI::App& train = add(Command::Train, "train", "Train and judge a tree, forest or SVM",
                          "loans.csv --target BAD --tree-image tree.png --cap-image cap.png");
    addTrainingFlags(train, arguments.settings);
    Flags(train, "Outputs").text("--tree-image", "FILE", arguments.treeImage, "Draw the tree");
    add(Command::Cap, "cap", "Chart scores made elsewhere",
        "loans.csv --target BAD --score Bureau --ascending --cap-image cap.svg");
    add(Command::Evaluate, "evaluate", "Judge a project's models on new data", "loans.coppice this-year.csv");
    add(Command::Predict, "predict", "Score a table with a project's model",
        "loans.coppice applicants.csv --output scored.csv");

    const Flags exporting(
        add(Command::Export, "export", "Export from a project", "loans.coppice sql --table loans --output tree.sql"),
        "Options");
    static constexpr auto subjects = "tree|cap|lift|roc|importance|pruning|rules|sql|dot|report";
    exporting
        .choice(
            "WHAT", subjects, [&](int index) { arguments.subject = QString(subjects).section('|', index, index); },
            "Charts also export their points as .csv; a report is .html or .pdf")
        ->required();
    exporting.text("--table", "NAME", arguments.sqlTable, "The table that the SQL reads (default data)");
    exporting.choice(
        "--dialect", "ansi|spark", [&](int index) { arguments.dialect = static_cast<SqlDialect>(index); },
        "Of the SQL (default ansi)");
}

} // namespace

std::variant<Arguments, int> parseArguments(int count, char** words) {
    Arguments arguments;
    arguments.settings.models.clear();
    CLI::App program("Coppice: decision trees and CAP charts. With no command, it opens the window.", "coppice");
    program.get_formatter()->column_width(34);
    program.set_version_flag("--version", "coppice " COPPICE_VERSION);
    program.footer("Examples:\n  coppice loans.csv\n  coppice train loans.csv --target BAD --cap-image cap.png\n  "
                   "coppice train --help");
    program.require_subcommand(0, 1);
    const Flags flags(program, "Options");
    flags.text("FILE", "", arguments.table, "A table or a .coppice project to open in the window");
    flags.whole("--threads", arguments.threads, 1, 4096, "Default: all cores");
    addCommands(program, arguments);
    try {
        program.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    if (arguments.command == Command::Train && arguments.settings.models.empty())
        arguments.settings.models = {ModelKind::Tree};
    for (ScoreChoice& score : arguments.settings.scores)
        score.ascending |= arguments.ascending;
    return arguments;
}

} // namespace coppice
