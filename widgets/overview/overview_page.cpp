#include "widgets/overview/overview_page.h"

#include "core/pages/overview.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/page_header.h"
#include "widgets/common/suite_work.h"

#include <QFileInfo>
#include <QScrollBar>

namespace asmheat {

OverviewPage::OverviewPage(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QWidget(parent)
    , m_selection(selection)
    , m_header(new PageHeader)
    , m_page(new FactPageView(options))
{
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_page, 1);
    passFocus(*this, m_page);

    connect(&selection, &Selection::placeChanged, this, &OverviewPage::followPlace);
    connect(m_page, &FactPageView::linkActivated, &selection, &Selection::follow);
}

void OverviewPage::showAtOnce(const Place& subject, FactPage page)
{
    m_job.cancel();
    m_subject = subject;
    showPage(std::move(page));
}

void OverviewPage::showPage(FactPage page)
{
    m_header->setTexts(page.title, QFileInfo(m_subject.log->name).fileName(), page.subtitle);
    if (std::exchange(m_shownLogName, m_subject.log->name) != m_subject.log->name)
        m_page->verticalScrollBar()->setValue(0);
    m_page->setPage(std::move(page));
}

void OverviewPage::showEvent(QShowEvent* /*event*/)
{
    followPlace();
}

void OverviewPage::followPlace()
{
    const Place& place = m_selection.place();
    const Place subject = place.log && isVisible() ? Place{place.log,
                                                           place.log->benchmarks.size() == 1 || place.log->ending
                                                               ? place.benchmark.value_or(0)
                                                               : place.benchmark,
                                                           place.fork}
                                                   : Place();
    // A hidden page does no work, but neither may it keep a closed log in memory.
    if (subject == m_subject || (!isVisible() && place.log == m_subject.log))
        return;
    m_subject = subject;
    m_job.cancel();

    if (!subject.log) {
        m_page->setPage({});
    } else if (const auto benchmark = subject.benchmark) {
        const auto work = [subject, index = *benchmark](const Job::Handle&) {
            return overviewOf(subject.log, index, subject.fork);
        };
        m_job.start(work, std::bind_front(&OverviewPage::showPage, this));
    } else {
        workOutSuite(m_job, runsIn(SuiteRun::of(subject.log)), std::bind_front(&OverviewPage::showPage, this));
    }
}

} // namespace asmheat
