#include "core/analysis/settings/setting_table.h"
#include "core/formats/project/codecs.h"

namespace coppice::codec {

QCborMap write(const Settings& settings) {
    QCborMap map;
    for (const Setting& setting : settingTable())
        map.insert(QString(setting.key), setting.value.write(settings));
    return map;
}

Settings readSettings(const Field& field, const Table& table) {
    Settings settings;
    for (const Setting& setting : settingTable())
        if (field.version() >= setting.sinceVersion)
            setting.value.read(field[setting.key], settings);
    if (field.version() == 1 && !settings.holdout.file.isEmpty()) // both tables were read by the same options
        settings.holdout.options = withoutTypes(table.options);
    return settings;
}

} // namespace coppice::codec
