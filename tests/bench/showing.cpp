#include "core/read/load.h"
#include "core/rows/text_search.h"
#include "tests/bench/measure.h"
#include "tests/support/logs.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/compare/comparison_view.h"
#include "widgets/log/log_view.h"
#include "widgets/tree/region_tree.h"

#include <QEventLoop>
#include <QPixmapCache>
#include <QScrollBar>

namespace asmheat::bench {

namespace {

constexpr int frames = 50;

/// Each run starts without the pixels that earlier frames have left.
Work scrollingThrough(const std::shared_ptr<RowView>& view)
{
    view->resize(1920, 1080);
    view->show();
    QCoreApplication::processEvents();
    return [view] {
        QPixmapCache::clear();
        QScrollBar& bar = *view->verticalScrollBar();
        for (int frame = 0; frame < frames; ++frame) {
            bar.setValue(static_cast<int>(qint64{bar.maximum()} * frame / frames));
            view->viewport()->repaint();
        }
    };
}

/// What views share. They show every row.
struct Views
{
    Selection selection;
    ViewOptions options{{.foldsColdCode = false, .foldsIdenticalCode = false}};
    Notebook notebook;

    Work listing(const ListingPtr& shown)
    {
        const auto view = std::make_shared<ListingView>(selection, options, notebook);
        view->showCursor({shown, {0, 1}, 0});
        return scrollingThrough(view);
    }

    Work comparison(const ForkRef& left, const ForkRef& right)
    {
        const auto view = std::make_shared<ComparisonView>(options, notebook);
        view->setComparison(std::make_shared<const Comparison>(compare(Side(left), Side(right))));
        return scrollingThrough(view);
    }

    Work text(const LogPtr& log)
    {
        const auto view = std::make_shared<LogView>(options);
        view->showLine(log, 1);
        while (view->rowCount() == 0)
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return scrollingThrough(view);
    }
};

ListingPtr longestListingIn(const LogPtr& log)
{
    return std::ranges::max(listingsOf(test::forkOf(log)), {},
                            [](const ListingPtr& each) { return each->compilation().all().size(); });
}

double millisecondsToListInTree(const LogPtr& log)
{
    Views views;
    return millisecondsOf([&] {
        RegionTree tree(views.selection, views.options);
        tree.resize(300, 1080);
        tree.addLog(log);
        tree.grab();
    });
}

} // namespace

void benchPainting(Bench& bench)
{
    const auto reportFrame = [&bench](const QString& what, const Work& scrolling) {
        bench.report(u"frame of "_s + what, millisecondsOf(scrolling) / frames, u"half a frame at 60 Hz"_s, 8, u"ms"_s,
                     1);
    };
    const auto reportGrowth = [&bench](const QString& what, const Work& many, const Work& few) {
        const auto [large, small] = millisecondsOf(many, few);
        bench.report(u"frame of %1 of 1,000,000 rows"_s.arg(what), large / frames, u"100 rows"_s, small / frames,
                     u"ms"_s, 1.2);
    };

    Views views;
    const LogPtr left = *loadLog(u":/logs/g1.log"_s);
    const LogPtr right = *loadLog(u":/logs/parallel.log"_s);
    reportFrame(u"a small listing"_s, views.listing(test::firstListing(left)));
    reportFrame(u"a small comparison"_s, views.comparison(test::forkOf(left), test::forkOf(right)));
    if (test::hasCorpus()) {
        const LogPtr saved = *loadLog(test::corpusPath(u"recorded/binutils-jdk17-saved.hotspot.log.xz"_s));
        reportFrame(u"a HotSpot log's longest method"_s, views.listing(longestListingIn(saved)));
    }
    reportFrame(u"the Log tab, 200 MB"_s, views.text(*loadLog(bench.suite())));

    const LogPtr few = generatedRun(100);
    const LogPtr many = generatedRun(1'000'000);
    reportGrowth(u"a listing"_s, views.listing(test::firstListing(many)), views.listing(test::firstListing(few)));
    reportGrowth(u"a comparison"_s, views.comparison(test::forkOf(many, 0), test::forkOf(many, 1)),
                 views.comparison(test::forkOf(few, 0), test::forkOf(few, 1)));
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
