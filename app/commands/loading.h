#pragma once

#include "app/commands/console.h"
#include "core/read/load.h"

namespace asmheat {

/// `--with`, `--isa` and `--syntax`, and for a second log `--vs-with`.
void addLoadOptions(QCommandLineParser& parser, bool takesTwoLogs = false);

/// These print their own errors.
OrExit<LoadOptions> loadOptionsIn(const QCommandLineParser& parser, bool isForSecondLog = false);

/// Reads the logs, and prints their warnings.
OrExit<std::vector<LogPtr>> loadLogs(const QCommandLineParser& parser, const QStringList& paths);

/// Reads the forks that a recording has of the benchmark, and warns of each that is damaged.
void printDamage(const LogPtr& log, int benchmark);

} // namespace asmheat
