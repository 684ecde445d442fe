#pragma once

#include <QByteArrayList>

#include <optional>

namespace asmheat {

/// Turns the output of a command into JMH's own lines: without colours, a build tool's prefix or NUL bytes, and with
/// only so much of what the benchmark prints.
class ConsoleCleaner
{
public:
    /// The lines that the piece completes.
    QByteArrayList linesOf(QByteArrayView piece);

private:
    static constexpr qsizetype allowance = qsizetype{256} << 10;

    void add(QByteArrayList& lines, QByteArray line);

    QByteArray m_partialLine;
    /// Such as sbt's `[info] `. JMH's first line shows it.
    std::optional<QByteArray> m_prefix;
    /// How many more bytes are kept of lines that are not JMH's. Absent between forks, where all are JMH's.
    std::optional<qsizetype> m_room = allowance;
};

} // namespace asmheat
