#include "app/menus/find_field.h"

#include "widgets/rows/row_view.h"

#include <QKeyEvent>
#include <Qt>

#include <utility>

namespace asmheat {

FindField::FindField(QWidget* parent)
    : SearchField(tr("Find"), parent)
{
    setPlaceholderText(tr("Find (%1)").arg(QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText)));

    setMaximumWidth(fontMetrics().horizontalAdvance(u'0') * 24);
    connect(this, &QLineEdit::textChanged, this, [this] { search(Direction::Forward, false); });
}

void FindField::setView(RowView* view)
{
    // The source pane is the current view only while it has the focus. Keep searching it once this field has.
    if (hasFocus() && m_view && m_view->isVisible())
        return;
    setEnabled(view != nullptr);
    if (std::exchange(m_view, view) == view || view == nullptr)
        return;
    view->setSearchText(text());
    connect(view, &RowView::searched, this, &FindField::report, Qt::UniqueConnection);
}

void FindField::start()
{
    setFocus(Qt::ShortcutFocusReason);
    selectAll();
}

void FindField::findAgain(Direction direction)
{
    if (text().isEmpty())
        start();
    else
        search(direction, true);
}

void FindField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        findAgain(event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Backward : Direction::Forward);
    } else if (event->key() == Qt::Key_Escape && m_view) {
        m_view->setSearchText({});
        m_view->setFocus();
        Q_EMIT remarked({});
    } else {
        SearchField::keyPressEvent(event);
    }
}

void FindField::search(Direction direction, bool skipsCurrent)
{
    if (!m_view)
        return;
    m_view->setSearchText(text());
    if (text().trimmed().isEmpty())
        report(Match::Shown);
    else
        m_view->find(text(), direction, skipsCurrent);
}

void FindField::report(Match match)
{
    if (match == Match::Shown || text().trimmed().isEmpty())
        Q_EMIT remarked({});
    else if (match == Match::InHiddenComment)
        Q_EMIT remarked(
            tr("“%1” is in a comment that this row hides. Its tooltip and the Log tab have it.").arg(text()));
    else
        Q_EMIT remarked(tr("“%1” is not in this view.").arg(text()));
}

} // namespace asmheat
