#pragma once

#include "core/support/progress.h"
#include "core/support/scan.h"

namespace asmheat {

/// The parsers' shared position in a log. It reports progress as it goes, and a cancelled one simply ends early.
class LineCursor
{
public:
    /// The start of a line.
    struct Mark
    {
        std::size_t offset = 0;
        int number = 1;
    };

    LineCursor(std::string_view text, int firstLine, Progress progress)
        : m_text(text)
        , m_progress(std::move(progress))
    {
        moveTo({0, firstLine});
    }

    bool atEnd() const { return m_mark.offset == m_text.size(); }
    std::string_view line() const { return m_line; }
    int number() const { return m_mark.number; }
    Mark mark() const { return m_mark; }
    /// False for a last line without a line break, which may have been cut short.
    bool lineIsWhole() const { return m_next > 0 && m_text[m_next - 1] == '\n'; }
    /// The whole lines from `from` up to `to`.
    std::string_view between(Mark from, Mark to) const { return m_text.substr(from.offset, to.offset - from.offset); }

    void advance()
    {
        constexpr int linesPerReport = 1 << 14;
        if (m_mark.number % linesPerReport == 0 &&
            !m_progress(static_cast<double>(m_next) / static_cast<double>(m_text.size())))
            m_text = m_text.substr(0, m_next);
        moveTo({m_next, m_mark.number + 1});
    }

    void skipBlankLines()
    {
        while (!atEnd() && trimmedLeft(m_line).empty())
            advance();
    }

    void moveTo(Mark mark)
    {
        m_mark = mark;
        std::string_view rest = m_text.substr(mark.offset);
        m_line = takeLine(rest);
        m_next = m_text.size() - rest.size();
    }

private:
    std::string_view m_text;
    Progress m_progress;
    Mark m_mark;
    std::string_view m_line;
    std::size_t m_next = 0;
};

} // namespace asmheat
