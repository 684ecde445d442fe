#include "app/commands/loading.h"

#include "core/profile/profile.h"
#include "core/support/text.h"
#include "core/wording/messages.h"

#include <QFileInfo>

namespace asmheat {

void addLoadOptions(QCommandLineParser& parser, bool takesTwoLogs)
{
    parser.addOption(
        {u"with"_s, u"A JFR file, HotSpot log or savePerf file of the same run. May be repeated."_s, u"FILE"_s});
    if (takesTwoLogs)
        parser.addOption({u"vs-with"_s, u"The same, for LOG2."_s, u"FILE"_s});
    parser.addOptions({
        {u"source"_s, u"A folder or archive of sources. The window remembers it. May be repeated."_s, u"DIR"_s},
        {u"from"_s, u"Of a program or a JFR file: only the samples from this time on."_s, u"SECONDS"_s},
        {u"to"_s, u"Only those up to this time."_s, u"SECONDS"_s},
        {u"thread"_s, u"Only those of this thread, or of all whose names hold NAME."_s, u"NAME"_s},
        {u"all-jvms"_s, u"Of a program: the JVMs of its build tool too."_s},
        {u"isa"_s, u"Of hex dumps: x86-64, aarch64, riscv64 or x86. Default: from the log or the bytes."_s, u"ISA"_s},
        {u"syntax"_s, u"Of x86 code that is decoded from hex: att or intel."_s, u"S"_s, u"att"_s},
    });
}

OrExit<LoadOptions> loadOptionsIn(const QCommandLineParser& parser, bool isForSecondLog)
{
    const QString syntax = parser.value(u"syntax"_s);
    if (syntax != "att"_L1 && syntax != "intel"_L1)
        return wrongValue(u"syntax"_s, u"att or intel"_s);
    LoadOptions options{.decoding = {.usesIntelSyntax = syntax == "intel"_L1},
                        .savedFiles = parser.values(isForSecondLog ? u"vs-with"_s : u"with"_s)};
    for (const auto all = parser.values(u"source"_s); const QString& place : all)
        options.sourcePlaces << QFileInfo(place).absoluteFilePath();
    options.slice = {.thread = parser.value(u"thread"_s), .hasBuildTools = parser.isSet(u"all-jvms"_s)};
    for (const auto& [name, member] : {std::pair(u"from"_s, &Slice::from), std::pair(u"to"_s, &Slice::to)}) {
        const auto seconds = secondsIn(parser, name);
        if (!seconds)
            return std::unexpected(seconds.error());
        options.slice.*member = *seconds;
    }
    if (options.slice.to && options.slice.to <= options.slice.from.value_or(0))
        return wrongUsage(u"--to must be later than --from."_s);
    if (parser.isSet(u"isa"_s)) {
        const auto machine = indexOf(machineNames, parser.value(u"isa"_s));
        if (!machine)
            return wrongValue(u"isa"_s, u"x86-64, aarch64, riscv64 or x86"_s);
        options.decoding.machine = static_cast<Machine>(*machine);
    }
    return options;
}

OrExit<std::vector<LogPtr>> loadLogs(const QCommandLineParser& parser, const QStringList& paths)
{
    std::vector<LogPtr> logs;
    for (const QString& path : paths) {
        auto options = loadOptionsIn(parser, !logs.empty());
        if (!options)
            return std::unexpected(options.error());
        if (logs.size() > 1)
            options->savedFiles.clear();
        const auto log = loadLog(path, *options);
        if (!log)
            return std::unexpected(printError(log.error()));
        for (const Message& message : messagesOf(**log)) {
            if (message.level == Level::Warning)
                printWarning(**log, message);
        }
        logs.push_back(*log);
    }
    return logs;
}

void printDamage(const LogPtr& log, int benchmark)
{
    for (const Message& warning : damageIn(log, benchmark))
        printWarning(*log, warning);
}

} // namespace asmheat
