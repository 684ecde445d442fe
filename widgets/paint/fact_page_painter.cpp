#include "widgets/paint/fact_page_painter.h"

#include "core/support/ranges.h"
#include "core/support/text.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/flame_painter.h"
#include "widgets/paint/section_painters.h"

#include <QFontMetricsF>
#include <QImage>

namespace asmheat {

namespace {

QFont strongFont(const PagePen& pen, double factor)
{
    QFont font = pen.appearance.titleFont;
    font.setPixelSize(static_cast<int>(pen.font.pixelSize() * factor));
    return font;
}

QFont fontOfTone(const PagePen& pen, Paragraph::Tone tone)
{
    if (tone == Paragraph::Tone::Heading)
        return strongFont(pen, 1.34);
    if (tone == Paragraph::Tone::Lead)
        return strongFont(pen, 1.15);
    return tone == Paragraph::Tone::Code ? pen.appearance.strongCodeFont : pen.font;
}

void paintSection(PagePen& pen, const Paragraph& paragraph)
{
    if (paragraph.text.isEmpty())
        return;
    const bool isCallout = paragraph.tone == Paragraph::Tone::Callout;
    const QMarginsF padding = isCallout ? QMarginsF(12, 8, 12, 8) : QMarginsF();
    const QFont font = fontOfTone(pen, paragraph.tone);
    const double action = paragraph.action && pen.medium == Medium::Screen ? pen.appearance.rowHeight : 0;
    const QRectF area =
        pen.take(pen.heightOf(paragraph.text, font, pen.width - 2 * padding.left()) + action + 2 * padding.top());
    if (isCallout)
        pen.painter.fillRect(area, mixed(pen.theme().background, warningColor, 0.15));
    QColor color = paragraph.tone == Paragraph::Tone::Muted ? pen.theme().muted : pen.theme().text;
    if (paragraph.link && pen.medium == Medium::Screen) {
        color = pen.theme().accent;
        pen.layout.links.push_back({area.adjusted(-4, -2, 4, 2), *paragraph.link});
    }
    const QRectF inner = area.marginsRemoved(padding);
    pen.writeWrapped(paragraph.text, font, color, inner);
    if (action > 0)
        pen.writeCell(*paragraph.action, inner.adjusted(0, inner.height() - action + 2, 0, 2));
}

void paintSection(PagePen& pen, const Figure& figure)
{
    const QRectF area = pen.take(pen.appearance.rowHeight * 1.6);
    const double end = pen.write(figure.value, strongFont(pen, 1.75), pen.theme().text, area).right();
    const QRectF remark = pen.write(figure.remark, pen.font, pen.theme().muted,
                                    area.adjusted(end - PagePen::margin + 10, pen.font.pixelSize() / 2.0, 0, 0));
    const double left = std::max(remark.right() + 24, area.right() - pen.appearance.widthOf(30));
    if (area.right() - left < pen.appearance.widthOf(12))
        return;
    const QRectF beside(left, area.top(), area.right() - left, area.height());
    if (!figure.dots.empty())
        paintForkDots(pen.painter, figure.dots, pen.theme(), beside);
    else if (figure.iterations.size() > 1)
        paintIterations(pen.painter, figure, pen.theme(), beside);
}

void paintSection(PagePen& pen, const FindingCard& card)
{
    const double barWidth = shareBarWidth(pen.appearance.textFont);
    const double indent = barWidth + 21;
    const double room = pen.width - indent;
    const auto takeText = [&](double height) { return pen.take(height).adjusted(indent, 0, 0, 0); };

    const QFont titleFont = strongFont(pen, 1.1);
    const double tagWidth = card.isLikely ? pen.appearance.widthOf(9) : 0;
    const QRectF title = takeText(pen.heightOf(card.title, titleFont, room - tagWidth) + 3);
    const QRectF firstLine(title.left(), title.top(), room, QFontMetricsF(titleFont).height());
    paintShareBar(pen.painter, card.percent,
                  {PagePen::margin + 7, title.top(), barWidth, pen.appearance.rowHeight - 2.0}, pen.appearance.textFont,
                  pen.theme());
    pen.writeWrapped(card.title, titleFont, pen.theme().text, title.adjusted(0, 0, -tagWidth, 0));
    if (card.isLikely) {
        const double end = std::min(room - tagWidth, QFontMetricsF(titleFont).horizontalAdvance(card.title));
        pen.writeTag(u"likely"_s, firstLine.adjusted(end + 8, 0, 0, 0), false);
    }
    for (const auto& [text, color] :
         {std::pair(card.evidence, pen.theme().text), std::pair(card.advice, pen.theme().muted)}) {
        if (!text.isEmpty())
            pen.writeWrapped(text, pen.font, color, takeText(pen.heightOf(text, pen.font, room) + 3));
    }

    const Cell instructions{.text = u"Show the instructions"_s, .link = card.instructions};
    bool offersInstructions = card.instructions && pen.medium == Medium::Screen;
    for (const Cell& place : card.places) {
        QRectF line = takeText(pen.appearance.rowHeight);
        const double kept = offersInstructions ? pen.widthOfCell(instructions) + 24 : 0;
        line.setLeft(pen.writeCell(place, line.adjusted(0, 0, -kept, 0)) + 24);
        if (std::exchange(offersInstructions, false))
            pen.writeCell(instructions, line);
    }
    if (offersInstructions)
        pen.writeCell(instructions, takeText(pen.appearance.rowHeight));
    pen.layout.height += 4;
}

void paintSection(PagePen& pen, const Flames& whole)
{
    const FlameExcerpt excerpt(whole, pen.choiceIn(&whole));
    const double top = pen.take(heightOfFlames(excerpt.flames, pen.appearance)).top();
    const double width = pen.width + 2 * PagePen::margin;
    pen.painter.translate(0, top);
    paintFlames(pen.painter, excerpt.flames, pen.appearance, width);
    pen.painter.translate(0, -top);
    for (const auto& [box, target] : std::views::zip(excerpt.flames.boxes, excerpt.targets)) {
        const QRectF area = areaOfFlame(box, pen.appearance, width).translated(0, top);
        pen.layout.toolTips.emplace_back(area, dotted({box.method.isEmpty() ? box.title : box.method, box.amount}));
        if (target && area.width() >= pen.appearance.characterWidth && pen.medium == Medium::Screen)
            pen.layout.links.push_back({.area = area, .fold = &whole, .choice = *target});
    }
}

void paintSections(PagePen& pen, const std::vector<Section>& sections);

void paintSection(PagePen& pen, const SectionGroup& group)
{
    if (pen.isOpen(&group, group.isOpen))
        paintSections(pen, group.sections);
    else
        pen.layout.height -= 10;
}

void paintSectionTitle(PagePen& pen, const QString& title, const SectionGroup* group)
{
    const QRectF area = pen.take(pen.appearance.rowHeight + 4);
    const bool folds = group != nullptr && pen.medium == Medium::Screen;
    QRectF taken =
        pen.write(title, pen.appearance.titleFont, pen.theme().muted, area.adjusted(folds ? 14 : 0, 0, 0, 0));
    taken.setLeft(area.left());
    if (folds)
        pen.drawFold(group, group->isOpen, {area.left() + 4, area.center().y()}, taken.adjusted(-4, -2, 4, 2));
}

/// Each view is a section with a title, and those without one that follow it.
void paintChoice(PagePen& pen, const QString& title, const SectionGroup& group)
{
    QRectF area = pen.take(pen.appearance.rowHeight + 4);
    area.setLeft(pen.write(title, pen.appearance.titleFont, pen.theme().muted, area).right() + 18);
    const int chosen = pen.choiceIn(&group).value_or(0);
    for (const int index : pen.medium == Medium::Screen ? indicesOf(group.sections) : std::views::iota(0, 0)) {
        if (group.sections[index].title.isEmpty())
            continue;
        const QRectF taken = pen.write(group.sections[index].title, pen.font,
                                       index == chosen ? pen.theme().text : pen.theme().accent, area);
        if (index == chosen)
            pen.painter.fillRect(QRectF(taken.left(), area.bottom() - 2, taken.width(), 2), pen.theme().accent);
        pen.layout.links.push_back({.area = taken.adjusted(-4, -2, 4, 2), .fold = &group, .choice = index});
        area.setLeft(taken.right() + 16);
    }
    for (int index = chosen;
         index == chosen || (index < countOf(group.sections) && group.sections[index].title.isEmpty()); ++index) {
        pen.layout.height += 6;
        std::visit([&pen](const auto& content) { paintSection(pen, content); }, group.sections[index].content);
    }
}

void paintSections(PagePen& pen, const std::vector<Section>& sections)
{
    for (const Section& section : sections) {
        pen.layout.height += section.title.isEmpty() ? 8 : 12;
        const auto* group = std::get_if<SectionGroup>(&section.content);
        if (group && group->isChoice) {
            paintChoice(pen, section.title, *group);
            continue;
        }
        if (!section.title.isEmpty())
            paintSectionTitle(pen, section.title, group);
        std::visit([&pen](const auto& content) { paintSection(pen, content); }, section.content);
    }
}

} // namespace

FactPageLayout paintPage(QPainter& painter, const FactPage& page, const Appearance& appearance, QRectF exposed,
                         Medium medium, const Choices& choices)
{
    PagePen pen{painter, appearance, medium, choices, exposed.width() - 2 * PagePen::margin, appearance.textFont,
                exposed};
    pen.font.setPixelSize(appearance.codeFont.pixelSize());
    paintSections(pen, page.sections);
    pen.layout.height += PagePen::margin;
    return std::move(pen.layout);
}

FactPageLayout measurePage(const FactPage& page, const Appearance& appearance, double width, Medium medium,
                           const Choices& choices)
{
    QImage scratch(1, 1, QImage::Format_RGB32);
    QPainter painter(&scratch);
    constexpr double preciseHeight = 2000;
    return paintPage(painter, page, appearance, {0, 0, width, preciseHeight}, medium, choices);
}

} // namespace asmheat
