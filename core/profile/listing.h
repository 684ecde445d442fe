#pragma once

#include "core/code/flow/lanes.h"
#include "core/code/idioms/idioms.h"
#include "core/model/place.h"
#include "core/profile/inlining.h"
#include "core/rows/row.h"

#include <mutex>

namespace asmheat {

struct RegisterUse
{
    Register reg;
    /// Of the characters in the row's code.
    IndexRange text;
    bool isWritten = false;
};

/// A compilation made ready to show: its code with arrows, labels and short addresses. It keeps its log alive.
class Listing
{
public:
    Listing(ForkRef fork, CodePtr code, IdiomsPtr idioms = nullptr);

    const ForkRef& fork() const { return m_fork; }
    const MachineCode& code() const { return *m_code; }
    const Compilation& compilation() const { return m_code->compilation; }
    const Lanes& lanes() const { return m_lanes; }
    const Idioms& idioms() const { return *m_idioms; }
    /// Worked out on first use, by whichever thread asks first.
    const Inlining& inlining() const;

    Place placeOf(int instruction) const { return m_code->placeOf(instruction, m_fork); }

    /// As many of its last digits as tell it from the listing's other addresses.
    QString shortAddress(Address address) const;
    /// `L4` for a jump target or the first instruction of a loop, and else empty.
    QString labelOf(int instruction) const;
    int longestLabel() const;
    /// The label of its first row. Inner loops that share that row are `L4.1`, `L4.2`…
    QString loopLabel(const Loop& loop) const;
    QString loopName(const Loop& loop) const { return QStringLiteral("loop ") + loopLabel(loop); }
    ShortArrow shortArrowOf(int instruction, bool hidesTarget = false) const;

    /// The instruction, with its target replaced by a label or name.
    /// What lies within `differing`, which are views into the instruction's text, is marked.
    Spans codeSpans(int instruction, std::span<const std::string_view> differing = {}) const;
    Tag tagOf(int instruction) const;
    /// The registers among its `codeSpans`.
    std::vector<RegisterUse> registersOf(int instruction) const;
    /// Its comments in short: innermost method, line and bytecode.
    Spans javaSpans(int instruction) const;

private:
    Spans targetSpans(int instruction) const;

    ForkRef m_fork;
    CodePtr m_code;
    IdiomsPtr m_idioms;
    mutable std::once_flag m_inliningOnce;
    mutable std::optional<Inlining> m_inlining;
    Lanes m_lanes;
    /// Ascending instruction indices. A label's number is its position here.
    std::vector<int> m_labelled;
    std::vector<bool> m_hasArrow;
    int m_addressDigits = 4;
    int m_mnemonicWidth = 0;
};

using ListingPtr = std::shared_ptr<const Listing>;

/// Null for a region that has no code.
ListingPtr listingOfRegion(const ForkRef& fork, int region);

/// Hottest first.
std::vector<ListingPtr> listingsOf(const ForkRef& fork, Scope scope = Scope::Hot);

} // namespace asmheat
