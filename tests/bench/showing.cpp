#include "tests/bench/measure.h"
#include "tests/support/logs.h"
#include "widgets/assembly/listing_view.h"

#include <QRandomGenerator>
#include <QScrollBar>

namespace asmheat::bench {
namespace {

constexpr int frames = 50;

/// Blocks of eight instructions.
ListingPtr generatedListing(int instructions)
{
    const QStringList patterns{u"add $%1,%eax"_s, u"mov %1(%rsi),%ecx"_s, u"imul $%1,%ecx,%edx"_s, u"cmp $%1,%edx"_s};
    QRandomGenerator random(1);
    QStringList lines;
    for (int index = 0; index < instructions; ++index)
        lines << u"0.01|"_s + (index % 8 == 7 ? u"jne @%1"_s.arg(std::max(0, index - 7 + 8 * random.bounded(-3, 6)))
                                              : patterns[random.bounded(countOf(patterns))].arg(random.bounded(16)));
    return test::listingOf(lines);
}

/// It shows every row.
struct ShownListing
{
    Selection selection;
    ViewOptions options{{.foldsColdCode = false}};
    Notebook notebook;
    ListingView view{selection, options, notebook};

    ListingPtr listing;

    explicit ShownListing(int instructions)
        : listing(generatedListing(instructions))
    {
        view.showCursor({listing, {0, 1}, 0});
        view.resize(1920, 1080);
        view.show();
        QCoreApplication::processEvents();
    }

    void selectThrough()
    {
        for (int frame = 0; frame < frames; ++frame) {
            const int index = listing->compilation().all().size() * frame / frames;
            view.showCursor({listing, {index, index + 1}, index});
            view.viewport()->repaint();
        }
    }

    void scrollThrough() const
    {
        QScrollBar& bar = *view.verticalScrollBar();
        for (int frame = 0; frame < frames; ++frame) {
            bar.setValue(static_cast<int>(qint64{bar.maximum()} * frame / frames));
            view.viewport()->repaint();
        }
    }
};

} // namespace

void benchPainting(Bench& bench)
{
    const ShownListing many(1'000'000);
    const ShownListing few(100);
    const auto [large, small] = millisecondsOf([&many] { many.scrollThrough(); }, [&few] { few.scrollThrough(); });
    bench.report(u"frame of a listing of 1,000,000 rows"_s, large / frames, u"100 rows"_s, small / frames, u"ms"_s,
                 1.3);

    ShownListing marked(50'000);
    ShownListing shorter(100);
    const auto [marking, least] =
        millisecondsOf([&marked] { marked.selectThrough(); }, [&shorter] { shorter.selectThrough(); });
    bench.report(u"frame that marks a value's uses in 50,000"_s, marking / frames, u"100 rows"_s, least / frames,
                 u"ms"_s, 1.3);
}

} // namespace asmheat::bench
