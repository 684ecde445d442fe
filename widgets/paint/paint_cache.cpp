#include "widgets/paint/paint_cache.h"

#include <QPainter>
#include <QPixmapCache>
#include <QStringBuilder>
#include <QWidget>

namespace asmheat {

void paintCached(QPainter& painter, QRect area, const QColor& ground, const QString& key,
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
    QPixmap pixmap;
    if (!QPixmapCache::find(wholeKey, &pixmap)) {
        pixmap = QPixmap(area.size() * ratio);
        pixmap.setDevicePixelRatio(ratio);
        pixmap.fill(ground);
        QPainter onPixmap(&pixmap);
        onPixmap.translate(-area.topLeft());
        paint(onPixmap);
        onPixmap.end();
        QPixmapCache::insert(wholeKey, pixmap);
    }
    painter.drawPixmap(area.topLeft(), pixmap);
}

} // namespace asmheat
