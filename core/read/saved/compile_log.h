#pragma once

#include "core/model/compile_record.h"
#include "core/model/log.h"

namespace asmheat {

/// Null unless HotSpot's log is at hand, and holds the task of that compilation. It is read when first asked for.
const CompileRecord* compileRecordOf(const ForkRef& fork, const Origin& origin);
/// Of the whole life of the JVM, warm-up included.
const Deoptimisations& deoptimisationsOf(const ForkRef& fork);

/// For an address in C1's code. Only HotSpot's log says whether that profiles.
Tier tierOfC1At(const ForkRef& fork, Address address);

/// `<task …>…</task>`. Of a damaged one, it gives what comes before the damage.
CompileRecord parseTask(std::string_view task);
/// The methods that a JIT gave up on, each with its reason. That may be empty.
const std::map<Method, QString>& refusalsOf(const ForkRef& fork);

} // namespace asmheat
