#pragma once

#include "core/pages/fact_page.h"
#include "widgets/common/job.h"
#include "widgets/state/selection.h"

#include <QWidget>

namespace asmheat {

class FactPageView;

class PageHeader;
class ViewOptions;

/// The Overview tab: the selected benchmark or, for a file with many, the page of them all.
class OverviewPage : public QWidget
{
    Q_OBJECT

public:
    OverviewPage(Selection& selection, const ViewOptions& options, QWidget* parent = nullptr);

    /// A benchmark's page that is worked out already, so that the tab is not blank when it comes to the front.
    void showAtOnce(const Place& subject, FactPage page);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followPlace();
    void showPage(FactPage page);

    Selection& m_selection;
    PageHeader* m_header;
    FactPageView* m_page;

    /// What is shown or being worked out: a log, a benchmark or a fork.
    Place m_subject;
    /// A log that is read again keeps its name, and the page its position.
    QString m_shownLogName;
    Job m_job;
};

} // namespace asmheat
