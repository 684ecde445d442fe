#pragma once

#include "core/code/flow/carried_chain.h"
#include "core/code/flow/lanes.h"
#include "core/code/flow/loop_facts.h"
#include "core/code/idioms/idioms.h"
#include "core/model/place.h"
#include "core/profile/profiled_code.h"

namespace asmheat {

/// Marks a jump that has no whole arrow, since its target is not in the log or the gutter is full.
enum class ShortArrow : std::uint8_t { None, Up, Down };

/// A compilation made ready to show: its code with arrows, labels and short addresses. It keeps its fork alive.
class Listing
{
public:
    Listing(ForkRef fork, const MachineCode& code);

    const ForkRef& fork() const { return m_fork; }
    const MachineCode& code() const { return *m_code; }
    const Compilation& compilation() const { return m_code->compilation; }
    const Lanes& lanes() const { return m_lanes; }
    const Idioms& idioms() const { return profiled().idioms; }
    const ProfiledCode& profiled() const { return profiledCodeOf(m_fork, *m_code); }
    const Inlining& inlining() const { return profiled().inlining; }

    Place placeOf(int instruction) const { return m_code->placeOf(instruction, m_fork); }

    /// Where Enter on a jump or call leads: the target, or the hottest instruction of the hottest callee.
    std::optional<Place> destinationOf(int instruction) const;
    /// As many of its last digits as tell it from the listing's other addresses.
    QString shortAddress(Address address) const;
    /// `L4` for a jump target or the first instruction of a loop, and else empty.
    QString labelOf(int instruction) const;
    int longestLabel() const;
    /// The label of its first row. Inner loops that share that row are `L4.1`, `L4.2`…
    QString loopLabel(const Loop& loop) const;
    QString loopName(const Loop& loop) const { return QStringLiteral("loop ") + loopLabel(loop); }
    struct Bounds
    {
        LoopFacts facts;
        /// Absent unless it takes longer than a counter does.
        std::optional<CarriedChain> chain;
    };
    /// It is worked out once.
    const Bounds& boundsOf(const Loop& loop) const;
    /// The instructions of that chain, for the innermost loop around this one. Empty where there is none.
    std::vector<int> chainAt(int instruction) const;
    ShortArrow shortArrowOf(int instruction, bool hidesTarget = false) const;
    /// The length that mnemonics are padded to.
    int mnemonicWidth() const { return m_mnemonicWidth; }

private:
    ForkRef m_fork;
    const MachineCode* m_code;
    Lanes m_lanes;
    /// Ascending instruction indices. A label's number is its position here.
    std::vector<int> m_labelled;
    std::vector<bool> m_hasArrow;
    int m_mnemonicWidth = 0;
};

using ListingPtr = std::shared_ptr<const Listing>;

/// Null for a region that has no code.
ListingPtr listingOfRegion(const ForkRef& fork, int region);

/// Hottest first.
std::vector<ListingPtr> listingsOf(const ForkRef& fork, Scope scope = Scope::Hot);

} // namespace asmheat
