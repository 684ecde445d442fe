#pragma once

#include "core/pages/export_content.h"
#include "core/support/error.h"
#include "widgets/paint/appearance.h"

#include <QImage>
class QPainter;

namespace asmheat {

/// Something drawn at a known size, onto any paint device.
struct Picture
{
    QSizeF size;
    /// It may leave out what lies outside `exposed`.
    std::function<void(QPainter& painter, QRectF exposed)> paint;
    /// Of the image that it is meant for.
    double scale = 1;
};

/// Refuses one that would be too large for an image of that scale, before it looks at the rows.
/// A scale of zero stands for vector graphics.
Result<Picture> pictureOf(const ExportContent& content, const Appearance& appearance, double scale);

/// `width` is for a diagram that has none of its own.
Picture pictureOf(const Diagram& diagram, const Appearance& appearance, double width);

Picture pictureOf(const FactPage& page, const Appearance& appearance, double width);

Result<QImage> imageOf(const Picture& picture);

} // namespace asmheat
