#include "widgets/paint/paint_cache.h"

#include <QPainter>
#include <QPixmapCache>
#include <QStringBuilder>
#include <QWidget>

namespace asmheat {

void paintStamp(QPainter& painter, QRect area, const QColor& ground, const QString& key,
                const std::function<void(QPainter&)>& paint)
{
    if (area.isEmpty())
        return;
    if (dynamic_cast<const QWidget*>(painter.device()) == nullptr || painter.transform().isScaling()) {
        paint(painter);
        return;
    }
    const double ratio = painter.device()->devicePixelRatio();
    const QString wholeKey = key % u' ' % QString::number(ground.rgba()) % u' ' % QString::number(qRound(ratio * 100));
    QPixmap stamp;
    if (!QPixmapCache::find(wholeKey, &stamp)) {
        stamp = QPixmap(area.size() * ratio);
        stamp.setDevicePixelRatio(ratio);
        stamp.fill(ground);
        QPainter onStamp(&stamp);
        onStamp.translate(-area.topLeft());
        paint(onStamp);
        onStamp.end();
        QPixmapCache::insert(wholeKey, stamp);
    }
    painter.drawPixmap(area.topLeft(), stamp);
}

} // namespace asmheat
