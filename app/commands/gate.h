#pragma once

#include "app/commands/console.h"
#include "core/compare/suite.h"

namespace asmheat {

/// `--fail-if-slower` and `--markdown`.
void addGateOptions(QCommandLineParser& parser);
/// The percent of `--fail-if-slower`. Absent without that option.
OrExit<std::optional<double>> allowedSlowdownIn(const QCommandLineParser& parser);

/// Says on standard error why the rows do not pass, if they do not.
ExitStatus judgeRows(std::span<const Suite::Row> rows, double allowedPercent);

} // namespace asmheat
