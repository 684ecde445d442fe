#include "app/window/comparison_menu.h"

#include "core/present/names.h"
#include "core/support/text.h"
#include "widgets/selection.h"

#include <QFileInfo>
#include <QMenu>

namespace asmheat {

void addComparisonChoices(QMenu& menu, Selection& selection, const std::vector<LogPtr>& logs)
{
    // A menu is no way through more than this. The comparison's own lists have them all.
    constexpr int mostChoices = 20;
    const Place here = selection.place().resolved();
    const LogPtr& log = here.log;
    const auto offer = [&](QString text, const Link& link) {
        menu.addAction(text.replace(u'&', "&&"_L1), &selection, [&selection, link] { selection.follow(link); });
    };

    menu.addSeparator();
    for (const LogPtr& other : logs) {
        if (other != log)
            offer(QFileInfo(other->name).fileName(), {{log}, Place{other}});
    }
    menu.addSeparator();
    const Benchmark& benchmark = log->benchmarks[here.benchmark.value_or(0)];
    const Place fork{log, here.benchmark, here.fork};
    for (const int index : indicesOf(benchmark.forks) | std::views::take(mostChoices)) {
        if (index != here.fork)
            offer(dotted({forkTitle(benchmark, index), scoreText(benchmark, benchmark.forks[index])}),
                  {fork, Place{log, here.benchmark, index}});
    }
    menu.addSeparator();
    for (const int index : indicesOf(log->benchmarks) | std::views::take(mostChoices)) {
        const Benchmark& other = log->benchmarks[index];
        if (index != here.benchmark)
            offer(dotted({benchmarkTitle(other), parametersText(other), scoreText(other)}), {fork, Place{log, index}});
    }
}

} // namespace asmheat
