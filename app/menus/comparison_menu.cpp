#include "app/menus/menus.h"
#include "app/window/main_window.h"
#include "core/support/text.h"
#include "core/wording/names.h"
#include "core/wording/short_names.h"
#include "widgets/common/plain_label.h"

#include <QFileInfo>
#include <QMenu>

namespace asmheat {

namespace {

void addComparisonChoices(QMenu& menu, Selection& selection, const std::vector<LogPtr>& logs)
{
    constexpr int mostChoices = 12;
    const Place here = selection.place().resolved();
    const LogPtr& log = here.log;
    const auto offer = [&](const QString& text, const Link& link) {
        menu.addAction(withoutMnemonics(text), &selection, [&selection, link] { selection.follow(link); });
    };
    const auto remark = [&menu](const QString& text) { menu.addAction(withoutMnemonics(text))->setEnabled(false); };

    const auto offerAround = [&](const QString& title, int current, int count,
                                 const std::function<void(int)>& offerOne) {
        menu.addSeparator();
        remark(u"%1 against:"_s.arg(title));
        const int first = std::max(0, std::min(current - mostChoices / 2, count - mostChoices));
        for (int index = first; index < std::min(first + mostChoices, count); ++index) {
            if (index != current)
                offerOne(index);
        }
        if (count > mostChoices)
            remark(u"%1 more, in the lists above a comparison"_s.arg(grouped(count - mostChoices)));
    };

    for (const LogPtr& other : logs) {
        if (other != log)
            offer(QFileInfo(other->name).fileName(), {{log}, Place{other}});
    }
    const int current = here.benchmark.value_or(0);
    const Benchmark& benchmark = log->benchmarks[current];
    const Place fork{log, here.benchmark, here.fork};
    if (here.fork && benchmark.forks.size() > 1) {
        offerAround(forkTitle(benchmark, *here.fork), *here.fork, countOf(benchmark.forks), [&](int index) {
            offer(dotted({forkTitle(benchmark, index), scoreText(benchmark, benchmark.forks[index])}),
                  {fork, Place{log, here.benchmark, index}});
        });
    }
    if (const std::vector<ShortName> names = shortNamesOf(*log); names.size() > 1) {
        offerAround(dotted({names[current].title, names[current].detail}), current, countOf(names), [&](int index) {
            offer(dotted({names[index].title, names[index].detail, scoreText(log->benchmarks[index])}),
                  {Place{log, current}, Place{log, index}});
        });
    }
}

} // namespace

void chooseComparison(MainWindow& window)
{
    auto* menu = new QMenu(&window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(QMenu::tr("A &file…"), &window, [&window] { window.chooseFiles(Intent::Compare); });
    addComparisonChoices(*menu, window.selection(), window.session().logs());
    if (menu->actions().size() == 1) {
        menu->deleteLater();
        window.chooseFiles(Intent::Compare);
    } else {
        menu->popup(window.centralWidget()->mapToGlobal(QPoint(76, 0)));
    }
}

} // namespace asmheat
