// Code is known to be missing from the other side only where matched code shows what that side has instead: it follows
// a matched instruction whose partner goes on into printed code, or runs into one whose partner has printed code above.

#include "core/compare/unseen.h"

namespace asmheat {

namespace {

class Evidence
{
public:
    explicit Evidence(const Facing& side)
        : m_side(side)
        , m_isUnseen(side.items.size())
    {
        for (const int item : indicesOf(side.items))
            m_isUnseen[item] = side.partners[item] == nowhere;
    }

    std::vector<bool> weigh(double unprintedPercent) &&
    {
        for (const int item : indicesOf(m_side.items)) {
            if (m_side.partners[item] != nowhere) {
                lookBelow(item);
                lookAbove(item);
            }
        }
        // Hot code counts as unseen only while the other side has about that much heat in unprinted code.
        double unseenPercent = 0;
        for (const int item : indicesOf(m_side.items))
            unseenPercent += m_isUnseen[item] ? m_side.items[item].percent : 0;
        if (unseenPercent > 1.5 * unprintedPercent + 5) {
            for (const int item : indicesOf(m_side.items))
                m_isUnseen[item] = m_isUnseen[item] && !m_side.items[item].isHot;
        }
        return std::move(m_isUnseen);
    }

private:
    bool isUnmatched(int item) const { return item >= 0 && m_side.partners[item] == nowhere; }

    void lookBelow(int item)
    {
        const Item& own = m_side.items[item];
        const Item& other = m_side.others[m_side.partners[item]];
        const bool isFlipped = own.print.condition && other.print.condition &&
                               own.print.condition->isNegated != other.print.condition->isNegated;
        for (const auto& [exit, theirs] : {std::pair(own.next, isFlipped ? other.taken : other.next),
                                           std::pair(own.taken, isFlipped ? other.next : other.taken)}) {
            if (!theirs.isOpen)
                markMissingFrom(exit.to);
        }
    }

    /// It ends where it leaves the hot code, since the other side's print may well end there too.
    void markMissingFrom(int start)
    {
        std::vector<int> pending{start};
        while (!pending.empty()) {
            const int item = pending.back();
            pending.pop_back();
            if (item == nowhere || !m_isUnseen[item])
                continue;
            m_isUnseen[item] = false;
            const Item& own = m_side.items[item];
            pending.push_back(own.next.to);
            if (own.taken.to != nowhere && m_side.items[own.taken.to].isHot)
                pending.push_back(own.taken.to);
        }
    }

    void lookAbove(int item)
    {
        const int partner = m_side.partners[item];
        if (m_side.items[item].startsStretch || m_side.others[partner].startsStretch)
            return;
        int top = item;
        while (isUnmatched(top - 1) && !m_side.items[top].startsStretch)
            --top;
        const bool isEnclosed = !m_side.items[top].startsStretch && m_side.partners[top - 1] == partner - 1;
        for (int above = item - 1; above >= top && (isEnclosed || m_side.items[above].next.to == above + 1); --above)
            m_isUnseen[above] = false;
    }

    const Facing& m_side;
    std::vector<bool> m_isUnseen;
};

} // namespace

std::vector<bool> findUnseen(const Facing& side, double unprintedPercent)
{
    return Evidence(side).weigh(unprintedPercent);
}

} // namespace asmheat
