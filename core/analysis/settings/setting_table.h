#pragma once

#include "core/analysis/settings/settings.h"
#include "core/codec/field.h"

namespace coppice {

/// All that the program knows about one member of Settings: how it is stored, typed and shown, and what it affects.
struct Setting {
    /// What a change to it makes out of date.
    enum class Reach : std::uint8_t {
        Samples,  ///< the division of the rows, and so every model
        Inputs,   ///< the features, and so a model of any kind
        Learners, ///< the models of `learners`
        Nothing,
    };

    /// As a value of its own type, which one of the functions of setting_values.h describes.
    struct Value {
        std::function<QCborValue(const Settings&)> write;
        std::function<void(const codec::Field&, Settings&)> read;
        /// Takes one word of the command line. Throws a usage error that says what to give.
        std::function<void(const QString&, Settings&)> parse = {};
        /// The words that parse() would make the value from.
        std::function<QStringList(const Settings&)> words = {};
        /// What the help calls a word: N, COLUMN, or the choices.
        QString placeholder = {};
        bool repeatable = false;
        /// As a whole number, for a control: a spin box's value, or a position in `titles`.
        std::function<int(const Settings&)> number = {};
        std::function<void(int, Settings&)> setNumber = {};
        int least = 0;
        std::function<QStringList()> titles = {};
        /// One for each title.
        std::function<QStringList()> meanings = {};
    };

    struct Flag {
        const char* name = nullptr;
        const char* help = "";
        /// `cap` takes it as well as `train`.
        bool withoutTraining = false;
        /// Whether the command that repeats an analysis needs it; null if it does whenever it applies.
        bool (*isNeeded)(const Settings&) = nullptr;
    };

    /// Its row under Advanced. The texts are not yet translated.
    struct Control {
        const char* id = nullptr;
        const char* title = "";
        /// A sentence or two, which stand under the control.
        const char* tip = "";
        /// Shown in place of a spin box's least value.
        const char* leastText = "";
        /// Whether the tree's method heeds it; null if every method does.
        bool (*suits)(const Settings&) = nullptr;
    };

    /// In a project file.
    const char* key;
    Value value;
    Reach reach;
    QStringList learners = {};
    Flag flag = {};
    Control control = {};
    /// The first project format that has it. In earlier ones it takes its default.
    int sinceVersion = 1;

    /// Whether it makes any difference to a model of that kind.
    bool appliesTo(const QString& kind) const { return learners.isEmpty() || learners.contains(kind); }
};

/// In the order of the help, of the repeat command and of the Advanced panel.
const std::vector<Setting>& settingTable();

/// The one with that key, which must exist.
const Setting& settingOf(std::string_view key);

/// Whether both divide the table's rows alike.
bool sameRows(const Settings& a, const Settings& b);
/// Whether they also give a model the same features.
bool sameInputs(const Settings& a, const Settings& b);
/// Whether they agree on all that a model of their kind depends on.
bool sameModel(const Settings& a, const Settings& b);

namespace codec {
ScoreChoice readScoreChoice(const Field& field);
}

} // namespace coppice
