#include "widgets/log/log_view.h"

#include "core/rows/search.h"
#include "core/support/scan.h"
#include "core/support/text.h"
#include "widgets/paint/code_pen.h"

#include <QPainter>

namespace asmheat {

namespace {

/// Far beyond any line of a real log. Copying still gives the whole line.
constexpr int longestShownLine = 4000;

QString withTabsExpanded(const QString& text)
{
    constexpr int tabWidth = 8;
    if (!text.contains(u'\t'))
        return text;
    QString result;
    for (const QChar character : text)
        result += character == u'\t' ? QString(tabWidth - result.size() % tabWidth, u' ') : QString(character);
    return result;
}

} // namespace

LogView::LogView(ViewOptions& options, QWidget* parent)
    : RowView(options, parent)
{
    setAccessibleName(tr("Text of the log"));
}

void LogView::showLine(const LogPtr& log, int line)
{
    m_job.cancel();
    m_search.cancel();
    if (log == m_lines.log) {
        setCurrentRow(line - 1, Reveal::Centred);
        return;
    }
    m_lines = {};
    resetRows(0, 0);
    if (!log)
        return;
    m_job.start([log](const Job::Handle&) { return indexLines(log); },
                [this, line](Lines lines) {
                    m_lines = std::move(lines);
                    resetRows(line - 1, 0);
                    setCurrentRow(line - 1, Reveal::Centred);
                });
}

int LogView::rowCount() const
{
    return std::max(0, countOf(m_lines.starts) - 1);
}

QString LogView::selectionText() const
{
    return rowCount() > 0 ? QString::fromUtf8(QByteArrayView(bytesOf(selectedRows()))) : QString();
}

void LogView::find(const QString& query, Direction direction, bool skipsCurrent)
{
    if (rowCount() == 0)
        return;
    const bool startsBelow = skipsCurrent == (direction == Direction::Forward);
    const auto search = [log = m_lines.log, start = m_lines.starts[currentRow() + (startsBelow ? 1 : 0)], direction,
                         query](const Job::Handle&) {
        const auto offset = findInText(QByteArrayView(log->text), start, direction, query);
        return std::pair(offset, offset ? countInText(QByteArrayView(log->text), *offset, query) : MatchCount());
    };
    m_search.start(search, [this](const std::pair<std::optional<std::size_t>, MatchCount>& found) {
        const auto& [offset, count] = found;
        if (offset) {
            Q_EMIT matchesCounted(count);
            const auto next = std::ranges::upper_bound(m_lines.starts, static_cast<int>(*offset));
            setCurrentRow(static_cast<int>(next - m_lines.starts.begin()) - 1, Reveal::Centred);
        }
        Q_EMIT searched(offset ? Match::Shown : Match::None);
    });
}

double LogView::contentWidth() const
{
    return numberWidth() + appearance().widthOf(m_lines.longest + 2);
}

double LogView::endOfMatch(int row) const
{
    return endOfMatchIn(shownText(row), numberWidth() + appearance().characterWidth);
}

void LogView::paintRows(QPainter& painter, IndexRange rows)
{
    if (!m_highlighter)
        m_highlighter = std::make_unique<Highlighter>([this](int row) { return shownText(row); });
    const CodeTheme& theme = appearance().theme;
    const CodePen pen{painter, appearance(), searchText()};
    for (const int row : rows.indices()) {
        const QRectF area(0, (row - rows.begin) * appearance().rowHeight, paintedWidth(), appearance().rowHeight);
        painter.fillRect(area, selectedRows().contains(row) ? theme.selection : theme.background);
        if (!selectedRows().contains(row))
            painter.fillRect(QRectF(area.topLeft(), QSizeF(numberWidth(), area.height())), theme.shade);
        pen.writeUpTo({numberWidth() - appearance().characterWidth, area.top()}, QString::number(row + 1), theme.muted);
        pen.writeLine({numberWidth() + appearance().characterWidth, area.top()}, shownText(row), row, *m_highlighter);
    }
}

LogView::Lines LogView::indexLines(const LogPtr& log)
{
    Lines lines{.log = log, .starts = {0}};
    for (std::string_view rest = QByteArrayView(log->text); !rest.empty();) {
        lines.longest = std::max(lines.longest, std::min(countOf(takeLine(rest)), longestShownLine));
        lines.starts.push_back(countOf(log->text) - countOf(rest));
    }
    return lines;
}

std::string_view LogView::bytesOf(IndexRange rows) const
{
    const int begin = m_lines.starts[rows.begin];
    return QByteArrayView(m_lines.log->text).sliced(begin, m_lines.starts[rows.end] - begin);
}

QString LogView::shownText(int row) const
{
    std::string_view bytes = bytesOf({row, row + 1});
    const bool isCut = bytes.size() > longestShownLine;
    bytes = bytes.substr(0, longestShownLine);
    const QString text = printable(withTabsExpanded(QString::fromUtf8(QByteArrayView(takeLine(bytes)))));
    return isCut ? text + u'…' : text;
}

double LogView::numberWidth() const
{
    return std::round(appearance().widthOf(countOf(QString::number(rowCount())) + 2));
}

} // namespace asmheat
