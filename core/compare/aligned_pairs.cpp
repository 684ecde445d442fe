#include "core/code/flow/callee.h"
#include "core/compare/comparison.h"
#include "core/compare/matcher.h"
#include "core/compare/pairing.h"
#include "core/compare/unseen.h"

#include <QHash>

#include <utility>

namespace asmheat {

namespace {

double unprintedPercent(const Side& side)
{
    return side.coverage && !side.region ? 100 - *side.coverage : 100;
}

class PairWriter
{
public:
    PairWriter(Comparison& comparison, const Group& group, const std::vector<Pin>& pins)
        : m_comparison(comparison)
        , m_left{comparison.left, group.left}
        , m_right{comparison.right, group.right}
        , m_firstPairOfMoved(m_left.items.size(), nowhere)
    {
        const auto itemsOf = [this](Pin pin) { return ItemPair{m_left.itemAt(pin.left), m_right.itemAt(pin.right)}; };
        auto [ofLeft, ofRight] = match(m_left.items, m_right.items, mapped(pins, itemsOf));
        m_left.face(m_right, std::move(ofLeft));
        m_right.face(m_left, std::move(ofRight));
    }

    void run()
    {
        while (m_left.role() != Role::End || m_right.role() != Role::End)
            writeNext();
    }

private:
    /// In the order in which they are written where the two sides disagree.
    enum class Role : std::uint8_t { Filler, Unseen, Repeated, Moved, Missing, InPlace, End };

    /// Walks over one side's instructions, padding included, in step with its sequence.
    struct Walk
    {
        const Side& side;
        IndexRange compilations;
        Sequence items = sequenceOf(side, compilations);
        Matches matches;
        std::vector<bool> isUnseen;
        Position position{compilations.begin, 0};
        int item = 0;

        void face(const Walk& other, Matches found)
        {
            matches = std::move(found);
            isUnseen = findUnseen(items, matches.partners, other.items, unprintedPercent(other.side));
        }

        Role role() const
        {
            if (position.compilation == compilations.end)
                return Role::End;
            if (item == countOf(items) || items[item].position != position)
                return Role::Filler;
            if (matches.partners[item] != nowhere)
                return matches.isMoved[item] ? Role::Moved : Role::InPlace;
            if (isUnseen[item])
                return Role::Unseen;
            return matches.isRepeated[item] ? Role::Repeated : Role::Missing;
        }

        bool isHot() const { return side.compilations[position.compilation]->isHot(position.instruction); }

        Position take()
        {
            const Position taken = position;
            item += role() == Role::Filler ? 0 : 1;
            if (++position.instruction == countOf(side.compilations[taken.compilation]->fingerprints))
                position = {taken.compilation + 1, 0};
            return taken;
        }

        /// How many items from here on lack a partner, up to `most`.
        int missing(int most) const
        {
            int end = item;
            while (end < countOf(items) && end - item < most && matches.partners[end] == nowhere)
                ++end;
            return end - item;
        }

        int firstMatchedFrom(int start) const
        {
            constexpr int furthest = 64;
            for (int steps = 0; start != nowhere && matches.partners[start] == nowhere; ++steps)
                start = steps < furthest ? items[start].next.to : nowhere;
            return start;
        }

        int itemAt(Address address) const
        {
            const auto addressOf = [this](const Item& own) { return side.addressAt(own.position); };
            return indexOf(items, address, addressOf).value_or(nowhere);
        }

        QString calleeOf(const Item& own) const
        {
            const MachineCode& code = side.codeAt(own.position);
            const Operation& operation = code.operations[own.position.instruction];
            return operation.control == Control::Call
                       ? calleeName(operation, parseComments(code.compilation.instructions[own.position.instruction]))
                       : QString();
        }
    };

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
        const int left = m_left.missing(countOf(m_left.items));
        if (std::max(left, m_right.missing(mostReplaced + 1)) > mostReplaced)
            m_endOfRemoved = m_left.item + left;
    }

    void writeNext()
    {
        const Role left = m_left.role();
        const Role right = m_right.role();
        const Role role = std::min(left, right);
        // Cold code goes first and by itself, so that hot code meets hot code.
        const bool bothMiss = left == Role::Missing && right == Role::Missing;
        const bool leftWaits = bothMiss && m_left.isHot() && !m_right.isHot();
        if (bothMiss && m_left.item >= m_endOfRemoved && m_left.isHot() == m_right.isHot())
            decideAboutMissing();
        const bool rightWaits =
            bothMiss && !leftWaits && (m_left.item < m_endOfRemoved || (!m_left.isHot() && m_right.isHot()));
        const bool takesLeft = left == role && !leftWaits;
        const bool takesRight = right == role && !rightWaits &&
                                (!takesLeft || (role != Role::Unseen && role != Role::Repeated && role != Role::Moved));

        AlignedPair pair{.isHot = (takesLeft && m_left.isHot()) || (takesRight && m_right.isHot())};
        if (role != Role::Moved && role != Role::InPlace)
            pair.change = changeOfUnpaired(role, takesLeft, takesRight);
        else
            describePair(pair, takesLeft ? m_left.item : m_right.matches.partners[m_right.item]);
        if (takesLeft)
            pair.left = m_left.take();
        if (takesRight)
            pair.right = m_right.take();
        if (pair.isHot && isDifference(pair.change))
            m_comparison.hotCodeAgrees = false;
        m_comparison.pairs.push_back(pair);
    }

    void describePair(AlignedPair& pair, int item)
    {
        const Item& one = m_left.items[item];
        const Item& other = m_right.items[m_left.matches.partners[item]];
        pair.change = changeOf(one, other);
        pair.isHot = one.isHot || other.isHot;
        if (pair.isHot && pair.change != Change::Inverted && !leadAlike(one.next, other.next))
            m_comparison.hotCodeAgrees = false;
        if (!m_left.matches.isMoved[item])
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
            m_left.side.codeAt(one.position).isa != m_right.side.codeAt(other.position).isa)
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
        const int left = m_left.firstMatchedFrom(one.to);
        const int right = m_right.firstMatchedFrom(other.to);
        return left == nowhere || right == nowhere || m_left.matches.partners[left] == right;
    }

    bool callsOtherMethod(const Item& one, const Item& other) const
    {
        const QString left = m_left.calleeOf(one);
        const QString right = m_right.calleeOf(other);
        return !left.isEmpty() && !right.isEmpty() && left != right;
    }

    Comparison& m_comparison;
    Walk m_left;
    Walk m_right;
    /// The left items before it are written without a counterpart.
    int m_endOfRemoved = 0;
    /// By left item: the pair of whichever of its two ends was written first.
    std::vector<int> m_firstPairOfMoved;
};

/// Orders two sides by their content alone.
std::size_t rankOf(const Side& side)
{
    std::size_t hash = 0;
    for (const auto& compilation : side.compilations) {
        hash = qHashMulti(hash, compilation->code->addressOf(0));
        for (const Fingerprint& print : compilation->fingerprints)
            hash = qHashMulti(hash, print.exact, print.condition && print.condition->isNegated);
    }
    return hash;
}

void mirror(Comparison& comparison)
{
    std::swap(comparison.left, comparison.right);
    for (AlignedPair& pair : comparison.pairs) {
        std::swap(pair.left, pair.right);
        if (pair.change == Change::Added || pair.change == Change::Removed)
            pair.change = pair.change == Change::Added ? Change::Removed : Change::Added;
    }
}

std::vector<Move> movesAmong(const std::vector<AlignedPair>& pairs)
{
    // Within one move, a side may have a few instructions that the other lacks.
    const auto isNextMoved = [&pairs](int from, int to) {
        constexpr int widestHole = 4;
        return to >= from && to - from <= widestHole &&
               std::ranges::none_of(std::span(pairs).subspan(from, to - from),
                                    [](const AlignedPair& pair) { return pair.movedTo || (pair.left && pair.right); });
    };
    std::vector<Move> moves;
    for (const int index : indicesOf(pairs)) {
        const auto other = pairs[index].movedTo;
        if (!other || !pairs[index].left)
            continue;
        if (moves.empty() || !isNextMoved(moves.back().left.end, index) || !isNextMoved(moves.back().right.end, *other))
            moves.push_back({{index}, {*other}});
        moves.back().left.end = index + 1;
        moves.back().right.end = *other + 1;
    }
    return moves;
}

} // namespace

Comparison compare(Side left, Side right, std::vector<Pin> pins)
{
    // Ties are broken towards the left, so the same side must always be worked on as the left.
    const bool isSwapped = rankOf(left) > rankOf(right);
    Comparison comparison{std::move(left), std::move(right)};
    if (isSwapped) {
        mirror(comparison);
        for (Pin& pin : pins)
            std::swap(pin.left, pin.right);
    }
    for (const Group& group : pairCompilations(comparison.left, comparison.right)) {
        const int first = countOf(comparison.pairs);
        PairWriter(comparison, group, pins).run();
        comparison.pairs[first].startsGroup = true;
    }
    if (isSwapped)
        mirror(comparison);
    comparison.moves = movesAmong(comparison.pairs);
    return comparison;
}

} // namespace asmheat
