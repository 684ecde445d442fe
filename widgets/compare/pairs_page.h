#pragma once

#include "widgets/common/job.h"
#include "widgets/compare/two_sided_page.h"

namespace asmheat {

class FactTableView;
class PageHeader;
class Selection;

/// Two logs with many benchmarks: one row per pair, which leads to its comparison.
class PairsPage : public TwoSidedPage
{
    Q_OBJECT

public:
    explicit PairsPage(Selection& selection, QWidget* parent = nullptr);

protected:
    void compareSides() override;

private:
    PageHeader* m_header;
    FactTableView* m_table;
    Job m_job;
};

} // namespace asmheat
