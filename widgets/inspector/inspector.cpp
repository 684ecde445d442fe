#include "widgets/inspector/inspector.h"

#include "core/present/inspection.h"
#include "widgets/notes/notebook.h"
#include "widgets/selection.h"
#include "widgets/view_options.h"

namespace asmheat {

Inspector::Inspector(Selection& selection, const ViewOptions& options, const Notebook& notebook, QWidget* parent)
    : DocumentView(options, parent)
    , m_selection(selection)
    , m_notebook(notebook)
{
    setAccessibleName(tr("Inspector"));
    setMinimumWidth(fontMetrics().horizontalAdvance(u'0') * 24);
    connect(&selection, &Selection::cursorChanged, this, &Inspector::followCursor);
    connect(&notebook, &Notebook::changed, this, &Inspector::followCursor);
    connect(this, &DocumentView::linkActivated, &selection, &Selection::follow);
}

void Inspector::showEvent(QShowEvent* /*event*/)
{
    followCursor();
}

void Inspector::paintEvent(QPaintEvent* event)
{
    DocumentView::paintEvent(event);
    // It stays empty for the window's first frame, so that the heat need not wait for it.
    if (!std::exchange(m_wasPainted, true))
        QMetaObject::invokeMethod(this, &Inspector::followCursor, Qt::QueuedConnection);
}

void Inspector::followCursor()
{
    const auto& [listing, instructions, current] = m_selection.cursor();
    setDocument(listing && isVisible() && m_wasPainted
                    ? inspect(*listing, instructions, current, notesOf(m_notebook.all(), listing->fork().log))
                    : Document());
}

} // namespace asmheat
