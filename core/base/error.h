#pragma once

#include <QString>
#include <QStringList>

#include <cstdint>
#include <exception>
#include <stdexcept>

namespace coppice {

/// The one error that the core throws. Its message is worded for the analyst and says what to do.
class Error : public std::runtime_error {
public:
    enum class Kind : std::uint8_t {
        Data,   ///< a problem with the data or a file
        Import, ///< a file that other import options may open
        Misfit, ///< a table unlike the one that a model learned from, which the analyst may score anyway
        Usage,  ///< a request that makes no sense, whatever the data
    };

    explicit Error(const QString& message, Kind kind = Kind::Data)
        : std::runtime_error(message.toStdString()), kind_(kind) {}

    QString message() const { return QString::fromUtf8(what()); }
    Kind kind() const { return kind_; }

private:
    Kind kind_;
};

/// Unwinds work whose Progress was cancelled.
class Cancelled : public std::exception {};

/// The usage error for a word that is none of `keys`.
Error unknownKey(const QString& word, const QStringList& keys);

/// Words the exception being handled, whatever its type. Call it inside a catch block.
Error currentError();

} // namespace coppice
