#include "core/read/jmh/interlude.h"

#include "core/read/jmh/prose.h"
#include "core/support/scan.h"

namespace asmheat {

void Interlude::add(std::string_view line)
{
    if (isFence(line)) {
        m_hasFence = true;
    } else if (isProse(line)) {
        m_hasProse = true;
        m_hasLabel = m_hasLabel || trimmedRight(line).ends_with(':') || line.starts_with('#');
    }
}

} // namespace asmheat
