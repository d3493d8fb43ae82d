#pragma once

#include "core/analysis/settings/setting_table.h"
#include "ui/document/document.h"

#include <QWidget>

namespace coppice {

/// Changes other settings along with a number that was typed, in the same step.
using FollowUp = std::function<void(Settings&)>;

/// A list or a number box that shows the setting's value, and stores what is chosen.
QWidget* makeSettingField(Document& document, const Setting& setting, const FollowUp& follow = {});
/// Whether its field stands beside Method, and so not under Advanced.
bool standsBesideMethod(const Setting& setting, const Settings& settings);

} // namespace coppice
