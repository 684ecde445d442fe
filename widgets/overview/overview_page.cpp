#include "widgets/overview/overview_page.h"

#include "core/pages/overview.h"
#include "core/wording/descriptions.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/common/fact_table_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/page_header.h"
#include "widgets/state/view_options.h"

#include <QFileInfo>
#include <QScrollBar>
#include <QStackedWidget>

namespace asmheat {

OverviewPage::OverviewPage(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_header(new PageHeader)
    , m_page(new FactPageView(options))
    , m_table(new FactTableView)
    , m_stack(new QStackedWidget)
{
    m_table->setAccessibleName(tr("Benchmarks"));
    m_stack->addWidget(m_page);
    m_stack->addWidget(m_table);
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_stack, 1);
    passFocus(*this, [this] { return m_stack->currentWidget(); });

    connect(&selection, &Selection::placeChanged, this, &OverviewPage::followPlace);
    connect(m_page, &FactPageView::linkActivated, &selection, &Selection::follow);
    connect(m_table, &FactTableView::linkActivated, &selection, &Selection::follow);
}

void OverviewPage::showAtOnce(const Place& subject, FactPage page)
{
    m_job.cancel();
    m_subject = subject;
    m_header->setTexts(page.title, QFileInfo(subject.log->name).fileName(), page.subtitle);
    if (std::exchange(m_shownLogName, subject.log->name) != subject.log->name)
        m_page->verticalScrollBar()->setValue(0);
    m_page->setPage(std::move(page));
    m_stack->setCurrentWidget(m_page);
}

void OverviewPage::showEvent(QShowEvent* /*event*/)
{
    followPlace();
}

void OverviewPage::followPlace()
{
    const Place& place = m_selection.place();
    const Place subject = place.log && isVisible()
                              ? Place{place.log, place.log->benchmarks.size() == 1 ? 0 : place.benchmark, place.fork}
                              : Place();
    // A hidden page does no work, but neither may it keep a closed log in memory.
    if (subject == m_subject || (!isVisible() && place.log == m_subject.log))
        return;
    m_subject = subject;
    m_job.cancel();
    m_table->setTable({});
    if (!subject.log) {
        m_page->setPage({});
    } else if (const auto benchmark = subject.benchmark) {
        const auto work = [subject, index = *benchmark](const Job::Handle&) {
            return overviewOf(subject.log, index, subject.fork);
        };
        m_job.start(work, [this, subject](FactPage page) { showAtOnce(subject, std::move(page)); });
        m_stack->setCurrentWidget(m_page);
    } else {
        m_header->setTexts(QFileInfo(subject.log->name).fileName(), tr("comparing the forks…"),
                           logSummary(*subject.log));
        const auto work = [log = subject.log](const Job::Handle& handle) {
            return benchmarkTable(log, handle.progress());
        };
        m_job.start(work, [this](FactTable table) {
            m_header->setTexts(QFileInfo(m_subject.log->name).fileName(), {}, logSummary(*m_subject.log));
            m_table->setTable(std::move(table));
        });
        m_stack->setCurrentWidget(m_table);
    }
}

} // namespace asmheat
