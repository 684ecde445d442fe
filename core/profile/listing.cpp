#include "core/profile/listing.h"

#include "core/profile/profile.h"
#include "core/support/text.h"

#include <bit>

namespace asmheat {

Listing::Listing(ForkRef fork, const MachineCode& code)
    : m_fork(std::move(fork))
    , m_code(&code)
    , m_lanes(assignLanes(*m_code))
    , m_hasArrow(m_code->operations.size())
{
    for (const Block& block : m_code->graph.blocks) {
        if (block.taken)
            m_labelled.push_back(m_code->graph.blocks[*block.taken].instructions.begin);
    }
    for (const Loop& loop : m_code->forest.loops)
        m_labelled.push_back(m_code->topOf(loop));
    std::ranges::sort(m_labelled);
    m_labelled.erase(std::ranges::unique(m_labelled).begin(), m_labelled.end());

    for (const ArrowBundle& bundle : m_lanes | std::views::join) {
        for (const ArrowBundle::Source source : bundle.sources)
            m_hasArrow[source.position] = true;
    }
    // A few long mnemonics should not push all operands to the right.
    std::vector<int> lengths;
    for (const Operation& operation : m_code->operations) {
        if (!operation.mnemonic.contains(' '))
            lengths.push_back(countOf(operation.mnemonic));
    }
    if (const auto most = lengths.begin() + countOf(lengths) * 95 / 100; most != lengths.end()) {
        std::ranges::nth_element(lengths, most);
        m_mnemonicWidth = *most;
    }
}

std::optional<Place> Listing::destinationOf(int instruction) const
{
    if (const auto target = m_code->graph.jumpTarget(instruction))
        return placeOf(*target);
    const CallTree& tree = callTreeOf(m_fork);
    for (const int callee : tree.calleesOf({&profiled(), instruction})) {
        if (const auto hottest = tree.nodes[callee].hottest)
            return hottest->placeIn(m_fork);
    }
    return std::nullopt;
}

QString Listing::shortAddress(Address address) const
{
    constexpr int fewestDigits = 4;
    constexpr int bitsPerDigit = 4;
    const auto [lowest, highest] = std::minmax({address, m_code->addressOf(0), m_code->lastAddress()});
    const int digits = std::max(fewestDigits, (std::bit_width(highest - lowest) + bitsPerDigit - 1) / bitsPerDigit);
    return QString::number(address, 16).rightJustified(digits, u'0').right(digits);
}

QString Listing::labelOf(int instruction) const
{
    const auto found = std::ranges::lower_bound(m_labelled, instruction);
    return found != m_labelled.end() && *found == instruction ? u"L%1"_s.arg(found - m_labelled.begin() + 1)
                                                              : QString();
}

int Listing::longestLabel() const
{
    return m_labelled.empty() ? 0 : countOf(labelOf(m_labelled.back()));
}

QString Listing::loopLabel(const Loop& loop) const
{
    const auto& loops = m_code->forest.loops;
    const int top = m_code->topOf(loop);
    int depth = 0;
    for (auto outer = loop.parent; outer && m_code->topOf(loops[*outer]) == top; outer = loops[*outer].parent)
        ++depth;
    return depth == 0 ? labelOf(top) : u"%1.%2"_s.arg(labelOf(top)).arg(depth);
}

ShortArrow Listing::shortArrowOf(int instruction, bool hidesTarget) const
{
    const Operation& operation = m_code->operations[instruction];
    if (!operation.isJump() || !operation.target || (m_hasArrow[instruction] && !hidesTarget))
        return ShortArrow::None;
    return *operation.target < m_code->addressOf(instruction) ? ShortArrow::Up : ShortArrow::Down;
}

ListingPtr listingOfRegion(const ForkRef& fork, int region)
{
    const CodePtr code = codeOfRegion(fork, region);
    return code ? std::make_shared<const Listing>(fork, *code) : nullptr;
}

std::vector<ListingPtr> listingsOf(const ForkRef& fork, Scope scope)
{
    return mapped(codeOf(fork, scope),
                  [&fork](const CodePtr& code) { return std::make_shared<const Listing>(fork, *code); });
}

const Listing::Bounds& Listing::boundsOf(const Loop& loop) const
{
    return m_fork.memo().of(&loop, [&] {
        constexpr int longestFollowed = 1000;
        constexpr double cyclesOfCounter = 1;
        const auto chain = loop.instructionCount <= longestFollowed ? carriedChainOf(*m_code, loop) : std::nullopt;
        return Bounds{factsOf(*m_code, loop), chain && chain->cycles > cyclesOfCounter ? chain : std::nullopt};
    });
}

std::vector<int> Listing::chainAt(int instruction) const
{
    const auto loop = m_code->loopAt(instruction);
    const auto chain = loop ? boundsOf(m_code->forest.loops[*loop]).chain : std::nullopt;
    return chain ? chain->instructions : std::vector<int>();
}

} // namespace asmheat
