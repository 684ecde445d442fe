#pragma once

#include "app/commands/console.h"

namespace asmheat {

// Each takes the program's name, then the arguments after its own name.
ExitStatus runCheck(const QStringList& arguments);
ExitStatus runDump(const QStringList& arguments);
ExitStatus runSummary(const QStringList& arguments);
ExitStatus runExplain(const QStringList& arguments);
/// The same, below the page of the suite.
ExitStatus runRankedExplain(const QStringList& arguments);
ExitStatus runDiff(const QStringList& arguments);
ExitStatus runExport(const QStringList& arguments);
/// It leaves the files that a window should open in `toOpen`.
ExitStatus runRecord(const QStringList& given, bool hasDisplay, QStringList& toOpen);
ExitStatus runWindow(const QStringList& arguments);

} // namespace asmheat
