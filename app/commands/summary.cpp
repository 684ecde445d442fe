#include "app/commands/commands.h"
#include "app/commands/loading.h"
#include "app/commands/selectors.h"
#include "core/output/comparison_json.h"
#include "core/output/fact_page_text.h"
#include "core/pages/overview.h"
#include "core/support/text.h"

namespace asmheat {

ExitStatus runSummary(const QStringList& arguments)
{
    QCommandLineParser parser;
    const Selector selector(parser, {});
    const QCommandLineOption json(u"json"_s, u"Print JSON."_s);
    parser.addOption(json);
    addLoadOptions(parser);
    const auto logs =
        parseArguments(
            parser, arguments,
            {.synopsis = u"summary LOG [OPTIONS]"_s,
             .description = u"Prints each benchmark's scores, shapes of hot code, and hottest regions and loops."_s})
            .and_then([&parser](const QStringList& paths) { return loadBoth(parser, paths); });
    if (!logs)
        return logs.error();
    const LogPtr& log = logs->first;
    const auto benchmarks = selector.benchmarksIn(*log);
    if (!benchmarks)
        return benchmarks.error();

    std::vector<Place> places;
    for (const int benchmark : *benchmarks) {
        const auto place = selector.placeIn(log, benchmark);
        if (!place)
            return place.error();
        places.push_back(*place);
    }
    if (parser.isSet(json))
        return printResult(summaryToJson(places));
    QStringList texts;
    for (const auto [benchmark, place] : std::views::zip(*benchmarks, places))
        texts << pageAsText(overviewOf(log, benchmark, place.fork));
    return printResult(texts.join(u'\n' + QString(80, u'-') + u"\n\n"_s));
}

} // namespace asmheat
