#include "core/load.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/log/log_view.h"
#include "widgets/tree/region_tree.h"

#include <QEventLoop>
#include <QScrollBar>

namespace asmheat::bench {

namespace {

double millisecondsPerFrame(RowView& view)
{
    constexpr int frames = 50;
    view.resize(1920, 1080);
    view.show();
    QCoreApplication::processEvents();
    QScrollBar& bar = *view.verticalScrollBar();
    return millisecondsOf([&] {
               for (int frame = 0; frame < frames; ++frame) {
                   bar.setValue(static_cast<int>(qint64{bar.maximum()} * frame / frames));
                   view.viewport()->repaint();
               }
           }) /
           frames;
}

ViewOptions unfoldedOptions()
{
    return ViewOptions({.foldsColdCode = false, .foldsIdenticalCode = false});
}

double listingFrame(const ListingPtr& listing)
{
    Selection selection;
    ViewOptions options = unfoldedOptions();
    const Notebook notebook;
    ListingView view(selection, options, notebook);
    view.showCursor({listing, {0, 1}, 0});
    return millisecondsPerFrame(view);
}

double comparisonFrame(const ForkRef& left, const ForkRef& right)
{
    ViewOptions options = unfoldedOptions();
    const Notebook notebook;
    ComparisonView view(options, notebook);
    view.setComparison(std::make_shared<const Comparison>(compare(Side(left), Side(right))));
    return millisecondsPerFrame(view);
}

double logFrame(const LogPtr& log)
{
    ViewOptions options = unfoldedOptions();
    LogView view(options);
    view.showLine(log, 1);
    while (view.rowCount() == 0)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    return millisecondsPerFrame(view);
}

double millisecondsToListInTree(const LogPtr& log)
{
    Selection selection;
    const ViewOptions options = unfoldedOptions();
    return millisecondsOf([&] {
        RegionTree tree(selection, options);
        tree.resize(300, 1080);
        tree.addLog(log);
        tree.grab();
    });
}

} // namespace

void benchPainting(Bench& bench)
{
    const QString budget = u"half a frame at 60 Hz"_s;
    const LogPtr left = *loadLog(u":/example/g1.log"_s);
    const LogPtr right = *loadLog(u":/example/parallel.log"_s);
    bench.report(u"frame of the example's listing"_s, listingFrame(test::firstListing(left)), budget, 8, u"ms"_s, 1);
    bench.report(u"frame of the example's comparison"_s, comparisonFrame(test::forkOf(left), test::forkOf(right)),
                 budget, 8, u"ms"_s, 1);

    const LogPtr few = generatedRun(100);
    const LogPtr many = generatedRun(1'000'000);
    bench.report(u"frame of a listing of 1,000,000 rows"_s, listingFrame(test::firstListing(many)), u"100 rows"_s,
                 listingFrame(test::firstListing(few)), u"ms"_s, 1.2);
    bench.report(u"frame of a comparison of 1,000,000 rows"_s,
                 comparisonFrame(test::forkOf(many, 0), test::forkOf(many, 1)), u"100 rows"_s,
                 comparisonFrame(test::forkOf(few, 0), test::forkOf(few, 1)), u"ms"_s, 1.2);
    bench.report(u"frame of the Log tab, 200 MB"_s, logFrame(*loadLog(bench.suite())), budget, 8, u"ms"_s, 1);
}

void benchBrowsing(Bench& bench)
{
    const LogPtr suite = *loadLog(bench.suite());
    bench.report(u"tree of 17,000 regions, built and painted"_s, millisecondsToListInTree(suite), u"md5sum of 200 MB"_s,
                 bench.hashingOfSuite(), u"ms"_s, 1);
    for (const Direction direction : {Direction::Forward, Direction::Backward}) {
        const double search =
            millisecondsOf([&] { findInText(QByteArrayView(suite->text), 0, direction, u"add %nothing"_s); });
        bench.report(direction == Direction::Forward ? u"find in 200 MB, no match"_s
                                                     : u"find backwards in 200 MB, no match"_s,
                     search, u"md5sum"_s, bench.hashingOfSuite(), u"ms"_s, 1);
    }
}

} // namespace asmheat::bench
