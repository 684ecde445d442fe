#include "widgets/source/source_view.h"

#include "widgets/paint/code_pen.h"
#include "widgets/paint/colors.h"

#include <QPainter>

namespace asmheat {

namespace {

constexpr int heatCharacters = 7;
constexpr int longestSourceLine = 1000;

QString markOf(const SourceLine& line)
{
    if (line.hasSharedCallee)
        return u">"_s;
    return line.isVague() ? u"≈"_s : QString();
}

} // namespace

SourceView::SourceView(ViewOptions& options, QWidget* parent)
    : RowView(options, parent)
{
    setAccessibleName(tr("Source"));
}

void SourceView::setFile(std::shared_ptr<const SourceFile> file)
{
    if (file == m_file)
        return;
    m_file = std::move(file);
    m_longestLine = 0;
    if (m_file) {
        m_highlighter = std::make_unique<Highlighter>(m_file->name, [this](int row) { return shownText(row); });
        for (const QString& line : m_file->lines)
            m_longestLine = std::max(m_longestLine, std::min(countOf(line), longestSourceLine));
    }
    resetRows(0, 0);
}

void SourceView::setLines(const ForkRef& fork, std::map<int, SourceLine> lines)
{
    m_fork = fork;
    m_lines = std::move(lines);
    viewport()->update();
}

int SourceView::rowCount() const
{
    return m_file ? countOf(m_file->lines) : 0;
}

QString SourceView::selectionText() const
{
    return m_file ? m_file->lines.mid(selectedRows().begin, selectedRows().size()).join(u'\n') + u'\n' : QString();
}

void SourceView::find(const QString& query, Direction direction, bool skipsCurrent)
{
    findAmong(
        rowCount(), currentRow() + (skipsCurrent ? static_cast<int>(direction) : 0), direction,
        [&](int row) { return matchesIn(m_file->lines[row], query).empty() ? Match::None : Match::Shown; },
        [this](int row) { setCurrentRow(row, Reveal::Centred); });
}

double SourceView::contentWidth() const
{
    return textLeft() + appearance().widthOf(m_longestLine + 1);
}

double SourceView::endOfMatch(int row) const
{
    return endOfMatchIn(shownText(row), textLeft());
}

void SourceView::paintRows(QPainter& painter, IndexRange rows)
{
    const CodeTheme& theme = appearance().theme;
    const HeatFormat format(m_fork, options().preferences().unit);

    const double hottest = std::ranges::fold_left(
        m_lines | std::views::values | std::views::transform(&SourceLine::heat), 0.0, std::ranges::max);
    const CodePen pen{painter, appearance(), searchText()};
    for (const int row : rows.indices()) {
        const QRectF area(0, (row - rows.begin) * appearance().rowHeight, paintedWidth(), appearance().rowHeight);
        painter.fillRect(area, selectedRows().contains(row) ? theme.selection : theme.background);
        const auto line = m_lines.find(row + 1);
        if (line != m_lines.end() && (line->second.heat > 0 || line->second.hasSharedCallee)) {
            const QColor fill = theme.heat(std::min(format.intensity(line->second.heat),
                                                    hottest > 0 ? std::pow(line->second.heat / hottest, 0.6) : 0));
            painter.fillRect(QRectF(0, area.top(), appearance().widthOf(heatCharacters), area.height()), fill);
            pen.writeUpTo({appearance().widthOf(heatCharacters) - 4, area.top()},
                          markOf(line->second) + format.number(line->second.heat), inkOn(fill));
        }
        pen.writeUpTo({textLeft() - appearance().characterWidth, area.top()}, QString::number(row + 1),
                      line == m_lines.end() ? mixed(theme.muted, theme.background, 0.3) : theme.text);
        pen.writeLine({textLeft(), area.top()}, shownText(row), row, *m_highlighter);
    }
}

QString SourceView::toolTipAt(QPointF point) const
{
    const auto line = m_lines.find(rowAt(point).value_or(-1) + 1);
    if (line == m_lines.end() || toContent(point).x() > textLeft())
        return {};
    if (line->second.hasSharedCallee)
        return tr("It also calls a method that other lines call, whose time cannot be split among them.");
    return line->second.isVague() ? tr("HotSpot's comments are too sparse here to tell this line from its neighbours.")
                                  : tr("The samples of this line, with those of what it calls.");
}

QString SourceView::shownText(int row) const
{
    return m_file->lines[row].left(longestSourceLine);
}

double SourceView::textLeft() const
{
    return appearance().widthOf(heatCharacters + countOf(QString::number(rowCount())) + 2);
}

} // namespace asmheat
