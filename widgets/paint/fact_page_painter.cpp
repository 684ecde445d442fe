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

class FactPagePainter
{
public:
    explicit FactPagePainter(PagePen pen)
        : m_pen(std::move(pen))
        , m_appearance(m_pen.appearance)
        , m_theme(m_pen.theme())
    {
        m_pen.font.setPixelSize(m_appearance.codeFont.pixelSize());
    }

    FactPageLayout run(const FactPage& page) &&
    {
        paintSections(page.sections);
        m_pen.layout.height += PagePen::margin;
        return std::move(m_pen.layout);
    }

private:
    void paintSections(const std::vector<Section>& sections)
    {
        for (const Section& section : sections) {
            m_pen.layout.height += section.title.isEmpty() ? 8 : 12;
            const auto* group = std::get_if<SectionGroup>(&section.content);
            if (group && group->isChoice) {
                paintChoice(section.title, *group);
                continue;
            }
            if (!section.title.isEmpty())
                paintTitle(section.title, group);
            std::visit([this](const auto& content) { paint(content); }, section.content);
        }
    }

    void paintTitle(const QString& title, const SectionGroup* group)
    {
        const QRectF area = m_pen.take(m_appearance.rowHeight + 4);
        const bool folds = group != nullptr && m_pen.medium == Medium::Screen;
        QRectF taken =
            m_pen.write(title, m_appearance.titleFont, m_theme.muted, area.adjusted(folds ? 14 : 0, 0, 0, 0));
        if (!folds)
            return;
        m_pen.drawChevron({area.left() + 4, area.center().y()}, m_pen.isOpen(group, group->isOpen));
        taken.setLeft(area.left());
        m_pen.layout.links.push_back({.area = taken.adjusted(-4, -2, 4, 2),
                                      .fold = group,
                                      .choice = m_pen.isOpen(group, group->isOpen) ? 0 : 1});
    }

    /// Each view is a section with a title, and those without one that follow it.
    void paintChoice(const QString& title, const SectionGroup& group)
    {
        QRectF area = m_pen.take(m_appearance.rowHeight + 4);
        area.setLeft(m_pen.write(title, m_appearance.titleFont, m_theme.muted, area).right() + 18);
        const int chosen = m_pen.choiceIn(&group).value_or(0);
        for (const int index : m_pen.medium == Medium::Screen ? indicesOf(group.sections) : std::views::iota(0, 0)) {
            if (group.sections[index].title.isEmpty())
                continue;
            const QRectF taken = m_pen.write(group.sections[index].title, m_pen.font,
                                             index == chosen ? m_theme.text : m_theme.accent, area);
            if (index == chosen)
                m_pen.painter.fillRect(QRectF(taken.left(), area.bottom() - 2, taken.width(), 2), m_theme.accent);
            m_pen.layout.links.push_back({.area = taken.adjusted(-4, -2, 4, 2), .fold = &group, .choice = index});
            area.setLeft(taken.right() + 16);
        }
        for (int index = chosen;
             index == chosen || (index < countOf(group.sections) && group.sections[index].title.isEmpty()); ++index) {
            m_pen.layout.height += 6;
            std::visit([this](const auto& content) { paint(content); }, group.sections[index].content);
        }
    }

    void paint(const Flames& whole)
    {
        const FlameExcerpt excerpt(whole, m_pen.choiceIn(&whole));
        const double top = m_pen.take(heightOfFlames(excerpt.flames, m_appearance)).top();
        const double width = m_pen.width + 2 * PagePen::margin;
        m_pen.painter.translate(0, top);
        paintFlames(m_pen.painter, excerpt.flames, m_appearance, width);
        m_pen.painter.translate(0, -top);
        for (const auto& [box, target] : std::views::zip(excerpt.flames.boxes, excerpt.targets)) {
            const QRectF area = areaOfFlame(box, m_appearance, width).translated(0, top);
            m_pen.layout.toolTips.emplace_back(area,
                                               dotted({box.method.isEmpty() ? box.title : box.method, box.amount}));
            if (target && area.width() >= m_appearance.characterWidth && m_pen.medium == Medium::Screen)
                m_pen.layout.links.push_back({.area = area, .fold = &whole, .choice = *target});
        }
    }

    void paint(const SectionGroup& group)
    {
        if (m_pen.isOpen(&group, group.isOpen))
            paintSections(group.sections);
        else
            m_pen.layout.height -= 10;
    }

    void paint(const Paragraph& paragraph)
    {
        if (paragraph.text.isEmpty())
            return;
        const bool isCallout = paragraph.tone == Paragraph::Tone::Callout;
        const QMarginsF padding = isCallout ? QMarginsF(12, 8, 12, 8) : QMarginsF();
        const QFont font = fontOf(paragraph.tone);
        const double action = paragraph.action && m_pen.medium == Medium::Screen ? m_appearance.rowHeight : 0;
        const QRectF area = m_pen.take(m_pen.heightOf(paragraph.text, font, m_pen.width - 2 * padding.left()) + action +
                                       2 * padding.top());
        if (isCallout)
            m_pen.painter.fillRect(area, mixed(m_theme.background, warningColor, 0.15));
        QColor color = paragraph.tone == Paragraph::Tone::Muted ? m_theme.muted : m_theme.text;
        if (paragraph.link && m_pen.medium == Medium::Screen) {
            color = m_theme.accent;
            m_pen.layout.links.push_back({area.adjusted(-4, -2, 4, 2), *paragraph.link});
        }
        const QRectF inner = area.marginsRemoved(padding);
        m_pen.writeWrapped(paragraph.text, font, color, inner);
        if (action > 0)
            m_pen.writeCell(*paragraph.action, inner.adjusted(0, inner.height() - action + 2, 0, 2));
    }

    QFont strongFont(double factor) const
    {
        QFont font = m_appearance.titleFont;
        font.setPixelSize(static_cast<int>(m_pen.font.pixelSize() * factor));
        return font;
    }

    QFont fontOf(Paragraph::Tone tone) const
    {
        if (tone == Paragraph::Tone::Heading)
            return strongFont(1.34);
        if (tone == Paragraph::Tone::Lead)
            return strongFont(1.15);
        return tone == Paragraph::Tone::Code ? m_appearance.strongCodeFont : m_pen.font;
    }

    void paint(const Figure& figure)
    {
        const QRectF area = m_pen.take(m_appearance.rowHeight * 1.6);
        const double end = m_pen.write(figure.value, strongFont(1.75), m_theme.text, area).right();
        const QRectF remark =
            m_pen.write(figure.remark, m_pen.font, m_theme.muted,
                        area.adjusted(end - PagePen::margin + 10, m_pen.font.pixelSize() / 2.0, 0, 0));
        const double left = std::max(remark.right() + 24, area.right() - m_appearance.widthOf(30));
        if (area.right() - left < m_appearance.widthOf(12))
            return;
        if (!figure.dots.empty())
            paintForkDots(m_pen.painter, figure.dots, m_theme, {left, area.top(), area.right() - left, area.height()});
        else if (figure.iterations.size() > 1)
            paintIterations(m_pen.painter, figure, m_theme, {left, area.top(), area.right() - left, area.height()});
    }

    void paint(const FindingCard& card)
    {
        const double barWidth = shareBarWidth(m_appearance.textFont);
        const double indent = barWidth + 21;
        const double room = m_pen.width - indent;
        const auto takeText = [&](double height) { return m_pen.take(height).adjusted(indent, 0, 0, 0); };

        const QFont titleFont = strongFont(1.1);
        const double tagWidth = card.isLikely ? m_appearance.widthOf(9) : 0;
        const QRectF title = takeText(m_pen.heightOf(card.title, titleFont, room - tagWidth) + 3);
        const QRectF firstLine(title.left(), title.top(), room, QFontMetricsF(titleFont).height());
        paintShareBar(m_pen.painter, card.percent,
                      {PagePen::margin + 7, title.top(), barWidth, m_appearance.rowHeight - 2.0}, m_appearance.textFont,
                      m_theme);
        m_pen.writeWrapped(card.title, titleFont, m_theme.text, title.adjusted(0, 0, -tagWidth, 0));
        if (card.isLikely)
            m_pen.writeTag(
                u"likely"_s,
                firstLine.adjusted(
                    std::min(room - tagWidth, QFontMetricsF(titleFont).horizontalAdvance(card.title)) + 8, 0, 0, 0),
                false);
        for (const auto& [text, color] :
             {std::pair(card.evidence, m_theme.text), std::pair(card.advice, m_theme.muted)}) {
            if (!text.isEmpty())
                m_pen.writeWrapped(text, m_pen.font, color, takeText(m_pen.heightOf(text, m_pen.font, room) + 3));
        }

        const Cell instructions{.text = u"Show the instructions"_s, .link = card.instructions};
        bool offersInstructions = card.instructions && m_pen.medium == Medium::Screen;
        for (const Cell& place : card.places) {
            QRectF line = takeText(m_appearance.rowHeight);
            const double kept = offersInstructions ? m_pen.widthOfCell(instructions) + 24 : 0;
            line.setLeft(m_pen.writeCell(place, line.adjusted(0, 0, -kept, 0)) + 24);
            if (std::exchange(offersInstructions, false))
                m_pen.writeCell(instructions, line);
        }
        if (offersInstructions)
            m_pen.writeCell(instructions, takeText(m_appearance.rowHeight));
        m_pen.layout.height += 4;
    }

    void paint(const Plot& plot)
    {
        appendTo(m_pen.layout.links,
                 paintPlot(m_pen.painter, plot, m_appearance, m_pen.take(m_appearance.rowHeight * 11)));
    }

    void paint(const Chart& chart)
    {
        if (const QRectF area = m_pen.take(heightOfChart(chart, m_appearance)); area.intersects(m_pen.exposed))
            paintChart(m_pen.painter, chart, m_appearance, area);
    }

    void paint(const Timeline& timeline) { paintTimeline(m_pen, timeline); }
    void paint(const FactTable& table) { paintTable(m_pen, table); }

    PagePen m_pen;
    const Appearance& m_appearance;
    const CodeTheme& m_theme;
};

} // namespace

FactPageLayout paintPage(QPainter& painter, const FactPage& page, const Appearance& appearance, QRectF exposed,
                         Medium medium, const Choices& choices)
{
    return FactPagePainter({painter, appearance, medium, choices, exposed.width() - 2 * PagePen::margin,
                            appearance.textFont, exposed})
        .run(page);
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
