#pragma once

#include "core/sources/source.h"

#include <map>

namespace coppice {

/// Receives what ReadStat finds in a file. Texts are in the file's encoding, and last only as long as the call.
class StatisticsHandler {
public:
    StatisticsHandler() = default;
    virtual ~StatisticsHandler() = default;
    Q_DISABLE_COPY_MOVE(StatisticsHandler)

    struct Contents {
        /// -1 if the file does not say.
        std::int64_t rows = 0;
        std::int64_t columns = 0;
        std::int64_t formatVersion = 0;
        /// As ReadStat calls it; empty if the file does not say.
        std::string_view encoding;
    };
    struct Variable {
        std::string_view name, label, format, labelSet;
        bool isText = false;
    };

    virtual void contents(const Contents& contents) = 0;
    virtual void variable(const Variable& variable) = 0;
    /// The file weights its rows by this column.
    virtual void weight(std::size_t column) = 0;
    /// It can come before or after all else. A number comes as its exact text.
    virtual void valueLabel(std::string_view labelSet, std::string_view value, std::string_view label) = 0;
    /// The next of a column. What is missing is NaN, or empty.
    virtual void number(std::size_t column, double value) = 0;
    virtual void text(std::size_t column, std::string_view value) = 0;
    /// Comes before a value that is missing because the file declares its code so.
    virtual void declaredMissing(std::size_t column) = 0;
};

enum class StatisticsKind : std::uint8_t { Sas, SasTransport, Spss, SpssPortable, Stata };

/// Bytes that ReadStat is shown in place of the file's own, by where they start. They do not overlap.
using Patches = std::map<std::size_t, std::string>;

struct ReadStatJob {
    StatisticsKind kind = StatisticsKind::Sas;
    Patches patches;
    /// The user names the encoding, so one that ReadStat does not know is no obstacle.
    bool ignoresEncoding = false;
    /// 0 for all.
    int mostRows = 0;
};

/// Runs ReadStat in a worker, since a damaged file can crash it. Throws Damaged or an Error.
void runReadStat(const Source& source, const ReadStatJob& job, StatisticsHandler& handler, Progress& progress);

} // namespace coppice
