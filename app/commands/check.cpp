#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "core/support/text.h"
#include "core/wording/messages.h"

namespace asmheat {

ExitStatus runCheck(const QStringList& arguments)
{
    QCommandLineParser parser;
    addLoadOptions(parser);
    const auto paths = parseArguments(
        parser, arguments,
        {u"check LOG..."_s, u"Reads each log, checks it against its own totals, and lists its problems."_s});
    const auto options = paths.and_then([&parser](const QStringList&) { return loadOptionsIn(parser); });
    if (!options)
        return options.error();

    ExitStatus status = ExitStatus::Success;
    for (const QString& path : *paths) {
        const auto log = loadLog(path, *options);
        const auto checked = log.and_then(checkedWhole);
        if (!checked) {
            status = printError(checked.error());
            continue;
        }
        QString report;
        for (const Message& message : checked->messages)
            report += messageLine(**log, message) + u'\n';
        report += u"%1: %2\n"_s.arg(printable((*log)->name), checked->summary);
        status = std::max(status, printResult(report));
    }
    return status;
}

} // namespace asmheat
