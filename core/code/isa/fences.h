#pragma once

#include "core/code/isa/semantics.h"

namespace asmheat {

/// Which earlier accesses a memory barrier keeps before which later ones.
enum class FenceKind : std::uint8_t {
    /// `lock addl $0x0,(%rsp)` or `mfence`. x86 keeps every other order by itself.
    StoresBeforeLoads,
    /// `dmb ish`
    AllBeforeAll,
    /// `dmb ishst`
    StoresBeforeStores,
    /// `dmb ishld`
    LoadsBeforeAll,
    /// `stlr`, which is itself the later store.
    AllBeforeThisStore
};

std::optional<FenceKind> fenceKindOf(const Semantics& semantics);

} // namespace asmheat
