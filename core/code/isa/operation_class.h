#pragma once

#include "core/code/isa/semantics.h"

namespace asmheat {

/// The sorts of operation that some rule tells from the rest, in every instruction set.
enum class OperationClass : std::uint8_t {
    Other,
    Move,
    IntegerDivision,
    FloatDivision,
    SquareRoot,
    FloatArithmetic,
    AtomicUpdate
};

/// These take ten cycles or more on every processor.
constexpr bool usesDivider(OperationClass operation)
{
    return operation >= OperationClass::IntegerDivision && operation <= OperationClass::SquareRoot;
}

OperationClass classOf(const Semantics& semantics);
/// The cycles from its inputs to its result, without a load's. It is within a cycle or two of the processors of the
/// last ten years.
int latencyOf(const Semantics& semantics);

} // namespace asmheat
