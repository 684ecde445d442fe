#include "core/rows/annotations.h"

#include "core/notes/anchoring.h"
#include "core/support/text.h"

namespace asmheat {

Annotations::Annotations(const Notes& notes, const Listing& listing, int lineLength)
{
    for (const Note& note : notes) {
        const auto range = rangeOf(note.anchor, listing.fork(), listing.code());
        if (!range)
            continue;
        for (const auto all = wrapped(note.text, lineLength); const QString& text : all)
            m_lines.push_back({*range, note.id, text});
        m_isCovered.resize(listing.compilation().instructions.size());
        std::fill(m_isCovered.begin() + range->begin, m_isCovered.begin() + range->end, true);
    }
    std::ranges::stable_sort(
        m_lines, {}, [](const Line& each) { return std::pair(each.instructions.begin, -each.instructions.end); });
}

IndexRange Annotations::linesAt(IndexRange instructions) const
{
    const auto firstFrom = [this](int instruction) {
        const auto found = std::ranges::lower_bound(m_lines, instruction, {},
                                                    [](const Line& each) { return each.instructions.begin; });
        return static_cast<int>(found - m_lines.begin());
    };
    return {firstFrom(instructions.begin), firstFrom(instructions.end)};
}

} // namespace asmheat
