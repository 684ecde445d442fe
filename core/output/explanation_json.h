#pragma once

#include "core/model/place.h"

#include <QJsonObject>

#include <span>

namespace asmheat {

/// What `explain --json` prints. Each place is a benchmark, with a fork if one was chosen.
QJsonObject explanationToJson(std::span<const Place> benchmarks);

} // namespace asmheat
