#pragma once

#include "core/compare/comparison.h"
#include "core/compare/suite.h"

#include <QJsonObject>

namespace asmheat {

QJsonObject comparisonToJson(const Comparison& comparison);
QJsonObject pairsToJson(const Suite& suite);
QJsonObject summaryToJson(const Place& place);
/// Adds to each of the summaries, by its benchmark's index, how it ranks in its group.
void addRanking(std::map<int, QJsonObject>& summaries, const LogPtr& log);

} // namespace asmheat
