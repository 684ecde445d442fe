#include "widgets/inlining/flame_view.h"

#include "core/output/fact_page_text.h"
#include "core/pages/cells.h"
#include "core/profile/profile.h"
#include "core/support/text.h"
#include "widgets/common/plain_label.h"
#include "widgets/paint/flame_painter.h"
#include "widgets/state/selection.h"
#include "widgets/state/view_options.h"

#include <QHelpEvent>
#include <QHideEvent>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <utility>

namespace asmheat {

FlameView::FlameView(Selection& selection, const ViewOptions& options, QWidget* parent)
    : QAbstractScrollArea(parent)
    , m_selection(selection)
    , m_options(options)
{
    setAccessibleName(tr("Flame graph of the call tree"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&selection, &Selection::cursorChanged, this, &FlameView::followCursor);
    connect(&selection, &Selection::emphasisChanged, this, [this] {
        if (!hasFocus())
            m_chosen.reset();
        viewport()->update();
    });
    connect(&options, &ViewOptions::appearanceChanged, this, &FlameView::updateScrollBar);
}

QRect FlameView::areaOf(const QString& title) const
{
    const auto box = indexOf(m_flames.boxes, title, &Flames::Box::title);
    return box ? areaOfBox(*box).toRect() : QRect();
}

QSize FlameView::sizeHint() const
{
    const Appearance& appearance = m_options.appearance();
    return {0, qCeil(std::min(heightOfFlames(m_flames, appearance), 9.5 * appearance.rowHeight)) +
                   appearance.rowHeight + 4};
}

bool FlameView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto box = boxAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        plainToolTip(box ? dotted({m_flames.boxes[*box].method, m_flames.boxes[*box].amount}) : m_flames.caveat),
        viewport());
    return true;
}

void FlameView::showEvent(QShowEvent* /*event*/)
{
    followCursor();
}

void FlameView::hideEvent(QHideEvent* /*event*/)
{
    if (m_chosen && isHidden())
        choose(std::nullopt);
}

void FlameView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollBar();
}

void FlameView::paintEvent(QPaintEvent* /*event*/)
{
    const Appearance& appearance = m_options.appearance();
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), appearance.theme.background);
    if (!m_listing)
        return;
    painter.translate(0, -verticalScrollBar()->value());
    const auto node = callTreeOf(m_listing->fork()).nodeAt({&m_listing->profiled(), m_selection.cursor().current});
    const auto current = indexOf(m_flames.boxes, node, &Flames::Box::node);
    paintFlames(painter, m_flames, appearance, viewport()->width(), m_chosen ? m_chosen : current);
    painter.setPen(appearance.theme.muted);
    const QString caption =
        m_chosen && !m_selection.emphasised().empty()
            ? tr("Other instructions are dimmed. Click the frame again, or press Esc, to see them all.")
            : m_flames.caveat;
    painter.drawText(QPointF(14, heightOfFlames(m_flames, appearance) + appearance.baseline),
                     painter.fontMetrics().elidedText(caption, Qt::ElideRight, viewport()->width() - 20));
}

void FlameView::mousePressEvent(QMouseEvent* event)
{
    const auto box = boxAt(event->position());
    if (event->button() == Qt::LeftButton)
        choose(box == m_chosen ? std::nullopt : box);
}

void FlameView::keyPressEvent(QKeyEvent* event)
{
    const bool isForward = event->key() == Qt::Key_Right || event->key() == Qt::Key_Down;
    const int count = countOf(m_flames.boxes);
    if (event->key() == Qt::Key_Escape)
        choose(std::nullopt);
    else if (count > 0 && (isForward || event->key() == Qt::Key_Left || event->key() == Qt::Key_Up))
        choose(std::clamp(m_chosen.value_or(-1) + (isForward ? 1 : -1), 0, count - 1));
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void FlameView::followCursor()
{
    const ListingPtr listing =
        isVisible() || m_listing == m_selection.cursor().listing ? m_selection.cursor().listing : nullptr;
    const ListingPtr earlier = std::exchange(m_listing, listing);
    if (!earlier || !listing || earlier->fork() != listing->fork()) {
        m_flames = listing ? flamesOf(profileOf(listing->fork())) : Flames();
        m_chosen.reset();
        setAccessibleDescription(tableAsText(tableOf(m_flames)));
        updateScrollBar();
    }
    viewport()->update();
}

void FlameView::updateScrollBar()
{
    const Appearance& appearance = m_options.appearance();
    updateGeometry();
    verticalScrollBar()->setRange(0, qCeil(heightOfFlames(m_flames, appearance)) + appearance.rowHeight -
                                         viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(appearance.rowHeight);
    viewport()->update();
}

QRectF FlameView::areaOfBox(int box) const
{
    return areaOfFlame(m_flames.boxes[box], m_options.appearance(), viewport()->width())
        .translated(0, -verticalScrollBar()->value());
}

std::optional<int> FlameView::boxAt(QPointF point) const
{
    return indexWhere(countOf(m_flames.boxes), [&](int box) { return areaOfBox(box).contains(point); });
}

void FlameView::choose(std::optional<int> box)
{
    if (!m_listing)
        return;
    std::vector<bool> instructions;
    const CallTree& tree = callTreeOf(m_listing->fork());
    for (int index = 0; box && index < m_listing->compilation().all().size(); ++index) {
        const auto node = tree.nodeAt({&m_listing->profiled(), index});
        instructions.push_back(node && tree.isUnder(*node, m_flames.boxes[*box].node));
    }
    if (box && !std::ranges::contains(instructions, true)) {
        instructions.clear();
        if (const auto link = linkToNode(m_listing->fork(), tree, m_flames.boxes[*box].node, true))
            m_selection.follow(*link);
    }
    m_selection.emphasise(std::move(instructions));
    m_chosen = box;
    if (const QRect area = box ? areaOfBox(*box).toRect() : QRect(); box && !viewport()->rect().contains(area.center()))
        verticalScrollBar()->setValue(verticalScrollBar()->value() + area.center().y() - viewport()->height() / 2);
}

} // namespace asmheat
