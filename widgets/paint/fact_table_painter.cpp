#include "core/support/ranges.h"
#include "widgets/paint/badges.h"
#include "widgets/paint/colors.h"
#include "widgets/paint/comparison_painter.h"
#include "widgets/paint/section_painters.h"

#include <QFontMetricsF>

#include <numeric>

namespace asmheat {

namespace {

constexpr double cellPadding = 7;
constexpr double branchIndent = 15;
/// In characters.
constexpr int shortestCode = 44;

class TablePainter
{
public:
    TablePainter(PagePen& pen, const FactTable& table)
        : m_pen(pen)
        , m_table(table)
    {
        std::optional<int> closedAt;
        for (const std::vector<Cell>& row : table.rows) {
            const auto cell = std::ranges::find_if(row, [](const Cell& each) { return each.branch.has_value(); });
            if (cell != row.end() && closedAt && cell->branch->depth > closedAt)
                continue;
            const bool isClosed = cell != row.end() && !pen.isOpen(&*cell, cell->branch->isOpen);
            closedAt = isClosed ? std::optional(cell->branch->depth) : std::nullopt;
            m_rows.push_back(&row);
            m_isTree = m_isTree || cell != row.end();
        }
    }

    /// Row -1 is the heading.
    double heightOf(int row) const { return m_pen.appearance.rowHeight + (m_table.isListing && row >= 0 ? 1 : 5); }

    void run()
    {
        const std::vector<double> widths = columnWidths();
        for (int row = -1; row < countOf(m_rows); ++row) {
            const QRectF line = m_pen.take(heightOf(row));
            const bool isExposed = line.intersects(m_pen.exposed);
            if (const auto edit = row < 0 ? Cell::Edit::None : m_rows[row]->front().edit;
                isExposed && edit != Cell::Edit::None)
                m_pen.painter.fillRect(line, mixed(m_pen.theme().background,
                                                   deltaColor(edit == Cell::Edit::Removed, m_pen.theme()), 0.11));
            double x = line.left();
            for (const int index : indicesOf(widths)) {
                const QRectF area(x + cellPadding, line.top(), widths[index] - 2 * cellPadding, line.height() - 1);
                const Qt::Alignment alignment = m_table.columns[index].isNumeric ? Qt::AlignRight : Qt::AlignLeft;
                x += widths[index];
                if (row >= 0)
                    placeCell((*m_rows[row])[index], area, alignment, widths[index] > 0 && (isExposed || m_isTree));
                else if (isExposed)
                    m_pen.write(m_table.columns[index].title, m_pen.appearance.titleFont, m_pen.theme().muted, area,
                                alignment);
            }
            if (isExposed && (!m_table.isListing || row < 0))
                m_pen.painter.fillRect(QRectF(line.left(), line.bottom() - 1, line.width(), 1), m_pen.theme().rule);
        }
    }

private:
    /// Laying text out takes far longer than counting its letters, so only the longest of a column are measured.
    std::vector<const Cell*> longestCellsOf(int column) const
    {
        constexpr std::size_t most = 5;
        auto cells = mapped(m_rows, [column](const std::vector<Cell>* row) { return &(*row)[column]; });
        if (m_isTree || m_table.isListing || cells.size() <= most)
            return cells;
        std::ranges::nth_element(cells, cells.begin() + most, std::greater(), [](const Cell* cell) {
            return cell->text.size() + cell->code.size() +
                   (cell->more.empty() ? 0 : cell->more.front().text.size() * countOf(cell->more));
        });
        cells.resize(most);
        return cells;
    }

    void placeCell(const Cell& cell, QRectF area, Qt::Alignment alignment, bool isSeen)
    {
        if (!cell.toolTip.isEmpty())
            m_pen.layout.toolTips.emplace_back(area, cell.toolTip);
        if (isSeen)
            paintCell(cell, area, alignment);
        else if (cell.link && m_pen.medium == Medium::Screen && !(cell.text.isEmpty() && cell.code.isEmpty()))
            m_pen.layout.links.push_back({area, *cell.link});
    }

    double widthOf(const Cell& cell) const
    {
        if (!cell.dots.empty())
            return m_pen.appearance.widthOf(9);
        if (cell.percent)
            return shareBarWidth(m_pen.appearance.textFont);
        if (cell.change)
            return m_pen.appearance.widthOf(24);
        return m_pen.widthOfCell(cell) + (cell.branch ? (cell.branch->depth + 1) * branchIndent : 0);
    }

    std::vector<double> columnWidths()
    {
        std::vector<double> widths;
        std::vector<double> withoutCode;
        for (const int index : indicesOf(m_table.columns)) {
            double width = QFontMetricsF(m_pen.appearance.titleFont).horizontalAdvance(m_table.columns[index].title);
            double least = width;
            bool hasBars = false;
            for (const Cell* longest : longestCellsOf(index)) {
                Cell cell = *longest;
                width = std::max(width, widthOf(cell));
                cell.code.truncate(cell.text.isEmpty() ? shortestCode : 0);
                cell.more.resize(m_table.isListing || m_isTree ? 0 : std::min<std::size_t>(1, cell.more.size()));
                least = std::max(least, widthOf(cell) / (cell.change ? 3 : 1));
                hasBars = hasBars || cell.change;
            }
            const bool isLeftOut =
                m_pen.medium == Medium::Picture && m_table.columns[index].title.isEmpty() && !hasBars;
            widths.push_back(isLeftOut ? 0 : std::ceil(width) + 2 * cellPadding);
            withoutCode.push_back(isLeftOut ? 0 : std::ceil(least) + 2 * cellPadding);
        }
        return fitted(std::move(widths), std::move(withoutCode));
    }

    std::vector<double> fitted(std::vector<double> widths, std::vector<double> withoutCode)
    {
        double spare = m_pen.width - std::reduce(widths.begin(), widths.end());
        m_pen.layout.naturalWidth = std::max(m_pen.layout.naturalWidth, m_pen.width - spare + 2 * PagePen::margin);
        const auto giveWay = [&spare](double& width, double least) {
            const double given = std::clamp(-spare, 0.0, width - least);
            width -= given;
            spare += given;
        };
        // In a listing the source matters most, so its last column gives way first.
        if (const auto isCode = [](const std::vector<Cell>* row) { return !row->back().code.isEmpty(); };
            m_table.isListing && std::ranges::none_of(m_rows, isCode)) {
            withoutCode.back() = std::min(widths.back(), 0.27 * m_pen.width);
            giveWay(widths.back(), withoutCode.back());
        }
        // Too little room is taken from the lines of source and the bars, and then from the widest column. Too much is
        // shared out up to a point.
        for (auto [width, least] : std::views::zip(widths, withoutCode))
            giveWay(width, least);
        if (spare < 0)
            *std::ranges::max_element(widths) = std::max(4 * cellPadding, std::ranges::max(widths) + spare);
        for (double& width : widths)
            width += width > 0 ? std::clamp(spare / countOf(widths), 0.0, 2 * cellPadding) : 0;
        return widths;
    }

    void paintCell(const Cell& cell, QRectF area, Qt::Alignment alignment)
    {
        const Appearance& appearance = m_pen.appearance;
        if (cell.branch) {
            area.setLeft(area.left() + (cell.branch->depth + 1) * branchIndent);
            const QRectF handle(area.left() - branchIndent - 4, area.top(), branchIndent, area.height());
            if (cell.branch->hasChildren)
                m_pen.drawFold(&cell, cell.branch->isOpen, handle.center() + QPointF(2, 0), handle);
        }
        if (!cell.dots.empty()) {
            paintForkDots(m_pen.painter, cell.dots, appearance.theme,
                          {area.topLeft(), QSizeF(appearance.widthOf(9), area.height())});
        } else if (cell.shape) {
            paintShapeBadge(m_pen.painter, *cell.shape, {area.topLeft(), QSizeF(area.height(), area.height())},
                            m_pen.font);
        } else if (cell.percent) {
            const double inset = m_table.isListing ? 1 : 3;
            paintShareBar(m_pen.painter, *cell.percent,
                          area.adjusted(area.width() - shareBarWidth(appearance.textFont), inset, 0, -inset),
                          appearance.textFont, appearance.theme);
        } else if (cell.change) {
            const QRectF bar(area.center().x(), area.top() + 6, *cell.change * area.width() / 2, area.height() - 12);
            m_pen.painter.fillRect(bar.normalized(),
                                   cell.isMuted ? mixed(appearance.theme.background, appearance.theme.muted, 0.4)
                                                : deltaColor(*cell.change > 0, appearance.theme));
            m_pen.painter.fillRect(QRectF(std::round(area.center().x()), area.top(), 1, area.height()),
                                   appearance.theme.rule);
        } else {
            m_pen.writeCell(cell, area, alignment);
        }
    }

    PagePen& m_pen;
    const FactTable& m_table;
    /// Those that no closed row hides.
    std::vector<const std::vector<Cell>*> m_rows;
    bool m_isTree = false;
};

} // namespace

void paintSection(PagePen& pen, const FactTable& table)
{
    TablePainter(pen, table).run();
}

} // namespace asmheat
