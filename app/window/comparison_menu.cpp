#include "app/window/comparison_menu.h"

#include "core/present/names.h"
#include "core/present/short_names.h"
#include "core/support/text.h"
#include "widgets/selection.h"

#include <QFileInfo>
#include <QMenu>

namespace asmheat {

void addComparisonChoices(QMenu& menu, Selection& selection, const std::vector<LogPtr>& logs)
{
    constexpr int mostChoices = 12;
    const Place here = selection.place().resolved();
    const LogPtr& log = here.log;
    const auto offer = [&](QString text, const Link& link) {
        menu.addAction(text.replace(u'&', "&&"_L1), &selection, [&selection, link] { selection.follow(link); });
    };

    const auto offerAround = [&](int current, int count, const std::function<void(int)>& offerOne) {
        menu.addSeparator();
        const int first = std::max(0, std::min(current - mostChoices / 2, count - mostChoices));
        for (int index = first; index < std::min(first + mostChoices, count); ++index) {
            if (index != current)
                offerOne(index);
        }
        if (count > mostChoices)
            menu.addAction(u"%1 more, in the lists above a comparison"_s.arg(grouped(count - mostChoices)))
                ->setEnabled(false);
    };

    menu.addSeparator();
    for (const LogPtr& other : logs) {
        if (other != log)
            offer(QFileInfo(other->name).fileName(), {{log}, Place{other}});
    }
    const Benchmark& benchmark = log->benchmarks[here.benchmark.value_or(0)];
    const Place fork{log, here.benchmark, here.fork};
    offerAround(here.fork.value_or(-1), countOf(benchmark.forks), [&](int index) {
        offer(dotted({forkTitle(benchmark, index), scoreText(benchmark, benchmark.forks[index])}),
              {fork, Place{log, here.benchmark, index}});
    });
    const std::vector<ShortName> names = shortNamesOf(*log);
    offerAround(here.benchmark.value_or(0), countOf(names), [&](int index) {
        offer(dotted({names[index].title, names[index].detail, scoreText(log->benchmarks[index])}),
              {fork, Place{log, index}});
    });
}

} // namespace asmheat
