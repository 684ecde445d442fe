#pragma once

#include "widgets/common/job.h"
#include "widgets/compare/two_sided_page.h"

namespace asmheat {

class FactPageView;
class PageHeader;
class Selection;
class ViewOptions;

/// The suite page of two logs or more.
class RunsPage : public TwoSidedPage
{
    Q_OBJECT

public:
    RunsPage(Selection& selection, const ViewOptions& options, std::vector<LogPtr> between, QWidget* parent = nullptr);

    std::vector<LogPtr> logs() const override;
    void replaceLog(const LogPtr& old, const LogPtr& reloaded) override;
    void swapSides() override;

protected:
    void compareSides() override;

private:
    /// The runs after the left side and before the right.
    std::vector<LogPtr> m_between;
    PageHeader* m_header;
    FactPageView* m_page;
    Job m_job;
};

} // namespace asmheat
