#include "widgets/inspector/inspector.h"

#include "core/pages/inspection.h"
#include "widgets/state/notebook.h"
#include "widgets/state/selection.h"

namespace asmheat {

Inspector::Inspector(Selection& selection, const ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : FactPageView(options, parent)
    , m_selection(selection)
    , m_notebook(notebook)
{
    setAccessibleName(tr("Inspector"));
    setMinimumWidth(fontMetrics().horizontalAdvance(u'0') * 24);
    connect(&selection, &Selection::cursorChanged, this, &Inspector::followCursor);
    connect(&notebook, &Notebook::changed, this, &Inspector::followCursor);
    connect(this, &FactPageView::linkActivated, &selection, &Selection::follow);
}

void Inspector::showEvent(QShowEvent* /*event*/)
{
    followCursor();
}

void Inspector::followCursor()
{
    const auto& [listing, instructions, current] = m_selection.cursor();
    setPage(listing && isVisible()
                ? inspect(*listing, instructions, current, notesOf(m_notebook.all(), listing->fork().log))
                : FactPage());
}

} // namespace asmheat
