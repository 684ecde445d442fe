#include "widgets/graph/graph_page.h"

#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/page_header.h"
#include "widgets/graph/graph_view.h"
#include "widgets/state/selection.h"
#include "widgets/state/view_options.h"

#include <QToolButton>

#include <utility>

namespace asmheat {

GraphPage::GraphPage(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_header(new PageHeader)
    , m_view(new GraphView(selection, options))
{
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    auto* top = new QHBoxLayout;
    top->setSpacing(4);
    top->addWidget(m_header, 1);
    const auto addButton = [&](const QString& text, const QString& name, const std::function<void()>& act) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(name);
        button->setAccessibleName(name);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, this, act);
        top->addWidget(button);
    };
    addButton(u"−"_s, tr("Zoom out (−)"), [this] { m_view->zoomTo(m_view->zoom() * 0.8); });
    addButton(u"+"_s, tr("Zoom in (+)"), [this] { m_view->zoomTo(m_view->zoom() * 1.25); });
    addButton(tr("Fit"), tr("Fit the graph (F)"), [this] { m_view->fit(); });
    top->addSpacing(8);

    auto* layout = flushLayout(*this);
    layout->addLayout(top);
    layout->addWidget(m_view, 1);
    passFocus(*this, m_view);
    connect(&selection, &Selection::cursorChanged, this, &GraphPage::followCursor);
}

void GraphPage::showEvent(QShowEvent* /*event*/)
{
    followCursor();
}

void GraphPage::followCursor()
{
    // A hidden page does no work, but neither may it keep a closed log in memory.
    const ListingPtr listing =
        isVisible() || m_listing == m_selection.cursor().listing ? m_selection.cursor().listing : nullptr;
    if (std::exchange(m_listing, listing) == listing && listing)
        return;
    m_job.cancel();
    m_view->setGraph(std::nullopt);
    if (!listing) {
        m_header->setTexts(tr("No code"), {}, tr("The Assembly tab says why."));
        return;
    }
    const QString title = regionTitle(listing->compilation().origin);
    const QString details = dotted({counted(countOf(listing->code().graph.blocks), u"block"),
                                    counted(countOf(listing->code().forest.loops), u"loop")});
    m_header->setTexts(title, details, tr("Laying out…"));
    m_job.start([listing](const Job::Handle&) { return layOutGraph(listing); },
                [this, title, details](const Result<GraphLayout>& layout) {
                    m_header->setTexts(title, details,
                                       layout ? dotted({graphKey(), graphCaveat(*layout)}) : layout.error().text());
                    m_view->setGraph(layout ? std::optional(*layout) : std::nullopt);
                });
}

} // namespace asmheat
