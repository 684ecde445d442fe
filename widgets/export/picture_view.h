#pragma once

#include "widgets/export/picture.h"

#include <QAbstractScrollArea>

namespace asmheat {

/// Scrolls over a picture, shrunk to the view's width where it is wider.
class PictureView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit PictureView(QWidget* parent = nullptr);

    const Picture& picture() const { return m_picture; }
    void setPicture(Picture picture);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    double scale() const;
    void updateScrollBar();

    Picture m_picture;
};

} // namespace asmheat
