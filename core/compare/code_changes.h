#pragma once

#include "core/code/flow/loop_facts.h"
#include "core/compare/comparison.h"

#include <map>

namespace asmheat {

struct MnemonicUse
{
    std::string name;
    /// On it, and on the instruction after it.
    double percent = 0;
    int count = 0;
};

/// How the hot code of two sides differs. It states differences, never causes.
struct CodeChanges
{
    enum class Kind : std::uint8_t {
        NoCode,
        OtherInstructionSet,
        TooLittlePrinted,
        SameShape,
        OtherLayout,
        OtherInstructions
    };

    Kind kind = Kind::NoCode;
    /// Absent unless they are each other's counterpart.
    std::optional<Sides<LoopFacts>> hottestLoops;
    /// Of those loops or, without them, of all hot code.
    Sides<LoopFacts> counts;
    Sides<int> vectorBits;
    /// How often each method is compiled, where that differs. The JVM may compile a method again while it is being
    /// measured, and a log then has its loop twice.
    std::map<QString, Sides<int>> recompilations;
    /// The methods that a side calls, where the other inlines them.
    Sides<std::vector<Method>> called;
    /// Those that a side's hot code uses far more than the other's, hottest first. They are
    /// empty unless the shapes are known to differ.
    Sides<std::vector<MnemonicUse>> mnemonics;
};

CodeChanges codeChangesOf(const Comparison& comparison);

} // namespace asmheat
