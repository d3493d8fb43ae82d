#include "core/base/error.h"

#include "core/base/text.h"

namespace coppice {

Error unknownKey(const QString& word, const QStringList& keys) {
    return Error(tr("%1 is not one of %2").arg(word, keys.join('|')), Error::Kind::Usage);
}

Error currentError() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const std::bad_alloc&) {
        return Error(tr("There is not enough memory for this. Close other programs, or use fewer rows or columns."));
    } catch (const std::exception& other) {
        return Error(tr("The work could not be finished: %1").arg(QString::fromUtf8(other.what())));
    }
}

} // namespace coppice
