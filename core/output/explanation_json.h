#pragma once

#include "core/model/place.h"

#include <QJsonObject>

namespace asmheat {

/// What `explain --json` prints for a benchmark, with a fork if one was chosen.
QJsonObject explanationToJson(const Place& place);

} // namespace asmheat
