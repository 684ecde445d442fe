#pragma once

#include "app/commands/console.h"
#include "core/read/load.h"

#include <QStringList>

namespace asmheat {

/// `--with`, `--isa` and `--syntax`, and for a second log `--vs-with`.
void addLoadOptions(QCommandLineParser& parser, bool takesTwoLogs = false);

/// These print their own errors.
OrExit<LoadOptions> loadOptionsIn(const QCommandLineParser& parser, bool isForSecondLog = false);

/// Reads one log, or two, and prints their warnings. With one, both are the same.
OrExit<std::pair<LogPtr, LogPtr>> loadBoth(const QCommandLineParser& parser, const QStringList& paths);

/// Reads the forks that a recording has of the benchmark, and warns of each that is damaged.
void printDamage(const LogPtr& log, int benchmark);

} // namespace asmheat
