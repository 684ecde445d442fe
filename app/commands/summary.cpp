#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "app/commands/selectors.h"
#include "core/output/comparison_json.h"
#include "core/output/explanation_json.h"
#include "core/output/fact_page_text.h"
#include "core/output/json.h"
#include "core/pages/overview.h"
#include "core/pages/suite_page.h"
#include "core/support/text.h"

namespace asmheat {

namespace {

/// A command that prints something for each benchmark that the options choose.
struct PerBenchmark
{
    Usage usage;
    QJsonObject (*toJson)(const Place&);
    FactPage (*toPage)(const LogPtr&, int, std::optional<int>);
    /// It ranks the benchmarks too.
    bool hasSuite = false;
};

ExitStatus runPerBenchmark(const QStringList& arguments, const PerBenchmark& command)
{
    QCommandLineParser parser;
    const Selector selector(parser, {});
    const QCommandLineOption json(u"json"_s, u"Print JSON."_s);
    parser.addOption(json);
    addLoadOptions(parser);
    const auto logs =
        parseArguments(parser, arguments, command.usage).and_then(std::bind_front(loadLogs, std::cref(parser)));
    if (!logs)
        return logs.error();
    const LogPtr& log = logs->front();
    const auto benchmarks = selector.benchmarksIn(*log);
    if (!benchmarks)
        return benchmarks.error();

    std::vector<Place> places;
    for (const int benchmark : *benchmarks) {
        const auto place = selector.placeIn(log, benchmark);
        if (!place)
            return place.error();
        places.push_back(selector.choosesCode() ? *place : Place{log, benchmark});
    }
    QStringList texts;
    std::map<int, QJsonObject> objects;
    if (command.hasSuite && benchmarks->size() > 1 && !log->ending && !parser.isSet(json)) {
        const Suite suite(runsIn({log, *benchmarks}));
        texts << pageAsText(suitePageOf(suite, reasonsOfRows(suite)));
    }
    for (const auto [benchmark, place] : std::views::zip(*benchmarks, places)) {
        if (parser.isSet(json))
            objects[benchmark] = command.toJson(place);
        else
            texts << pageAsText(command.toPage(log, benchmark, place.fork));
        printDamage(log, benchmark);
    }
    if (parser.isSet(json) && command.hasSuite)
        addRanking(objects, log);
    if (parser.isSet(json))
        return printResult(QJsonObject{{u"format"_s, jsonFormat},
                                       {u"benchmarks"_s, toJsonArray(objects | std::views::values, std::identity())}});
    return printResult(texts.join(u'\n' + QString(80, u'-') + u"\n\n"_s));
}

} // namespace

ExitStatus runSummary(const QStringList& arguments)
{
    return runPerBenchmark(
        arguments,
        {{u"summary LOG [OPTIONS]"_s,
          u"Ranks the benchmarks, and prints the Overview of each: what explain prints, and its forks and hottest regions."_s,
          oneLog},
         summaryToJson,
         overviewOf,
         true});
}

ExitStatus runExplain(const QStringList& arguments)
{
    return runPerBenchmark(
        arguments,
        {{u"explain LOG [OPTIONS]"_s,
          u"Says why each benchmark takes as long as it does, and where the time goes in its Java."_s, oneLog},
         explanationToJson,
         explanationOf});
}

ExitStatus runRankedExplain(const QStringList& arguments)
{
    return runPerBenchmark(arguments, {{.mostArguments = oneLog}, explanationToJson, explanationOf, true});
}

} // namespace asmheat
