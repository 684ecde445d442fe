#include "core/compare/aligned_pairs.h"

#include "core/code/flow/callee.h"
#include "core/compare/matcher.h"
#include "core/compare/unseen.h"

#include <utility>

namespace asmheat {

namespace {

double unprintedPercent(const Side& side)
{
    return side.coverage && !side.region ? 100 - *side.coverage : 100;
}

/// Walks over one side's instructions, padding included, in step with its sequence.
class Walk
{
public:
    Walk(const Side& side, IndexRange compilations, const Sequence& items)
        : m_side(side)
        , m_items(items)
        , m_end(compilations.end)
        , m_position{compilations.begin, 0}
    {
    }

    int item() const { return m_item; }
    bool atEnd() const { return m_position.compilation == m_end; }
    bool atFiller() const { return !atEnd() && (m_item == countOf(m_items) || m_items[m_item].position != m_position); }
    bool isHot() const { return m_side.compilations[m_position.compilation]->isHot(m_position.instruction); }

    Position take()
    {
        const Position taken = m_position;
        m_item += atFiller() ? 0 : 1;
        if (++m_position.instruction == countOf(m_side.compilations[taken.compilation]->fingerprints))
            m_position = {taken.compilation + 1, 0};
        return taken;
    }

private:
    const Side& m_side;
    const Sequence& m_items;
    int m_end;
    Position m_position;
    int m_item = 0;
};

class PairWriter
{
public:
    PairWriter(Comparison& comparison, const Group& group, const std::vector<Pin>& pins)
        : m_comparison(comparison)
        , m_left(sequenceOf(comparison.left, group.left))
        , m_right(sequenceOf(comparison.right, group.right))
        , m_matching(match(m_left, m_right, itemsOf(pins)))
        , m_leftUnseen(findUnseen({m_left, m_matching.ofLeft, m_right}, unprintedPercent(comparison.right)))
        , m_rightUnseen(findUnseen({m_right, m_matching.ofRight, m_left}, unprintedPercent(comparison.left)))
        , m_leftWalk(comparison.left, group.left, m_left)
        , m_rightWalk(comparison.right, group.right, m_right)
        , m_firstPairOfMoved(m_left.size(), nowhere)
    {
    }

    void run()
    {
        while (!m_leftWalk.atEnd() || !m_rightWalk.atEnd())
            writeNext();
    }

private:
    /// In the order in which they are written where the two sides disagree.
    enum class Role : std::uint8_t { Filler, Unseen, Repeated, Moved, Missing, InPlace, End };

    std::vector<ItemPair> itemsOf(const std::vector<Pin>& pins) const
    {
        const auto itemAt = [](const Side& side, const Sequence& items, Address address) {
            const auto addressOf = [&side](const Item& item) {
                return codeOf(side, item).addressOf(item.position.instruction);
            };
            return indexOf(items, address, addressOf).value_or(nowhere);
        };
        std::vector<ItemPair> pairs;
        pairs.reserve(pins.size());
        for (const Pin& pin : pins)
            pairs.push_back(
                {itemAt(m_comparison.left, m_left, pin.left), itemAt(m_comparison.right, m_right, pin.right)});
        return pairs;
    }

    Role roleOf(LeftOrRight which) const
    {
        const bool isLeft = which == LeftOrRight::Left;
        const Walk& walk = isLeft ? m_leftWalk : m_rightWalk;
        if (walk.atEnd() || walk.atFiller())
            return walk.atEnd() ? Role::End : Role::Filler;
        const int partner = (isLeft ? m_matching.ofLeft : m_matching.ofRight)[walk.item()];
        if (partner == nowhere && (isLeft ? m_leftUnseen : m_rightUnseen)[walk.item()])
            return Role::Unseen;
        if (partner == nowhere)
            return (isLeft ? m_matching.isLeftRepeated : m_matching.isRightRepeated)[walk.item()] ? Role::Repeated
                                                                                                  : Role::Missing;
        return m_matching.isMoved[isLeft ? walk.item() : partner] ? Role::Moved : Role::InPlace;
    }

    static Change changeOfUnpaired(Role role, bool takesLeft, bool takesRight)
    {
        if (role == Role::Repeated)
            return Change::Repeated;
        if (role != Role::Missing)
            return role == Role::Filler ? Change::Padding : Change::Unseen;
        if (takesLeft && takesRight)
            return Change::Replaced;
        return takesLeft ? Change::Removed : Change::Added;
    }

    /// A few instructions replace a few others. Longer stretches have nothing to do with each other, row by row.
    void decideAboutMissing()
    {
        constexpr int mostReplaced = 4;
        const auto missingFrom = [](const std::vector<int>& partners, int first, int most) {
            int end = first;
            while (end < countOf(partners) && end - first < most && partners[end] == nowhere)
                ++end;
            return end - first;
        };
        const int left = missingFrom(m_matching.ofLeft, m_leftWalk.item(), countOf(m_left));
        if (std::max(left, missingFrom(m_matching.ofRight, m_rightWalk.item(), mostReplaced + 1)) > mostReplaced)
            m_endOfRemoved = m_leftWalk.item() + left;
    }

    void writeNext()
    {
        const Role left = roleOf(LeftOrRight::Left);
        const Role right = roleOf(LeftOrRight::Right);
        const Role role = std::min(left, right);
        // Cold code goes first and by itself, so that hot code meets hot code.
        const bool bothMiss = left == Role::Missing && right == Role::Missing;
        const bool leftWaits = bothMiss && m_leftWalk.isHot() && !m_rightWalk.isHot();
        if (bothMiss && m_leftWalk.item() >= m_endOfRemoved && m_leftWalk.isHot() == m_rightWalk.isHot())
            decideAboutMissing();
        const bool rightWaits = bothMiss && !leftWaits &&
                                (m_leftWalk.item() < m_endOfRemoved || (!m_leftWalk.isHot() && m_rightWalk.isHot()));
        const bool takesLeft = left == role && !leftWaits;
        const bool takesRight = right == role && !rightWaits &&
                                (!takesLeft || (role != Role::Unseen && role != Role::Repeated && role != Role::Moved));

        AlignedPair pair{.isHot = (takesLeft && m_leftWalk.isHot()) || (takesRight && m_rightWalk.isHot())};
        if (role != Role::Moved && role != Role::InPlace)
            pair.change = changeOfUnpaired(role, takesLeft, takesRight);
        else
            describePair(pair, takesLeft ? m_leftWalk.item() : m_matching.ofRight[m_rightWalk.item()]);
        if (takesLeft)
            pair.left = m_leftWalk.take();
        if (takesRight)
            pair.right = m_rightWalk.take();
        if (pair.isHot && isDifference(pair.change))
            m_comparison.hotCodeAgrees = false;
        m_comparison.pairs.push_back(pair);
    }

    void describePair(AlignedPair& pair, int item)
    {
        const Item& one = m_left[item];
        const Item& other = m_right[m_matching.ofLeft[item]];
        pair.change = changeOf(one, other);
        pair.isHot = one.isHot || other.isHot;
        if (pair.isHot && pair.change != Change::Inverted && !leadAlike(one.next, other.next))
            m_comparison.hotCodeAgrees = false;
        if (!m_matching.isMoved[item])
            return;
        auto& pairs = m_comparison.pairs;
        if (const int first = std::exchange(m_firstPairOfMoved[item], countOf(pairs)); first != nowhere) {
            pair.movedTo = first;
            pairs[first].movedTo = countOf(pairs);
        }
    }

    Change changeOf(const Item& one, const Item& other) const
    {
        const auto& condition = one.print.condition;
        const bool isOtherTest = condition && other.print.condition && condition->test != other.print.condition->test;
        if (one.print.family != other.print.family || isOtherTest ||
            codeOf(m_comparison.left, one).isa != codeOf(m_comparison.right, other).isa)
            return Change::Replaced;
        if (condition != other.print.condition)
            return leadAlike(one.next, other.taken) || leadAlike(one.taken, other.next) ? Change::Inverted
                                                                                        : Change::Replaced;
        if (one.print.loose != other.print.loose || !leadAlike(one.taken, other.taken) || callsOtherMethod(one, other))
            return Change::Operands;
        return one.print.exact == other.print.exact ? Change::Same : Change::Registers;
    }

    /// True unless they are known to arrive at different code. Instructions that only one side has are stepped over.
    bool leadAlike(Exit one, Exit other) const
    {
        const auto firstMatched = [](int item, const Sequence& items, const std::vector<int>& partners) {
            constexpr int furthest = 64;
            for (int steps = 0; item != nowhere && partners[item] == nowhere; ++steps)
                item = steps < furthest ? items[item].next.to : nowhere;
            return item;
        };
        const int left = firstMatched(one.to, m_left, m_matching.ofLeft);
        const int right = firstMatched(other.to, m_right, m_matching.ofRight);
        return left == nowhere || right == nowhere || m_matching.ofLeft[left] == right;
    }

    static const MachineCode& codeOf(const Side& side, const Item& item)
    {
        return *side.compilations[item.position.compilation]->code;
    }

    bool callsOtherMethod(const Item& one, const Item& other) const
    {
        const auto calleeOf = [](const MachineCode& code, int instruction) {
            const Operation& operation = code.operations[instruction];
            return operation.control == Control::Call
                       ? calleeName(operation, parseComments(code.compilation.instructions[instruction]))
                       : QString();
        };
        const QString left = calleeOf(codeOf(m_comparison.left, one), one.position.instruction);
        const QString right = calleeOf(codeOf(m_comparison.right, other), other.position.instruction);
        return !left.isEmpty() && !right.isEmpty() && left != right;
    }

    Comparison& m_comparison;
    Sequence m_left;
    Sequence m_right;
    Matching m_matching;
    std::vector<bool> m_leftUnseen;
    std::vector<bool> m_rightUnseen;
    Walk m_leftWalk;
    Walk m_rightWalk;
    /// The left items before it are written without a counterpart.
    int m_endOfRemoved = 0;
    /// By left item: the pair of whichever of its two ends was written first.
    std::vector<int> m_firstPairOfMoved;
};

} // namespace

void compareGroup(Comparison& comparison, const Group& group, const std::vector<Pin>& pins)
{
    const int first = countOf(comparison.pairs);
    PairWriter(comparison, group, pins).run();
    comparison.pairs[first].startsGroup = true;
}

} // namespace asmheat
