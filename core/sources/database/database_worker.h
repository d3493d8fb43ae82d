#pragma once

#include "core/base/worker.h"

namespace coppice {

/// Qt SQL runs in a worker, because it cannot be stopped while a server works on a query. The worker is sent an address
/// and a password, and then requests. It ends each answer with Done or a failure.
const WorkerTask& databaseTask();

enum class DatabaseRequest : std::uint8_t {
    Tables, ///< answered as a query whose rows are each table's name, and that name as SQL
    Query,  ///< with its text, and the most rows to send
};

/// The parts of an answer. Each is followed by its fields.
enum class DatabaseEvent : std::uint8_t {
    Field,  ///< its name, its ColumnType, and whether it has zones
    Null,   ///< this and the next three are cells, row by row
    Number, ///< of the field's type
    Text,   ///< also a whole number that a double cannot hold
    Binary, ///< without its bytes
    Done,
    NoDriver, ///< this and the rest are failures, with the driver's words
    WrongPassword,
    NoConnection,
    LostConnection,
    Refused,
};

} // namespace coppice
