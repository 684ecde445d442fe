#include "widgets/export/picture.h"

#include "core/support/overloaded.h"
#include "core/support/text.h"
#include "widgets/paint/comparison_painter.h"
#include "widgets/paint/fact_page_painter.h"
#include "widgets/paint/flame_painter.h"
#include "widgets/paint/graph_painter.h"

#include <QPainter>

namespace asmheat {

namespace {

constexpr double sideMargin = 14;

Result<void> checkSize(QSizeF size, double scale)
{
    // QPainter's limit for an image, and the most memory that it is fair to take.
    constexpr double longestSide = 32'767;
    constexpr double mostPixels = 256e6;
    constexpr double longestVectorSide = 1e6;
    const QSizeF pixels = size * (scale > 0 ? scale : 1);
    const double limit = scale > 0 ? longestSide : longestVectorSide;
    if (std::max(pixels.width(), pixels.height()) <= limit &&
        (scale == 0 || pixels.width() * pixels.height() <= mostPixels))
        return {};
    return failure(
        u"The image would be %1 pixels tall and at least %2 wide; the limit is %3 a side%4."_s.arg(
            grouped(qRound64(pixels.height())), grouped(qRound64(pixels.width())), grouped(qRound64(limit)),
            scale > 0 ? u" and 256 million in all"_s : QString()),
        u"Choose the overview, a small loop or a selection, fold the code, lower the scale, or export HTML."_s);
}

int rowCountOf(const Chapter& chapter)
{
    if (const auto* rows = std::get_if<FacingRows>(&chapter.body))
        return rows->sheet->rowCount();
    const auto* table = std::get_if<ListedRows>(&chapter.body);
    return table ? (*table)->rowCount() : 0;
}

FactPage headedLead(const Chapter& chapter)
{
    FactPage lead{.sections = {{.content = Paragraph{chapter.lead.title, Paragraph::Tone::Heading}},
                               {.content = Paragraph{chapter.lead.subtitle, Paragraph::Tone::Muted}}}};
    appendTo(lead.sections, chapter.lead.sections);
    return lead;
}

/// Moves the painter to the first of the exposed rows, which begin at `top`.
IndexRange moveToExposedRows(QPainter& painter, QRectF exposed, double top, int count, const Appearance& appearance)
{
    const IndexRange rows = IndexRange{qFloor((exposed.top() - top) / appearance.rowHeight),
                                       qCeil((exposed.bottom() - top) / appearance.rowHeight)}
                                .within({0, count});
    painter.translate(0, top + rows.begin * appearance.rowHeight);
    return rows;
}

Picture rowsBand(const ListedRows& table, const Appearance& appearance, double width)
{
    const double top = RowPainter::headerHeight(appearance);
    return {{width, top + table->rowCount() * appearance.rowHeight}, [=](QPainter& painter, QRectF exposed) {
                painter.translate(sideMargin, 0);
                RowPainter rows(painter, *table, appearance, width - 2 * sideMargin);
                rows.paintHeader();
                rows.paintRows(moveToExposedRows(painter, exposed, top, table->rowCount(), appearance));
            }};
}

ComparisonLayout layoutOf(const FacingRows& rows, const Appearance& appearance)
{
    ComparisonLayout layout(*rows.sheet, appearance);
    const QFontMetricsF metrics(appearance.titleFont);
    const double wider =
        std::ceil(std::max(metrics.horizontalAdvance(rows.leftTitle), metrics.horizontalAdvance(rows.rightTitle)));
    if (wider <= std::min(layout.left.width, layout.right.width))
        return layout;
    const double side = std::max({wider, layout.left.width, layout.right.width});
    return {*rows.sheet, appearance, 2 * side + layout.middle.width + layout.delta.width};
}

Picture rowsBand(const FacingRows& rows, const Appearance& appearance)
{
    const ComparisonLayout layout = layoutOf(rows, appearance);
    const double titleHeight = appearance.rowHeight + 6;
    const double headerHeight = RowPainter::headerHeight(appearance);
    return {{layout.width(), titleHeight + headerHeight + rows.sheet->rowCount() * appearance.rowHeight},
            [=](QPainter& painter, QRectF exposed) {
                painter.translate(sideMargin, titleHeight);
                painter.setFont(appearance.titleFont);
                painter.setPen(appearance.theme.text);
                painter.drawText(QPointF(layout.left.left, -8), rows.leftTitle);
                painter.drawText(QPointF(layout.right.left, -8), rows.rightTitle);
                const ComparisonPainter sides{painter, *rows.sheet, appearance, layout};
                sides.paintHeader();
                sides.paintRows(moveToExposedRows(painter, exposed.translated(0, -titleHeight), headerHeight,
                                                  rows.sheet->rowCount(), appearance));
            }};
}

/// Its `paint` is null for a chapter without a body.
Picture bodyBand(const Chapter& chapter, const Appearance& appearance, double width)
{
    return std::visit(Overloaded{[](std::monostate) { return Picture(); },
                                 [&](const ListedRows& table) { return rowsBand(table, appearance, width); },
                                 [&](const FacingRows& rows) { return rowsBand(rows, appearance); },
                                 [&](const Diagram& diagram) { return pictureOf(diagram, appearance, width); }},
                      chapter.body);
}

double naturalWidthOf(const Chapter& chapter, const Appearance& appearance)
{
    const double narrowest = appearance.widthOf(100);
    const auto* table = std::get_if<ListedRows>(&chapter.body);
    const double body = table ? RowPainter::naturalWidth(**table, appearance)
                              : bodyBand(chapter, appearance, appearance.widthOf(140)).size.width();
    return std::ceil(
        std::max({narrowest, body + 2 * sideMargin,
                  measurePage(chapter.lead, appearance, narrowest, Medium::Picture).naturalWidth,
                  measurePage({.sections = chapter.closing}, appearance, narrowest, Medium::Picture).naturalWidth}));
}

double heightOf(const std::vector<Picture>& bands)
{
    return sumOf(bands, [](const Picture& band) { return std::ceil(band.size.height()); });
}

std::vector<Picture> bandsOf(const ExportContent& content, const Appearance& appearance, double width)
{
    std::vector<Picture> bands;
    for (const Chapter& chapter : content.chapters) {
        bands.push_back(pictureOf(headedLead(chapter), appearance, width));
        if (Picture body = bodyBand(chapter, appearance, width); body.paint)
            bands.push_back(std::move(body));
        bands.push_back(pictureOf(FactPage{.sections = chapter.closing}, appearance, width));
    }
    return bands;
}

} // namespace

Result<Picture> pictureOf(const ExportContent& content, const Appearance& appearance, double scale)
{
    QSizeF size(appearance.widthOf(100), 0);
    for (const Chapter& chapter : content.chapters)
        size.rheight() += 1.0 * rowCountOf(chapter) * appearance.rowHeight;
    if (const auto fits = checkSize(size, scale); !fits)
        return std::unexpected(fits.error());

    size = {};
    for (const Chapter& chapter : content.chapters)
        size.setWidth(std::max(size.width(), naturalWidthOf(chapter, appearance)));
    if (const auto largest = content.largestPicture) {
        size.setWidth(std::min<double>(size.width(), largest->width()));
        if (heightOf(bandsOf(content, appearance, size.width())) > largest->height())
            size.setWidth(largest->width());
    }
    std::vector<Picture> bands = bandsOf(content, appearance, size.width());
    if (content.largestPicture && heightOf(bands) > content.largestPicture->height())
        bands.pop_back();
    size.setHeight(heightOf(bands));
    if (const auto fits = checkSize(size, scale); !fits)
        return std::unexpected(fits.error());

    const QColor background = appearance.theme.background;
    auto paint = [bands = std::move(bands), size, background](QPainter& painter, QRectF exposed) {
        painter.fillRect(QRectF({}, size), background);
        double top = 0;
        for (const Picture& band : bands) {
            if (top < exposed.bottom() && top + band.size.height() > exposed.top()) {
                painter.save();
                painter.translate(0, top);
                band.paint(painter, exposed.translated(0, -top));
                painter.restore();
            }
            top += std::ceil(band.size.height());
        }
    };
    return Picture{size, std::move(paint), scale};
}

Picture pictureOf(const Diagram& diagram, const Appearance& appearance, double width)
{
    if (const auto* flames = std::get_if<Flames>(&diagram))
        return {{width, heightOfFlames(*flames, appearance)},
                [=, own = *flames](QPainter& painter, QRectF) { paintFlames(painter, own, appearance, width); }};
    const auto& layout = std::get<GraphLayout>(diagram);
    return {GraphPainter(layout, appearance).size(),
            [=](QPainter& painter, QRectF exposed) { GraphPainter(layout, appearance).paint(painter, exposed); }};
}

Picture pictureOf(const FactPage& page, const Appearance& appearance, double width)
{
    return {{width, measurePage(page, appearance, width, Medium::Picture).height},
            [=](QPainter& painter, QRectF exposed) {
                paintPage(painter, page, appearance, {0, exposed.top(), width, exposed.height()}, Medium::Picture);
            }};
}

Result<QImage> imageOf(const Picture& picture)
{
    // With an alpha channel, text is drawn without the coloured fringes that suit only one screen.
    QImage image((picture.size * picture.scale).toSize(), QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        return failure(u"There is not enough memory for the image."_s, u"Lower the scale."_s);
    image.fill(Qt::transparent);
    image.setDevicePixelRatio(picture.scale);
    QPainter painter(&image);
    picture.paint(painter, {{}, picture.size});
    painter.end();
    image.convertTo(QImage::Format_RGB32);
    return image;
}

} // namespace asmheat
