#include "core/present/dump.h"

#include "app/commands/commands.h"
#include "core/load.h"
#include "core/support/text.h"

namespace asmheat {

ExitStatus runDump(const QStringList& arguments)
{
    QCommandLineParser parser;
    const auto paths =
        parseArguments(parser, arguments,
                       {.synopsis = u"dump LOG"_s, .description = u"Prints all that was read from the log as JSON."_s});
    if (!paths)
        return paths.error();
    const auto log = loadLog(paths->front());
    if (!log)
        return printError(log.error());
    printWarnings(**log);
    return printResult([&log](QIODevice& out) { return writeDump(**log, out); });
}

} // namespace asmheat
