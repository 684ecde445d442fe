#include "app/commands/loading.h"

#include "core/profile/profile.h"
#include "core/support/text.h"

#include <QFileInfo>

namespace asmheat {

void addLoadOptions(QCommandLineParser& parser, bool takesTwoLogs)
{
    parser.addOption(
        {u"with"_s, u"A JFR file, HotSpot log or savePerf file of the same run. May be repeated."_s, u"FILE"_s});
    if (takesTwoLogs)
        parser.addOption({u"vs-with"_s, u"The same, for LOG2."_s, u"FILE"_s});
    parser.addOption(
        {u"source"_s, u"A folder or archive of sources. The window remembers it. May be repeated."_s, u"DIR"_s});
    parser.addOption(
        {u"isa"_s, u"Of hex dumps: x86-64, aarch64, riscv64 or x86. Default: from the log or the bytes."_s, u"ISA"_s});
    parser.addOption({u"syntax"_s, u"Of x86 code that is decoded from hex: att or intel."_s, u"S"_s, u"att"_s});
}

OrExit<LoadOptions> loadOptionsIn(const QCommandLineParser& parser, bool isForSecondLog)
{
    const QString syntax = parser.value(u"syntax"_s);
    if (syntax != "att"_L1 && syntax != "intel"_L1)
        return std::unexpected(printUsageError(u"--syntax takes att or intel."_s));
    LoadOptions options{.decoding = {.usesIntelSyntax = syntax == "intel"_L1},
                        .savedFiles = parser.values(isForSecondLog ? u"vs-with"_s : u"with"_s)};
    for (const auto all = parser.values(u"source"_s); const QString& place : all)
        options.sourcePlaces << QFileInfo(place).absoluteFilePath();
    if (parser.isSet(u"isa"_s)) {
        const auto* name = std::ranges::find(machineNames, parser.value(u"isa"_s));
        if (name == machineNames.end())
            return std::unexpected(printUsageError(u"--isa takes x86-64, aarch64, riscv64 or x86."_s));
        options.decoding.machine = static_cast<Machine>(name - machineNames.begin());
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
        printWarnings(**log);
        logs.push_back(*log);
    }
    return logs;
}

void printDamage(const LogPtr& log, int benchmark)
{
    visitForks(log, benchmark, [&log](const ForkRef& fork) {
        if (fork.report().damage)
            printWarning(*log, fork.report().warnings.back());
    });
}

} // namespace asmheat
