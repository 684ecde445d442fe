// Code is known to be missing from the other side only where matched code shows what that side has instead: it follows
// a matched instruction whose partner goes on into printed code, or runs into one whose partner has printed code above.

#include "core/compare/unseen.h"

namespace asmheat {

namespace {

/// It ends where it leaves the hot code, since the other side's print may well end there too.
void markMissingBelow(std::vector<bool>& isUnseen, const Sequence& items, const Item& matched, const Item& partner)
{
    const auto [next, taken] = partner.exitsFacing(matched);
    std::vector<int> pending{next.isOpen ? nowhere : matched.next.to, taken.isOpen ? nowhere : matched.taken.to};
    while (!pending.empty()) {
        const int item = pending.back();
        pending.pop_back();
        if (item == nowhere || !isUnseen[item])
            continue;
        isUnseen[item] = false;
        const Item& own = items[item];
        pending.push_back(own.next.to);
        if (own.taken.to != nowhere && items[own.taken.to].isHot)
            pending.push_back(own.taken.to);
    }
}

void markMissingAbove(std::vector<bool>& isUnseen, const Sequence& items, const std::vector<int>& partners, int item)
{
    int top = item;
    while (!items[top].startsStretch && partners[top - 1] == nowhere)
        --top;
    const bool isEnclosed = !items[top].startsStretch && partners[top - 1] == partners[item] - 1;
    for (int above = item - 1; above >= top && (isEnclosed || items[above].next.to == above + 1); --above)
        isUnseen[above] = false;
}

} // namespace

std::vector<bool> findUnseen(const Sequence& items, const std::vector<int>& partners, const Sequence& others,
                             double unprintedPercent)
{
    std::vector<bool> isUnseen = mapped(partners, [](int partner) { return partner == nowhere; });
    for (const int item : indicesOf(items)) {
        if (partners[item] == nowhere)
            continue;
        markMissingBelow(isUnseen, items, items[item], others[partners[item]]);
        if (!others[partners[item]].startsStretch)
            markMissingAbove(isUnseen, items, partners, item);
    }
    // Hot code counts as unseen only while the other side has about that much heat in unprinted code.
    const auto unseenPercent = [&](int item) { return isUnseen[item] ? items[item].percent : 0; };
    if (sumOf(indicesOf(items), unseenPercent) > 1.5 * unprintedPercent + 5) {
        for (const int item : indicesOf(items))
            isUnseen[item] = isUnseen[item] && !items[item].isHot;
    }
    return isUnseen;
}

} // namespace asmheat
