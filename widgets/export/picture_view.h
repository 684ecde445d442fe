#pragma once

#include "widgets/export/picture.h"

#include <QGraphicsView>

namespace asmheat {

/// Scrolls over a picture, shrunk to the view's width where it is wider.
class PictureView : public QGraphicsView
{
    Q_OBJECT

public:
    explicit PictureView(QWidget* parent = nullptr);

    const Picture& picture() const { return m_picture; }
    void setPicture(Picture picture);

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    Picture m_picture;
};

} // namespace asmheat
