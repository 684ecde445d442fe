#include "app/menus/find_field.h"

#include "core/support/text.h"
#include "widgets/rows/row_view.h"

#include <QHBoxLayout>
#include <QKeyEvent>

#include <utility>

namespace asmheat {

FindField::FindField(QWidget* parent)
    : SearchField(tr("Find"), parent)
{
    setPlaceholderText(tr("Find (%1)").arg(QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText)));

    setMaximumWidth(fontMetrics().horizontalAdvance(u'0') * 32);
    m_count->setObjectName(u"matchCount"_s);
    m_count->setForegroundRole(QPalette::PlaceholderText);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 26, 0);
    layout->addWidget(m_count, 0, Qt::AlignRight);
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
    showCount({});
    connect(view, &RowView::searched, this, &FindField::report, Qt::UniqueConnection);
    connect(view, &RowView::matchesCounted, this, &FindField::reportCount, Qt::UniqueConnection);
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
        showCount({});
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

void FindField::showCount(const QString& text)
{
    m_count->setText(text);
    setTextMargins(0, 0, text.isEmpty() ? 0 : fontMetrics().horizontalAdvance(text) + 4, 0);
}

void FindField::reportCount(MatchCount count)
{
    const QString total = grouped(std::max(count.total, 1)) + (count.isPartial ? u"+"_s : QString());
    showCount(count.current > 0 ? tr("%1 of %2").arg(grouped(count.current), total) : total);
}

void FindField::report(Match match)
{
    if (match == Match::None || text().trimmed().isEmpty())
        showCount(text().trimmed().isEmpty() ? QString() : tr("none"));
    if (match == Match::Shown || text().trimmed().isEmpty())
        Q_EMIT remarked({});
    else if (match == Match::InHiddenComment)
        Q_EMIT remarked(
            tr("“%1” is in a comment that this row hides. Its tooltip and the Log tab have it.").arg(text()));
    else
        Q_EMIT remarked(tr("“%1” is not in this view.").arg(text()));
}

} // namespace asmheat
