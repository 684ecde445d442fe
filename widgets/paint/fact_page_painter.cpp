#include "widgets/paint/fact_page_painter.h"

#include "core/support/text.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/plot_painter.h"

#include <QImage>
#include <QPainter>
#include <QTextOption>

#include <numeric>
#include <utility>

namespace asmheat {

namespace {

class FactPagePainter
{
public:
    FactPagePainter(QPainter& painter, const Appearance& appearance, double width, Medium medium)
        : m_painter(painter)
        , m_appearance(appearance)
        , m_theme(appearance.theme)
        , m_font(appearance.textFont)
        , m_width(width - 2 * margin)
        , m_medium(medium)
    {
        m_font.setPixelSize(appearance.codeFont.pixelSize());
    }

    FactPageLayout run(const FactPage& page) &&
    {
        for (const Section& section : page.sections) {
            m_layout.height += section.title.isEmpty() ? 8 : 12;
            if (!section.title.isEmpty())
                write(section.title, m_appearance.titleFont, m_theme.muted, take(m_appearance.rowHeight + 4));
            std::visit([this](const auto& content) { paint(content); }, section.content);
        }
        m_layout.height += margin;
        return std::move(m_layout);
    }

private:
    static constexpr double margin = 14;
    static constexpr double cellPadding = 7;

    QRectF take(double height)
    {
        return {margin, std::exchange(m_layout.height, m_layout.height + height), m_width, height};
    }

    /// Returns the room that the text took.
    QRectF write(const QString& text, const QFont& font, const QColor& color, QRectF area,
                 Qt::Alignment alignment = Qt::AlignLeft)
    {
        QRectF taken;
        m_painter.setFont(font);
        m_painter.setPen(color);
        m_painter.drawText(area, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                           QFontMetricsF(font).elidedText(text, Qt::ElideRight, area.width() + 2), &taken);
        return taken;
    }

    void paint(const Paragraph& paragraph)
    {
        const bool isCallout = paragraph.tone == Paragraph::Tone::Callout;
        const QMarginsF padding = isCallout ? QMarginsF(12, 8, 12, 8) : QMarginsF();
        const QTextOption wrapped = [] {
            QTextOption option;
            option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
            return option;
        }();
        m_painter.setFont(fontOf(paragraph.tone));
        const double height =
            m_painter.boundingRect(QRectF(0, 0, m_width - 2 * padding.left(), 1e6), paragraph.text, wrapped).height();
        const QRectF area = take(std::ceil(height) + 2 * padding.top());
        if (isCallout)
            m_painter.fillRect(area, mixed(m_theme.background, QColor(0xf0b010), 0.15));
        m_painter.setPen(paragraph.tone == Paragraph::Tone::Muted ? m_theme.muted : m_theme.text);
        if (paragraph.link && m_medium == Medium::Screen) {
            m_painter.setPen(m_theme.accent);
            m_layout.links.push_back({area.adjusted(-4, -2, 4, 2), *paragraph.link});
        }
        m_painter.drawText(area.marginsRemoved(padding), paragraph.text, wrapped);
    }

    QFont fontOf(Paragraph::Tone tone) const
    {
        if (tone != Paragraph::Tone::Heading)
            return tone == Paragraph::Tone::Code ? m_appearance.strongCodeFont : m_font;
        QFont font = m_appearance.titleFont;
        font.setPixelSize(m_font.pixelSize() * 4 / 3);
        return font;
    }

    void paint(const Figure& figure)
    {
        QFont large = m_appearance.titleFont;
        large.setPixelSize(m_font.pixelSize() * 7 / 4);
        const QRectF area = take(m_appearance.rowHeight * 1.6);
        const double end = write(figure.value, large, m_theme.text, area).right();
        write(figure.remark, m_font, m_theme.muted, area.adjusted(end - margin + 10, m_font.pixelSize() / 2.0, 0, 0));
    }

    void paint(const Plot& plot)
    {
        const std::vector<PlacedLink> links =
            paintPlot(m_painter, plot, m_appearance, take(m_appearance.rowHeight * 11));
        std::ranges::copy(links, std::back_inserter(m_layout.links));
    }

    void paint(const SplitBar& bar)
    {
        const QRectF whole = take(m_appearance.rowHeight);
        QRectF legend = take(m_appearance.rowHeight + 6);
        double x = whole.left();
        for (const int index : indicesOf(bar.parts)) {
            const SplitBar::Part& part = bar.parts[index];
            const QColor color = mixed(seriesColor(index * 5 % 8), m_theme.muted, 0.35);
            const double width = std::min(whole.width() * part.percent / 100, whole.right() - x);
            m_painter.fillRect(QRectF(x, whole.top(), std::max(1.0, width - 1), whole.height()), color);
            x += width;
            const QString label = u"%1 %2%"_s.arg(part.label, fixed(part.percent, 2));
            if (QFontMetricsF(m_appearance.textFont).horizontalAdvance(label) + 14 > legend.width())
                legend = take(m_appearance.rowHeight);
            m_painter.fillRect(QRectF(legend.left(), legend.center().y() - 4.5, 9, 9), color);
            legend.setLeft(write(label, m_appearance.textFont, m_theme.text, legend.adjusted(14, 0, 0, 0)).right() +
                           18);
        }
    }

    std::vector<double> columnWidths(const FactTable& table)
    {
        std::vector<double> widths;
        for (const int index : indicesOf(table.columns)) {
            double width = QFontMetricsF(m_appearance.titleFont).horizontalAdvance(table.columns[index].title);
            for (const auto& row : table.rows)
                width = std::max(width, row[index].percent ? shareBarWidth(m_appearance.textFont)
                                                           : QFontMetricsF(m_font).horizontalAdvance(row[index].text));
            const bool isLeftOut = m_medium == Medium::Picture && table.columns[index].title.isEmpty();
            widths.push_back(isLeftOut ? 0 : std::ceil(width) + 2 * cellPadding);
        }
        // Too little room is taken from the widest column, and too much is shared out up to a point.
        const double spare = m_width - std::reduce(widths.begin(), widths.end());
        m_layout.naturalWidth = std::max(m_layout.naturalWidth, m_width - spare + 2 * margin);
        if (spare < 0)
            *std::ranges::max_element(widths) = std::max(4 * cellPadding, std::ranges::max(widths) + spare);
        for (double& width : widths)
            width += width > 0 ? std::clamp(spare / countOf(widths), 0.0, 2 * cellPadding) : 0;
        return widths;
    }

    void paint(const FactTable& table)
    {
        const std::vector<double> widths = columnWidths(table);
        for (int row = -1; row < countOf(table.rows); ++row) {
            const QRectF line = take(m_appearance.rowHeight + 5);
            double x = line.left();
            for (const int index : indicesOf(widths)) {
                const QRectF area(x + cellPadding, line.top(), widths[index] - 2 * cellPadding, line.height() - 1);
                const Qt::Alignment alignment = table.columns[index].isNumeric ? Qt::AlignRight : Qt::AlignLeft;
                if (row < 0)
                    write(table.columns[index].title, m_appearance.titleFont, m_theme.muted, area, alignment);
                else if (widths[index] > 0)
                    paintCell(table.rows[row][index], area, alignment);
                x += widths[index];
            }
            m_painter.fillRect(QRectF(line.left(), line.bottom() - 1, line.width(), 1), m_theme.rule);
        }
    }

    void paintCell(const Cell& cell, QRectF area, Qt::Alignment alignment)
    {
        if (cell.shape) {
            paintShapeBadge(m_painter, *cell.shape, {area.topLeft(), QSizeF(area.height(), area.height())}, m_font);
        } else if (cell.percent) {
            paintShareBar(m_painter, *cell.percent,
                          area.adjusted(area.width() - shareBarWidth(m_appearance.textFont), 3, 0, -3),
                          m_appearance.textFont, m_theme);
        } else {
            const bool isLink = cell.link && m_medium == Medium::Screen;
            const QColor color = isLink ? m_theme.accent : m_theme.text;
            const QRectF taken = write(cell.text, m_font, cell.isMuted ? m_theme.muted : color, area, alignment);
            if (isLink)
                m_layout.links.push_back({taken.adjusted(-4, -2, 4, 2), *cell.link});
        }
    }

    QPainter& m_painter;
    const Appearance& m_appearance;
    const CodeTheme& m_theme;
    QFont m_font;
    double m_width;
    Medium m_medium;
    FactPageLayout m_layout;
};

} // namespace

FactPageLayout paintPage(QPainter& painter, const FactPage& page, const Appearance& appearance, double width,
                         Medium medium)
{
    return FactPagePainter(painter, appearance, width, medium).run(page);
}

FactPageLayout measurePage(const FactPage& page, const Appearance& appearance, double width, Medium medium)
{
    QImage scratch(1, 1, QImage::Format_RGB32);
    QPainter painter(&scratch);
    return paintPage(painter, page, appearance, width, medium);
}

} // namespace asmheat
