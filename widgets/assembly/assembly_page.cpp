#include "widgets/assembly/assembly_page.h"

#include "core/read/jmh/origin.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/explanation_view.h"
#include "widgets/common/focus.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/page_header.h"
#include "widgets/inlining/flame_view.h"

#include <QBoxLayout>
#include <QStackedWidget>

namespace asmheat {

namespace {

Cursor cursorAt(const ListingPtr& listing, const Place& place)
{
    const MachineCode& code = listing->code();
    auto current = place.address.and_then([&code](Address address) { return code.compilation.indexOf(address); });
    if (!current && place.loop && *place.loop < countOf(code.forest.loops)) {
        const IndexRange all = code.extentOf(code.forest.loops[*place.loop]);
        // Only a loop that is all in one piece can be selected as a range.
        if (all.size() == code.forest.loops[*place.loop].instructionCount)
            return {listing, all, all.begin};
        current = code.headOf(code.forest.loops[*place.loop]);
    }
    if (!current) {
        const auto& printed = listing->fork().profile().regions[place.region.value_or(0)].instructions;
        current = code.hottestBetween(printed.front().address, printed.back().address);
    }
    return {listing, {*current, *current + 1}, *current};
}

} // namespace

AssemblyPage::AssemblyPage(Selection& selection, ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_options(options)
    , m_header(new PageHeader)
    , m_caveats(new MessageBar(MessageBar::Kind::Notice))
    , m_flames(new FlameView(selection, options))
    , m_view(new ListingView(selection, options, notebook))
    , m_explanation(new ExplanationView)
    , m_stack(new QStackedWidget)
{
    m_stack->addWidget(m_view);
    m_stack->addWidget(m_explanation);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_header);
    layout->addWidget(m_caveats);
    layout->addWidget(m_flames);
    layout->addWidget(m_stack, 1);
    passFocus(*this, [this] { return m_stack->currentWidget(); });

    connect(&selection, &Selection::placeChanged, this, &AssemblyPage::followPlace);
    connect(&options, &ViewOptions::contentChanged, this, &AssemblyPage::describeListing);
}

void AssemblyPage::followPlace()
{
    m_job.cancel();
    const Place place = m_selection.place().resolved();
    const auto fork = place.forkRef();
    if (!fork || !place.region || fork->profile().regions[*place.region].instructions.empty()) {
        m_view->showCursor({});
        showNoCode(place);
        return;
    }
    const ListingPtr shown = m_view->listing();
    if (shown && shown->fork() == fork && std::ranges::contains(shown->compilation().regions, *place.region)) {
        m_view->showCursor(cursorAt(shown, place));
        return;
    }
    m_job.start(
        [fork = *fork, region = *place.region](const Job::Handle&) {
            const ListingPtr listing = listingOfRegion(fork, region);
            // The first paint needs both, and must not wait for them on the GUI thread.
            listing->idioms().sums();
            listing->inlining();
            return listing;
        },
        [this, place](const ListingPtr& listing) { showListing(listing, place); });
}

void AssemblyPage::showListing(const ListingPtr& listing, const Place& place)
{
    const HeatFormat format(listing->fork(), m_options.preferences().unit);
    m_caveats->setMessage(listingCaveats(*listing, format).mid(0, 3).join(u'\n'));
    m_stack->setCurrentWidget(m_view);
    m_view->showCursor(cursorAt(listing, place));
    describeListing();
}

void AssemblyPage::showNoCode(const Place& place)
{
    if (!place.benchmark)
        return;
    m_caveats->setMessage({});
    m_stack->setCurrentWidget(m_explanation);
    const Benchmark& benchmark = place.log->benchmarks[*place.benchmark];
    const auto fork = place.forkRef();
    if (!fork || (!place.region && !place.listedRegion)) {
        const bool hasForkScore = fork && benchmark.forks.size() > 1 && fork->fork().score;
        m_header->setTexts(
            benchmarkTitle(benchmark), parametersText(benchmark),
            dotted({scoreText(benchmark), fork && (hasForkScore || !benchmark.score) ? forkFacts(*fork) : QString()}));
        m_explanation->setExplanation(explain(fork ? whyNoCode(benchmark, fork->fork()) : whyNoCode(benchmark)));
        return;
    }

    const Profile& profile = fork->profile();
    const HeatFormat format(*fork, m_options.preferences().unit);
    if (place.region) {
        const Region& region = profile.regions[*place.region];
        m_header->setTexts(regionTitle(region.origin), dotted({region.origin.source, forkFacts(*fork)}),
                           format.phrases(region.total));
        m_explanation->setExplanation(explain(whyNoCode(profile, region)));
    } else if (place.listedRegion) {
        const Origin origin = parseTableLabel(profile.hottestRegions.labels[*place.listedRegion]);
        m_header->setTexts(regionTitle(origin), dotted({origin.source, forkFacts(*fork)}),
                           format.phrases(profile.hottestRegions.heat.row(*place.listedRegion)));
        m_explanation->setExplanation(explain(whyNoCode(profile, origin)));
    }
}

void AssemblyPage::describeListing()
{
    if (const ListingPtr listing = m_view->listing()) {
        const HeatFormat format(listing->fork(), m_options.preferences().unit);
        m_header->setTexts(regionTitle(listing->compilation().origin),
                           dotted({forkTitle(listing->fork().benchmark(), listing->fork().forkIndex),
                                   parametersText(listing->fork().benchmark()), listingFacts(*listing)}),
                           listingSummary(*listing, format));
    } else {
        showNoCode(m_selection.place().resolved());
    }
}

} // namespace asmheat
