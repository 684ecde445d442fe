#include "widgets/export/picture_view.h"

namespace asmheat {

PictureView::PictureView(QWidget* parent)
    : QGraphicsView(parent)
{
    setScene(new QGraphicsScene(this));
    setAccessibleName(tr("Preview"));
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTransformationAnchor(NoAnchor);
    setBackgroundBrush(palette().window());
}

void PictureView::setPicture(Picture picture)
{
    m_picture = std::move(picture);
    const double scale = viewport()->width() / std::max<double>(m_picture.size.width(), viewport()->width());
    setSceneRect({{}, m_picture.size});
    setTransform(QTransform::fromScale(scale, scale));
    viewport()->update();
}

void PictureView::drawForeground(QPainter* painter, const QRectF& exposed)
{
    if (m_picture.paint)
        m_picture.paint(*painter, exposed);
}

void PictureView::resizeEvent(QResizeEvent* event)
{
    QGraphicsView::resizeEvent(event);
    setPicture(m_picture);
}

} // namespace asmheat
