#pragma once

#include "core/profile/listing.h"
#include "widgets/common/job.h"

#include <QWidget>

namespace asmheat {

class GraphView;
class PageHeader;
class Selection;
class ViewOptions;

/// The Graph tab: the blocks of the cursor's listing, laid out off the GUI thread.
class GraphPage : public QWidget
{
    Q_OBJECT

public:
    GraphPage(Selection& selection, const ViewOptions& options, QWidget* parent = nullptr);

    GraphView& view() const { return *m_view; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followCursor();

    Selection& m_selection;
    PageHeader* m_header;
    GraphView* m_view;
    ListingPtr m_listing;
    Job m_job;
};

} // namespace asmheat
