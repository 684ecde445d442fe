#include "widgets/compare/pairs_page.h"

#include "core/pages/comparison_tables.h"
#include "core/support/text.h"
#include "widgets/common/fact_table_view.h"
#include "widgets/common/flush_layout.h"
#include "widgets/common/focus.h"
#include "widgets/common/page_header.h"
#include "widgets/state/selection.h"

#include <QFileInfo>

namespace asmheat {

PairsPage::PairsPage(Selection& selection, QWidget* parent)
    : TwoSidedPage(parent)
    , m_header(new PageHeader)
    , m_table(new FactTableView)
{
    m_table->setAccessibleName(tr("Pairs of benchmarks"));
    auto* layout = flushLayout(*this);
    layout->addWidget(m_header);
    layout->addWidget(m_table, 1);
    passFocus(*this, m_table);
    setWindowTitle(tr("Pairs"));
    connect(m_table, &FactTableView::linkActivated, &selection, &Selection::follow);
}

void PairsPage::compareSides()
{
    const QString title = tr("%1 (left) against %2 (right)")
                              .arg(QFileInfo(left().log->name).fileName(), QFileInfo(right().log->name).fileName());
    m_header->setTexts(title, {}, tr("Comparing…"));
    const auto work = [one = left().log, other = right().log](const Job::Handle& handle) {
        return comparePairs(one, other, pairBenchmarks(*one, *other), handle.progress());
    };
    m_job.start(work, [this, title](const std::vector<PairResult>& results) {
        const auto count = [&results](auto holds) { return std::ranges::count_if(results, holds); };
        m_header->setTexts(
            title, {},
            dotted({counted(count([](const PairResult& each) { return each.pair.left && each.pair.right; }), u"pair"),
                    tr("%1 changed by more than the error").arg(count([](const PairResult& each) {
                        return each.change && each.change->exceedsError == true;
                    })),
                    tr("%1 with other hot code").arg(count([](const PairResult& each) {
                        return each.sameShape == false;
                    }))}));
        m_table->setTable(pairTable(left().log, right().log, results));
    });
}

} // namespace asmheat
