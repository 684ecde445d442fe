#pragma once

#include "core/compare/comparison.h"
#include "core/compare/shapes.h"
#include "core/pages/comparison_tables.h"

#include <QJsonObject>

namespace asmheat {

QJsonObject comparisonToJson(const Comparison& comparison);
QJsonObject pairsToJson(const Log& left, const Log& right, std::span<const PairResult> results);
QJsonObject summaryToJson(const Place& place);

} // namespace asmheat
