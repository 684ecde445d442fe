#include "core/read/jmh/interlude.h"

#include "core/read/jmh/prose.h"
#include "core/support/scan.h"

namespace asmheat {

void Interlude::add(std::string_view line)
{
    const bool isNext = !m_unseen.empty() && std::to_address(m_unseen.end()) <= line.data() &&
                        spanning(m_unseen.substr(m_unseen.size()), line.substr(0, 0)).find_first_not_of(" \t\r\n") ==
                            std::string_view::npos;
    if (!isNext)
        seen();
    m_unseen = isNext ? spanning(m_unseen, line) : line;
}

void Interlude::lookAtNextLine() const
{
    const std::string_view line = takeLine(m_unseen);
    if (isFence(line)) {
        m_seen.hasFence = true;
    } else if (isProse(line)) {
        m_seen.hasProse = true;
        m_seen.hasLabel = m_seen.hasLabel || trimmedRight(line).ends_with(':') || line.starts_with('#');
    }
}

} // namespace asmheat
