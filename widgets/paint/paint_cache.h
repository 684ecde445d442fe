#pragma once

#include <QColor>
#include <QRect>

#include <functional>

class QPainter;

namespace asmheat {

/// On screen, what `paint` draws within `area`, which has the
/// colour `ground`, is kept as pixels. `key` names all else that it depends on, but for where it is.
void paintCached(QPainter& painter, QRect area, const QColor& ground, const QString& key,
                 const std::function<void(QPainter&)>& paint);

} // namespace asmheat
