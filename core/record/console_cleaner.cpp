#include "core/record/console_cleaner.h"

#include "core/read/jmh/lines.h"
#include "core/read/jmh/run_lines.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

QByteArray withoutColours(const QByteArray& line)
{
    static const QRegularExpression colour(QStringLiteral("\x1b\\[[0-9;]*[A-Za-z]"));
    return line.contains('\x1b') ? QString::fromUtf8(line).remove(colour).toUtf8() : line;
}

/// A score can end a line that the benchmark has begun.
void shorten(QByteArray& line)
{
    constexpr qsizetype keptAtEachEnd = 32 << 10;
    if (line.size() > 3 * keptAtEachEnd)
        line.replace(keptAtEachEnd, line.size() - 2 * keptAtEachEnd, " … ");
}

} // namespace

QByteArrayList ConsoleCleaner::linesOf(QByteArrayView piece)
{
    QByteArrayList lines;
    for (qsizetype end = 0; (end = piece.indexOf('\n')) >= 0; piece = piece.sliced(end + 1))
        add(lines, std::exchange(m_partialLine, {}).append(piece.first(end)));
    shorten(m_partialLine.append(piece));
    return lines;
}

void ConsoleCleaner::add(QByteArrayList& lines, QByteArray line)
{
    shorten(line);
    line = withoutColours(line.replace('\0', ' '));
    if (line.endsWith('\r'))
        line.chop(1);
    if (const qsizetype start = m_prefix ? -1 : line.indexOf("# JMH "); start >= 0) {
        m_prefix = line.first(start);
        m_room.reset();
    }
    if (m_prefix && (line.startsWith(*m_prefix) || line == m_prefix->trimmed()))
        line.remove(0, m_prefix->size());

    const bool beginsFork = line.startsWith("# Fork: ") || line.startsWith("# Warmup Fork: ");
    if (beginsFork || saysForkFailed(QByteArrayView(line)))
        m_room = allowance;
    else if (line.startsWith("# Processing profiler results") || line.startsWith("# JMH ") || line.startsWith("# Run "))
        m_room.reset();

    const bool isOfJmh =
        line.startsWith("Iteration ") || line.startsWith("# Warmup Iteration ") || parseScoreLine(QByteArrayView(line));
    if (m_room && !isOfJmh)
        *m_room -= line.size() + 1;
    if (!m_room || isOfJmh || *m_room >= 0)
        lines << line;
    else if (*m_room + line.size() + 1 >= 0)
        lines << "[asmheat left out the rest of what this fork printed]";
}

} // namespace asmheat
