#pragma once

#include "core/support/ranges.h"

#include <QHash>

#include <functional>
#include <optional>
#include <vector>

namespace asmheat {

/// A stack of a `StackTable`. The empty one has no number.
using StackId = std::optional<int>;

/// Distinct stacks, each stored once: as its innermost entry, and the stack around that, which has a lower number.
template<typename Entry>
class StackTable
{
public:
    int extended(StackId outer, const Entry& entry)
    {
        int& known = m_numbers[{outer.value_or(-1), entry}];
        if (known == 0) {
            m_stacks.push_back({outer, entry});
            known = size();
        }
        return known - 1;
    }

    int size() const { return countOf(m_stacks); }
    const Entry& innermost(int stack) const { return m_stacks[stack].second; }
    StackId outer(int stack) const { return m_stacks[stack].first; }

    /// Innermost first.
    std::vector<Entry> entriesOf(StackId stack) const
    {
        std::vector<Entry> entries;
        for (; stack; stack = outer(*stack))
            entries.push_back(innermost(*stack));
        return entries;
    }

    /// The longest part of the stack whose innermost entry matches.
    StackId find(StackId stack, std::predicate<const Entry&> auto matches) const
    {
        while (stack && !std::invoke(matches, innermost(*stack)))
            stack = outer(*stack);
        return stack;
    }

private:
    std::vector<std::pair<StackId, Entry>> m_stacks;
    /// From 1.
    QHash<std::pair<int, Entry>, int> m_numbers;
};

} // namespace asmheat
