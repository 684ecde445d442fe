#include "core/output/dump.h"

#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "core/support/text.h"
#include "core/wording/messages.h"

namespace asmheat {

ExitStatus runDump(const QStringList& arguments)
{
    QCommandLineParser parser;
    addLoadOptions(parser);
    const auto paths =
        parseArguments(parser, arguments,
                       {.synopsis = u"dump LOG"_s, .description = u"Prints all that was read from the log as JSON."_s});
    if (!paths)
        return paths.error();
    const auto logs = loadLogs(parser, *paths);
    if (!logs)
        return logs.error();
    const auto checked = checkedWhole(logs->front());
    return checked ? printResult([&](QIODevice& out) { return writeDump(logs->front(), checked->messages, out); })
                   : printError(checked.error());
}

} // namespace asmheat
