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
    const Usage usage{u"dump LOG"_s, u"Prints all that was read from the log as JSON."_s, oneLog};
    const auto logs = parseArguments(parser, arguments, usage).and_then(std::bind_front(loadLogs, std::cref(parser)));
    if (!logs)
        return logs.error();
    const auto checked = checkedWhole(logs->front());
    return checked ? printResult([&](QIODevice& out) { return writeDump(logs->front(), checked->messages, out); })
                   : printError(checked.error());
}

} // namespace asmheat
