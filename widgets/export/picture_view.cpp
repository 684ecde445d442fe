#include "widgets/export/picture_view.h"

#include <QPainter>
#include <QScrollBar>

namespace asmheat {

PictureView::PictureView(QWidget* parent)
    : QAbstractScrollArea(parent)
{
    setAccessibleName(tr("Preview"));
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    // The picture stands out from its surround, of which the scroll bar is a part.
    QPalette surround = palette();
    surround.setBrush(QPalette::Base, surround.window());
    setPalette(surround);
}

void PictureView::setPicture(Picture picture)
{
    m_picture = std::move(picture);
    updateScrollBar();
    viewport()->update();
}

void PictureView::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_picture.paint)
        return;
    QPainter painter(viewport());
    painter.translate(0, -verticalScrollBar()->value());
    painter.scale(scale(), scale());
    m_picture.paint(painter, painter.transform().inverted().mapRect(QRectF(viewport()->rect())));
}

void PictureView::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollBar();
}

double PictureView::scale() const
{
    return viewport()->width() / std::max<double>(m_picture.size.width(), viewport()->width());
}

void PictureView::updateScrollBar()
{
    verticalScrollBar()->setRange(0, qCeil(m_picture.size.height() * scale()) - viewport()->height());
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(fontMetrics().height());
}

} // namespace asmheat
