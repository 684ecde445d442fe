#include "widgets/assembly/assembly_page.h"

#include "core/read/jmh/origin.h"
#include "core/support/text.h"
#include "core/wording/descriptions.h"
#include "core/wording/names.h"
#include "widgets/assembly/listing_view.h"
#include "widgets/common/explanation_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/message_bar.h"
#include "widgets/common/page_header.h"
#include "widgets/inlining/flame_view.h"

#include <QKeyEvent>
#include <QStackedWidget>
#include <QToolButton>

namespace asmheat {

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
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_caveats);
    layout->addWidget(m_flames);
    layout->addWidget(m_stack, 1);
    passFocus(*this, [this] { return m_stack->currentWidget(); });

    auto* showAll = new QToolButton;
    showAll->setText(tr("Show all instructions (Esc)"));
    showAll->setFocusPolicy(Qt::NoFocus);
    showAll->hide();
    m_header->addButton(showAll);
    connect(showAll, &QToolButton::clicked, &selection, [&selection] { selection.emphasise({}); });
    connect(&selection, &Selection::emphasisChanged, showAll,
            [&selection, showAll] { showAll->setVisible(!selection.emphasised().empty()); });
    connect(&selection, &Selection::arrived, this, &AssemblyPage::showCursor);
    connect(&options, &ViewOptions::contentChanged, this, &AssemblyPage::describeListing);
    const auto showFlames = [this] { m_flames->setVisible(m_options.preferences().showsInlining); };
    connect(&options, &ViewOptions::contentChanged, this, showFlames);
    showFlames();
}

void AssemblyPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && !m_selection.emphasised().empty())
        m_selection.emphasise({});
    else
        QWidget::keyPressEvent(event);
}

void AssemblyPage::showCursor(const Cursor& cursor)
{
    const ListingPtr& listing = cursor.listing;
    const bool isNew = listing != m_view->listing();
    if (listing && isNew)
        m_stack->setCurrentWidget(m_view);
    m_view->showCursor(cursor);
    if (!listing || isNew)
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
        m_explanation->setExplanation(explain(fork ? whyNoCode(*fork) : whyNoCode(benchmark)));
        return;
    }

    const Report& report = fork->report();
    const HeatFormat format(*fork, m_options.preferences().unit);
    if (place.region) {
        const Region& region = report.regions[*place.region];
        m_header->setTexts(regionTitle(region.origin), dotted({region.origin.source, forkFacts(*fork)}),
                           format.phrases(region.total));
        m_explanation->setExplanation(explain(whyNoCode(report, region)));
    } else if (place.listedRegion) {
        const Origin origin = parseTableLabel(report.hottestRegions.labels[*place.listedRegion]);
        m_header->setTexts(regionTitle(origin), dotted({origin.source, forkFacts(*fork)}),
                           format.phrases(report.hottestRegions.heat.row(*place.listedRegion)));
        m_explanation->setExplanation(explain(whyNoCode(report, origin)));
    }
}

void AssemblyPage::describeListing()
{
    if (const ListingPtr listing = m_view->listing()) {
        const HeatFormat format(listing->fork(), m_options.preferences().unit);
        m_caveats->setMessage(listingCaveats(*listing, format).mid(0, 3).join(u'\n'));
        m_header->setTexts(regionTitle(listing->compilation().origin),
                           dotted({forkTitle(listing->fork().benchmark(), listing->fork().forkIndex),
                                   parametersText(listing->fork().benchmark()), listingFacts(*listing)}),
                           listingSummary(*listing, format));
    } else {
        showNoCode(m_selection.place().resolved());
    }
}

} // namespace asmheat
