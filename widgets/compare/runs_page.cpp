#include "widgets/compare/runs_page.h"

#include "core/support/text.h"
#include "core/wording/names.h"
#include "widgets/common/fact_page_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/page_header.h"
#include "widgets/common/suite_work.h"
#include "widgets/state/selection.h"

namespace asmheat {

RunsPage::RunsPage(Selection& selection, const ViewOptions& options, std::vector<LogPtr> between, QWidget* parent)
    : TwoSidedPage(parent)
    , m_between(std::move(between))
    , m_header(new PageHeader)
    , m_page(new FactPageView(options))
{
    m_page->setAccessibleName(tr("The benchmarks in each run"));
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_page, 1);
    passFocus(*this, m_page);
    connect(m_page, &FactPageView::linkActivated, &selection, &Selection::follow);
}

std::vector<LogPtr> RunsPage::logs() const
{
    std::vector<LogPtr> all = TwoSidedPage::logs();
    all.insert(all.begin() + 1, m_between.begin(), m_between.end());
    return all;
}

void RunsPage::replaceLog(const LogPtr& old, const LogPtr& reloaded)
{
    std::ranges::replace(m_between, old, reloaded);
    TwoSidedPage::replaceLog(old, reloaded);
}

void RunsPage::swapSides()
{
    std::ranges::reverse(m_between);
    TwoSidedPage::swapSides();
}

void RunsPage::compareSides()
{
    setWindowTitle(
        (m_between.empty() ? u"%1 → %2"_s : u"%1 … %2"_s).arg(logTitle(*left().log), logTitle(*right().log)));
    workOutSuite(m_job, mapped(logs(), &SuiteRun::of), [this](FactPage page) {
        m_header->setTexts(page.title, {}, page.subtitle);
        m_page->setPage(std::move(page));
    });
}

} // namespace asmheat
