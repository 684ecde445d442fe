#include "app/window/desktop_style.h"
#include "core/support/text.h"
#include "tests/bench/measure.h"

#include <QApplication>

int main(int argc, char** argv)
{
    using namespace asmheat;
    const QApplication application(argc, argv);
    setUpApplication();
    const QString wanted = QApplication::arguments().value(1);
    bench::Bench bench;
    for (const auto& [name, run] :
         {std::pair(u"reading"_s, &bench::benchReading), std::pair(u"growing"_s, &bench::benchGrowing),
          std::pair(u"stacks"_s, &bench::benchStacks), std::pair(u"comparing"_s, &bench::benchComparing),
          std::pair(u"starting"_s, &bench::benchStarting), std::pair(u"painting"_s, &bench::benchPainting)}) {
        if (name.contains(wanted))
            run(bench);
    }
    return bench.metAllTargets() ? 0 : 1;
}
