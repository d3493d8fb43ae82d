#pragma once

#include "core/sources/open_table.h"

namespace coppice {

TableFormat sasFormat();
TableFormat sasTransportFormat();
TableFormat spssFormat();
TableFormat spssPortableFormat();
TableFormat stataFormat();

} // namespace coppice
